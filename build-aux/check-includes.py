#!/usr/bin/env python3
"""Refuses includes that run in a circle, or that reach another folder's private header.

Usage: check-includes.py SOURCE-DIR [STAMP DEPFILE]
"""
import graphlib
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

Graph = dict[Path, set[Path]]


def module_of(path: Path) -> Path:
    """A source file and its headers count as one."""
    return path.with_name(path.stem.removesuffix("-private"))


def find_circle(graph: Graph) -> Iterator[str]:
    try:
        graphlib.TopologicalSorter({node: uses - {node} for node, uses in graph.items()}).prepare()
    except graphlib.CycleError as error:
        yield "a circle: " + " -> ".join(str(node) for node in reversed(error.args[1]))


def find_faults(files: list[Path]) -> Iterator[str]:
    headers = {path.name: path for path in files}
    modules: Graph = defaultdict(set)
    folders: Graph = defaultdict(set)

    for path in files:
        for name in re.findall(r'^#include "(.+)"', path.read_text(encoding="utf-8"), re.MULTILINE):
            header = headers.get(Path(name).name)
            if not header:
                continue
            if ".." in name or (header.stem.endswith("-private") and header.parent != path.parent):
                yield f"{path} may not include {name}"
            modules[module_of(path)].add(module_of(header))
            folders[path.parent].add(header.parent)
    yield from find_circle(modules)
    yield from find_circle(folders)


def main(source: str, stamp: str = "", depfile: str = "") -> int:
    files = sorted(Path(source).rglob("*.[ch]"))
    faults = list(find_faults(files))

    for fault in faults:
        print("includes:", fault, file=sys.stderr)
    if stamp and not faults:
        inputs = [*files, *Path(source).rglob("meson.build")]
        names = " ".join(str(path).replace(" ", "\\ ") for path in inputs)
        Path(depfile).write_text(f"{stamp}: {names}\n", encoding="utf-8")
        Path(stamp).touch()
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
