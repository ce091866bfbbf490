"""What the benchmarks share."""

import csv
import os
import subprocess
from collections import namedtuple

Measurement = namedtuple("Measurement", "output seconds megabytes")


def measure(*command):
    """What a command prints, its CPU time and its peak memory. It must succeed."""
    process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"{command} failed:\n{output}")
    return Measurement(output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def read_cpu_seconds(pid):
    """Of its main thread, so far."""
    with open(f"/proc/{pid}/schedstat", encoding="ascii") as file:
        return int(file.read().split()[0]) / 1e9


def write_rows(path, rows):
    with open(path, "w", newline="") as file:
        csv.writer(file).writerows(rows)
