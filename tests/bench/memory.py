"""Loads the corpus's memory of 5.6 million NANDs, and reads back what is written to it."""

import json
import random
import shutil

from measuring import measure, write_rows

CHIP = "64k bytes"
N_ADDRESSES = 1000
NAND_OUTPUT = 2

# As published it cannot work in any simulator, so a copy gets these wires in place of missing or wrong ones.
# Each has its chip, its source and its target. An end is a pin of the chip, or a part's index and its pin.
MENDS = [
    ("D-latch", (0, NAND_OUTPUT), "OUT"),  # It gave the inverse
    ("1 bit", "Data", (1, "Data")),
    ("1 bit", (2, "OUT"), (1, "Write")),
    ("16 bits", (23, "OUT"), (13, "Store")),  # It was on a row's select line
    ("4k bits", (16, "OUT"), (1, "Store")),
    *[(CHIP, pin, (plane, pin)) for plane in (1, 2, 3, 4) for pin in ("Addr High", "Addr Low")],
]


def read_chip(project, name):
    return json.loads((project / "Chips" / f"{name}.json").read_text(encoding="utf-8-sig"))


def find_pin(chip, name):
    return next(pin["ID"] for pin in chip["InputPins"] + chip["OutputPins"] if pin["Name"] == name)


def find_end(project, chip, end):
    if isinstance(end, str):
        return {"PinID": 0, "PinOwnerID": find_pin(chip, end)}
    part, pin = chip["SubChips"][end[0]], end[1]
    return {"PinID": pin if isinstance(pin, int) else find_pin(read_chip(project, part["Name"]), pin),
            "PinOwnerID": part["ID"]}


def mend(project):
    for name, source, target in MENDS:
        chip = read_chip(project, name)
        new = {"SourcePinAddress": find_end(project, chip, source),
               "TargetPinAddress": find_end(project, chip, target)}
        old = [wire for wire in chip["Wires"] if wire["TargetPinAddress"] == new["TargetPinAddress"]]
        if not old:
            old = [{}]
            chip["Wires"] += old
        old[0].update(new, ConnectionType=0, ConnectedWireIndex=-1, ConnectedWireSegmentIndex=-1, Points=[])
        (project / "Chips" / f"{name}.json").write_text(json.dumps(chip))


def write_test(path):
    generator = random.Random(1)
    written = [(address, generator.randrange(256)) for address in generator.sample(range(65536), N_ADDRESSES)]
    rows = [("Read", "Write", "Data In", "Addr High", "Addr Low", "OUT")]
    rows += [(0, "C", byte, *divmod(address, 256), "-") for address, byte in written]
    rows += [(1, 0, "-", *divmod(address, 256), byte) for address, byte in sorted(written)]
    write_rows(path, rows)


def run(cli, corpus, scratch):
    project = corpus / "dls/rdeforest-z80"
    loaded = measure(cli, "run", project, "--chip", CHIP)
    print(f"{CHIP}: loads in {loaded.seconds:.1f} s, {loaded.megabytes:.0f} MB", flush=True)

    mended = shutil.copytree(project, scratch / "mended", copy_function=shutil.copyfile)
    mend(mended)
    write_test(scratch / "memory.csv")
    tested = measure(cli, "test", mended, "--chip", CHIP, "--vectors", scratch / "memory.csv")
    print(f"  mended: {N_ADDRESSES:,} addresses written and read back in {tested.seconds:.0f} s, "
          f"{tested.megabytes:.0f} MB", flush=True)
