#!/usr/bin/env python3
"""Imports seeded random Verilog, and compares every output at every cycle with Icarus Verilog's."""

from __future__ import annotations

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from random import Random

SKIPPED = 77
N_ROWS = 60
WIDTHS = [1, 1, 2, 3, 4, 5, 7, 8, 8, 13, 16, 32, 33, 64, 65, 100, 130]
PIN_BITS = 64
EDGES = ["posedge", "posedge", "negedge"]
# Ways to a JSON netlist, which between them have most kinds of cell.
FLOWS = ["proc; opt_clean", "proc; opt -keepdc; memory -nomap; alumacc t:$lt t:$ge; opt_clean",
         "proc; memory_collect; opt -keepdc; memory_dff; simplemap; opt_clean"]
# In Icarus a clock falls from x at the start, and a block does not run until something changes.
INNER = """\
`ifdef SYNTHESIS
`define STARTED
`define AWAKE
`else
`define STARTED if ($time > 0)
`define AWAKE if (bench.awake)
`endif
module inner #(parameter W = 4, K = 1) (input [W-1:0] a, b, input pick, output [W-1:0] y, inout [W-1:0] bus);
  genvar i;
  for (i = 0; i < W; i = i + 1) begin : each
    assign y[i] = a[W-1-i] ^ b[(i + K) % W];
  end
  assign bus = pick ? a : {W{1'bz}};
endmodule
"""


@dataclass(frozen=True)
class Signal:
    name: str
    width: int


