#!/usr/bin/env python3
"""Runs the benchmarks that docs/speed.md describes. It needs LATCHWORK_CORPUS and a build."""

import argparse
import json
import os
import subprocess
import tempfile
from pathlib import Path

import memory
import peers
from measuring import measure

HERE = Path(__file__).resolve().parent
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


def compare(options, target, vectors, clock, speed, scratch):
    text = peers.export(options.cli, target, vectors, clock, scratch)
    builders = {"Icarus": peers.build_icarus}
    if options.verilator:
        builders["Verilator"] = peers.build_verilator
    for name, build in builders.items():
        command, compiling = build(text, scratch)
        peer_speed, verdict = peers.time_bench(command)
        print(f"  {name}: {peer_speed:,.0f} cycles/s, {speed / peer_speed:,.0f} times slower, "
              f"compiles in {compiling:.0f} s; {verdict}", flush=True)


def run_circuit(options, name, scratch):
    project, chip, vectors, clock, cycles = CIRCUITS[name]
    target = [options.corpus / project] + (["--chip", chip] if chip else [])
    command = [options.cli, "run", *target, "--vectors", options.corpus / vectors, "--json", "--stats",
               f"--cycles={cycles}"] + (["--clock", clock] if clock else [])
    runs = [measure(*command) for _ in range(options.rounds)]
    stats = [json.loads(run.output) for run in runs]
    speed = max(entry["cycles_per_second"] for entry in stats)
    print(f"{name}: {speed:,.0f} cycles/s, loads in {min(entry['load_seconds'] for entry in stats):.2f} s, "
          f"{runs[0].megabytes:.0f} MB", flush=True)
    if name in COMPARED and not options.alone:
        compare(options, target, options.corpus / vectors, clock, speed, scratch)


def run_window(options):
    environment = dict(os.environ, LATCHWORK_APP=options.build / "src/app/latchwork",
                       LATCHWORK_CLI=options.cli, PYTHONPATH=HERE.parent / "app", SCREEN="1920x1080",
                       LC_ALL="C.UTF-8")
    command = [HERE.parent / "app/session.sh", "/usr/bin/python3", "-B", HERE / "window.py"]
    run = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    for line in run.stdout.splitlines():
        if line.startswith("# "):
            print(line[2:], flush=True)
    if run.returncode != 0 or "not ok" in run.stdout:
        raise SystemExit(run.stderr)


def main():
    names = [*CIRCUITS, "64k bytes", "generated", "window"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {names}; all by default")
    parser.add_argument("--build", type=Path, default=HERE.parents[1] / "_build")
    parser.add_argument("--rounds", type=int, default=3, help="runs to take the best of")
    parser.add_argument("--alone", action="store_true", help="leave out Icarus Verilog")
    parser.add_argument("--verilator", action="store_true", help="add Verilator, which compiles for minutes")
    options = parser.parse_args()
    if "LATCHWORK_CORPUS" not in os.environ or not set(options.names) <= set(names):
        parser.error(f"set LATCHWORK_CORPUS, and choose from {names}")
    options.corpus = Path(os.environ["LATCHWORK_CORPUS"]).resolve()
    options.build = options.build.resolve()
    options.cli = options.build / "src/cli/latchwork-cli"

    for name in options.names or names:
        with tempfile.TemporaryDirectory() as scratch:
            if name in CIRCUITS:
                run_circuit(options, name, Path(scratch))
            elif name == "64k bytes":
                memory.run(options.cli, options.corpus, Path(scratch))
            elif name == "window":
                run_window(options)
            else:
                subprocess.run(["meson", "test", "-C", options.build, "--benchmark", "--verbose"], check=True)


if __name__ == "__main__":
    main()
