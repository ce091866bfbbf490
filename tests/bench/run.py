#!/usr/bin/env python3
"""Runs the benchmarks that docs/speed.md describes. It needs LATCHWORK_CORPUS and a build."""

import argparse
import csv
import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

# The project, its chip, its vectors, the input that is its clock, and the cycles to time.
CIRCUITS = {
    "CPU-8": ("dls/nadelio-8bit", "CPU-8", "dls/vectors/nadelio-8bit/cpu-8.csv", None, 500000),
    "Computer": ("dls/miky-computer", "Computer", "dls/vectors/miky-computer/computer.csv", "IN", 300000),
    "CPU CORE": ("dls/omar-computer", "CPU CORE", "dls/vectors/omar-computer/cpu-core.csv", None, 300000),
    "wiRedPanda": ("wiredpanda/components/level9_cpu_16bit_risc.panda", None,
                   "wiredpanda/components/level9_cpu_16bit_risc.csv", "Clock", 100000),
    "Logisim": ("logisim/jjleo/CPU.circ", None, "logisim/jjleo/CPU.csv", None, 500000),
}
COMPARED = ("CPU-8", "Computer")
TRACE_POINTS = 4
CYCLES_A_POINT = 250


def measure(*command):
    """What a command prints, its CPU seconds and its peak megabytes."""
    process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"{command} failed:\n{output}")
    return output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def write_rows(path, rows):
    with open(path, "w", newline="") as file:
        csv.writer(file).writerows(rows)


def extend_vectors(cli, target, vectors, clock, path):
    """Writes the vectors and more cycles, with Latchwork's values to compare. Gives the first new row."""
    with open(vectors, newline="") as file:
        rows = [row for row in csv.reader(file) if row]
    header, first_new = rows[0], len(rows)
    watches = [f"--watch={name}" for name in header if name != "@cycles"]
    for _ in range(TRACE_POINTS):
        step = {clock: "C"} if clock else {"@cycles": CYCLES_A_POINT}
        rows += [[step.get(name, "") for name in header] for _ in range(CYCLES_A_POINT if clock else 1)]
        write_rows(path, rows)
        values = json.loads(measure(cli, "run", *target, "--vectors", path, "--json", *watches)[0])["values"]
        known = {name: value for name, value in values.items() if re.fullmatch("0x[0-9A-F]+|[01]", value)}
        rows[-1] = [step.get(name, known.get(name, "")) for name in header]
    write_rows(path, rows)
    return first_new


def time_bench(command):
    """Cycles a second of CPU time from the marker on, and the bench's verdict."""
    process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    start, verdict = None, "no verdict"
    for line in process.stdout:
        if line.startswith("TIMED"):
            fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
            start = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
        elif found := re.search("(PASS|FAIL): .*", line):
            verdict = found[0]
    usage = os.wait4(process.pid, 0)[2]
    if start is None:
        raise SystemExit(f"{command} ended early")
    return TRACE_POINTS * CYCLES_A_POINT / max(usage.ru_utime + usage.ru_stime - start, 1e-3), verdict


def compare(options, target, vectors, clock, speed, scratch):
    source = scratch / "bench.v"
    row = extend_vectors(options.cli, target, vectors, clock, scratch / "trace.csv")
    measure(options.cli, "convert", target[0], source, *target[1:], "--vectors", scratch / "trace.csv")
    text = source.read_text().replace(f" row = {row};", f' $display("TIMED"); $fflush; row = {row};')
    source.write_text(text)
    peers = {"Icarus": (["iverilog", "-o", scratch / "bench", source], ["vvp", "-n", scratch / "bench"])}
    if options.verilator:
        # It has two states, so it can neither force nor compare a floating value.
        (scratch / "two-state.v").write_text(re.sub(r"(?m)^ *(force |check\().*'bz.*\n", "", text))
        flags = ["--binary", "--timing", "-O3", "-Wno-fatal", "-Wno-lint", "-o", "bench"]
        peers["Verilator"] = (["verilator", *flags, "--Mdir", scratch / "made", scratch / "two-state.v"],
                              [scratch / "made/bench"])
    for name, (build, run) in peers.items():
        compiling = measure(*build)[1]
        peer_speed, verdict = time_bench(run)
        print(f"  {name}: {peer_speed:,.0f} cycles/s, {speed / peer_speed:,.0f} times slower, "
              f"compiles in {compiling:.0f} s; {verdict}", flush=True)


def run_circuit(options, name, scratch):
    project, chip, vectors, clock, cycles = CIRCUITS[name]
    target = [options.corpus / project] + (["--chip", chip] if chip else [])
    command = [options.cli, "run", *target, "--vectors", options.corpus / vectors, "--json", "--stats",
               f"--cycles={cycles}"] + (["--clock", clock] if clock else [])
    runs = [measure(*command) for _ in range(options.rounds)]
    stats = [json.loads(run[0]) for run in runs]
    speed = max(entry["cycles_per_second"] for entry in stats)
    print(f"{name}: {speed:,.0f} cycles/s, loads in {min(entry['load_seconds'] for entry in stats):.2f} s, "
          f"{runs[0][2]:.0f} MB", flush=True)
    if name in COMPARED and not options.alone:
        compare(options, target, options.corpus / vectors, clock, speed, scratch)


def run_memory(options):
    target = [options.corpus / "dls/rdeforest-z80", "--chip", "64k bytes"]
    _, seconds, megabytes = measure(options.cli, "run", *target)
    print(f"64k bytes: loads in {seconds:.1f} s, {megabytes:.0f} MB", flush=True)


def main():
    names = [*CIRCUITS, "64k bytes", "generated"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {names}; all by default")
    parser.add_argument("--build", type=Path, default=Path(__file__).parents[2] / "_build")
    parser.add_argument("--rounds", type=int, default=3, help="runs to take the best of")
    parser.add_argument("--alone", action="store_true", help="leave out Icarus Verilog")
    parser.add_argument("--verilator", action="store_true", help="add Verilator, which compiles for minutes")
    options = parser.parse_args()
    if "LATCHWORK_CORPUS" not in os.environ or not set(options.names) <= set(names):
        parser.error(f"set LATCHWORK_CORPUS, and choose from {names}")
    options.corpus = Path(os.environ["LATCHWORK_CORPUS"])
    options.cli = options.build / "src/cli/latchwork-cli"

    with tempfile.TemporaryDirectory() as scratch:
        for name in options.names or names:
            if name in CIRCUITS:
                run_circuit(options, name, Path(scratch))
            elif name == "64k bytes":
                run_memory(options)
            else:
                subprocess.run(["meson", "test", "-C", options.build, "--benchmark", "--verbose"], check=True)


if __name__ == "__main__":
    main()