class Design:
    """A module in which no value is ever x, so that there is one right answer."""

    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.lines: list[str] = []
        self.inputs = [Signal(f"i{n}", self.random.choice(WIDTHS[:-3])) for n in range(5)]
        self.signals = list(self.inputs)
        self.outputs: list[Signal] = []
        registers = [self.declare("reg", initial=True) for _ in range(4)]
        self.signals += registers
        makers = [self.add_wire] * 5 + [self.add_case, self.add_memory, self.add_instance, self.add_slice]
        for _ in range(14):
            self.signals.append(self.random.choice(makers)())
        for register in registers:
            self.add_process(register)
        self.add_latch("gate")
        self.add_latch(f"{registers[0].name}[0]")

    def number(self, width: int) -> str:
        value = self.random.choice([0, 1, (1 << width) - 1, *[self.random.getrandbits(width)] * 4])
        return f"{width}'{self.random.choice(['', '', 's'])}h{value:x}"

    def declare(self, kind: str, width: int = 0, initial: bool = False) -> Signal:
        signal = Signal(f"s{len(self.outputs)}", width or self.random.choice(WIDTHS))
        self.outputs.append(signal)
        sign = self.random.choice(["", "", "signed "])
        self.lines.append(f"{kind} {sign}[{signal.width - 1}:0] {signal.name}"
                          + (f" = {self.number(signal.width)};" if initial else ";"))
        return signal

    def bits(self, width: int) -> str:
        """Of exactly that width, and likely to take many values."""
        signal = self.random.choice(self.signals + self.inputs)
        n = min(width, signal.width)
        low = self.random.randint(0, signal.width - n)
        text = f"{signal.name}[{low + n - 1}:{low}]"
        return text if n == width else f"{{{text}, {self.bits(width - n)}}}"

    def expression(self, depth: int = 2) -> str:
        random = self.random
        if depth == 0:
            return random.choice([*(random.choice(self.signals).name for _ in range(4)),
                                  self.bits(random.randint(1, 9)), self.number(random.choice(WIDTHS))])
        a, b = self.expression(depth - 1), self.expression(random.randrange(depth))
        return random.choice([
            f"({a} {random.choice('+ - * & | ^ ~^'.split())} {b})",
            f"({a} {random.choice('+ - & ^'.split())} {b})",
            f"({a} {random.choice('== != < <= > >= && ||'.split())} {b})",
            f"({random.choice('~ - ! & | ^ ~& ~| ~^'.split())}{a})",
            f"({a} {random.choice('<< >> >>> <<<'.split())} {self.bits(random.randint(1, 9))})",
            f"({self.bits(1)} ? {a} : {b})",
            f"{{{self.bits(3)}, {{{random.randint(1, 4)}{{{self.bits(1)}}}}}, {self.expression(0)}}}",
            f"$signed({a})",
        ])

    def add_wire(self) -> Signal:
        random = self.random
        kind = random.randrange(10)
        signal = self.declare("wire", random.choice([4, 9, 32, 66] if kind == 0 else WIDTHS))
        sign = random.choice(["$signed", "$unsigned"])
        if kind == 0:
            dividend, divisor = self.bits(random.randint(2, 66)), f"{{{self.bits(5)}, 2'b10}}"
            value = f"{sign}({dividend}) {random.choice('/%')} {sign}({divisor})"
        elif kind == 1 and signal.width <= 32:
            value = f"{self.bits(4)} ** {self.bits(3)}"
        else:
            value = self.expression()
        self.lines.append(f"assign {signal.name} = {value};")
        return signal

    def add_case(self) -> Signal:
        random = self.random
        signal, width = self.declare("reg"), random.randint(1, 7)
        digits = random.choice(["01", "01", "01?"])
        self.lines.append(f"always @* `AWAKE casez ({self.bits(width)})")
        for _ in range(random.randint(1, 12)):
            labels = ", ".join(f"{width}'b{''.join(random.choices(digits, k=width))}"
                               for _ in range(random.randint(1, 2)))
            self.lines.append(f"  {labels}: {signal.name} = {self.expression(random.randrange(2))};")
        self.lines += [f"  default: {signal.name} = {self.expression(0)};", "endcase"]
        return signal

    def add_slice(self) -> Signal:
        random = self.random
        width, n_index_bits = random.choice([1, 4, 8, 24]), random.randint(1, 3)
        whole = self.declare("reg", width << n_index_bits)
        part = self.declare("wire", width)
        target, source = (f"{whole.name}[{self.bits(n_index_bits)} * {width} +: {width}]" for _ in range(2))
        self.lines += [f"always @* `AWAKE begin {whole.name} = {self.bits(whole.width)};",
                       f"  {target} = {self.bits(width)}; end", f"assign {part.name} = {source};"]
        return part

    def add_instance(self) -> Signal:
        y = self.declare("wire")
        bus, pick = self.declare("wire", y.width), self.bits(1)
        self.lines += [f"inner #(.W({y.width}), .K({self.random.randrange(3)})) u{y.name} "
                       f"({self.bits(y.width)}, {self.bits(y.width)}, {pick}, {y.name}, {bus.name});",
                       f"assign {bus.name} = {pick} ? {y.width}'bz : {self.bits(y.width)};"]
        return self.random.choice([y, bus])

    def add_memory(self) -> Signal:
        random = self.random
        width, n_bits = random.choice([1, 8, 16, 20, 72]), random.randint(1, 3)
        first = random.choice([0, 0, 3, 40])
        name, last = f"m{len(self.outputs)}", first + (1 << n_bits) - 1
        addresses = [self.bits(n_bits) + (f" + 6'd{first}" if first else "")
                     for _ in range(random.randint(1, 4))]
        self.lines += [f"reg [{width - 1}:0] {name} [{first}:{last}];", "initial begin",
                       f"  for (integer i = {first}; i <= {last}; i++) {name}[i] = 0;"]
        for _ in range(5):
            self.lines.append(f"  {name}[{random.randint(first, last)}] = {self.number(width)};")
        self.lines += ["end", f"always @({random.choice(EDGES)} clock) `STARTED begin"]
        for _ in range(random.choice([0, 1, 1, 1, 2, 2, 3, 6])):
            address = random.choice([*addresses, *addresses, self.bits(n_bits + 1)])
            lane = random.choice([width, width, 8, 5])
            for low in range(0, width, lane):
                n = min(lane, width - low)
                target = f"{name}[{address}][{low + n - 1}:{low}]"
                self.lines.append(f"  if ({self.bits(1)}) {target} <= {self.bits(n)};")
        self.lines.append("end")
        for _ in range(random.choice([1, 1, 2, 5])):
            is_clocked = random.random() < 0.3
            signal = self.declare("reg" if is_clocked else "wire", width, is_clocked)
            start = "always @(posedge clock) {} <=" if is_clocked else "assign {} ="
            self.lines.append(f"{start.format(signal.name)} {name}[{random.choice(addresses)}];")
        return signal

    def add_process(self, register: Signal) -> None:
        random = self.random
        edge, test = random.choice([("", ""), ("", self.bits(2) + " == 0"), (" or posedge reset", "reset"),
                                    (" or negedge run", "!run")])
        low = random.randrange(register.width)
        value = self.number(register.width)
        self.lines += [f"always @({random.choice(EDGES)} clock{edge}) `STARTED",
                       f"  if ({test}) {register.name} <= {value}; else" if test else "",
                       f"  if ({self.bits(2)}) {register.name} <= {self.expression()};",
                       random.choice(["", f"  else {register.name}[{low}:0] <= {self.expression(1)};"])]

    def add_latch(self, gate: str) -> None:
        signal = self.declare("reg", self.random.choice([1, 6, 70]), True)
        self.lines.append(f"always @* `AWAKE if ({self.random.choice(['', '!'])}{gate}) {signal.name} = "
                          f"{self.bits(signal.width)};")

    def list_pins(self) -> list[str]:
        """What each output pin shows, as Verilog."""
        return [f"{signal.name}[{min(low + PIN_BITS, signal.width) - 1}:{low}]"
                for signal in self.outputs for low in range(0, signal.width, PIN_BITS)]

    def to_verilog(self) -> str:
        ports = [f"input [{signal.width - 1}:0] {signal.name}" for signal in self.inputs]
        ports += [f"output [{PIN_BITS - 1}:0] o{n}" for n in range(len(self.list_pins()))]
        ends = [f"assign o{n} = {pin};" for n, pin in enumerate(self.list_pins())]
        return "\n".join([INNER, f"module top (input clock, reset, run, gate, {', '.join(ports)});",
                          *self.lines, *ends, "endmodule\n"])

    def list_rows(self) -> list[dict[str, int]]:
        """A row changes the data or one control, so there are no races."""
        row = {"clock": 0, "reset": 0, "run": 1, "gate": 0} | {signal.name: 0 for signal in self.inputs}
        rows = [dict(row)]
        while len(rows) < N_ROWS:
            row |= {signal.name: self.random.getrandbits(signal.width) for signal in self.inputs}
            rows.append(dict(row))
            others = self.random.choice([["gate"]] * 3 + [["reset"] * 2, ["run"] * 2])
            for control in ["clock", "clock", *others]:
                row[control] ^= 1
                rows.append(dict(row))
        return rows


def run(*command: str | Path) -> str:
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    if result.returncode != 0:
        raise ValueError(result.stdout[:1000] + result.stderr[-1000:])
    return result.stdout


def ask_icarus(design: Design, source: Path) -> str:
    """Gives test vectors."""
    rows, outputs = design.list_rows(), [f"o{n}" for n in range(len(design.list_pins()))]
    names = list(rows[0])
    widths = {signal.name: signal.width for signal in design.inputs}
    show = f'$display("{",".join(["0x%h"] * len(names + outputs))}", {", ".join(names + outputs)});'
    bench = source.with_name("bench.sv")
    bench.write_text("\n".join([
        "module bench;", *(f"reg [{widths.get(name, 1) - 1}:0] {name} = {rows[0][name]};" for name in names),
        f"wire [{PIN_BITS - 1}:0] {', '.join(outputs)};", f"top top ({', '.join(names + outputs)});",
        "reg awake; initial begin #0 awake = 1;",
        *("".join(f"{name} = 64'd{value}; " for name, value in row.items()) + f"#1 {show}" for row in rows),
        "end endmodule\n"]))
    run("iverilog", "-g2012", "-o", source.with_suffix(".vvp"), bench, source)
    return ",".join(names + outputs) + "\n" + run("vvp", source.with_suffix(".vvp"))


def check(seed: int, folder: Path) -> None:
    design, source, vectors = Design(seed), folder / "top.sv", folder / "top.csv"
    source.write_text(design.to_verilog())
    vectors.write_text(ask_icarus(design, source))
    run(os.environ["LATCHWORK_CLI"], "test", source, "--vectors", vectors)

    netlist = source.with_suffix(".json")
    run(os.environ.get("LATCHWORK_YOSYS", "yosys"), "-q", "-f", "verilog -sv", source, "-o", netlist, "-p",
        "hierarchy -top top; tribuf; proc; tribuf; " + FLOWS[seed % len(FLOWS)])
    run(os.environ["LATCHWORK_CLI"], "test", netlist, "--vectors", vectors)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="the first (default: 1)")
    parser.add_argument("--count", type=int, default=2, help="how many designs (default: 2)")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keeps the files of those that fail")
    options = parser.parse_args()
    if not shutil.which("iverilog") or not shutil.which("yosys"):
        print("It needs Icarus Verilog and Yosys")
        return SKIPPED

    n_failed = 0
    for seed in range(options.seed, options.seed + options.count):
        with tempfile.TemporaryDirectory() as folder:
            try:
                check(seed, Path(folder))
            except ValueError as error:
                n_failed += 1
                print(f"Seed {seed}: {error}")
                if options.keep:
                    shutil.copytree(folder, options.keep / str(seed), dirs_exist_ok=True)
    print(f"{options.count - n_failed} of {options.count} agree")
    return 1 if n_failed else 0


if __name__ == "__main__":
    sys.exit(main())
