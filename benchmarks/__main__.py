"""Measure every speed target and print the results as a Markdown table. Needs Linux and two cores."""

import argparse
import compileall
import os
import platform
import re
import sys
import tempfile
import time
from contextlib import chdir
from importlib.metadata import version
from pathlib import Path

from benchmarks import calls, commands
from benchmarks.timing import ROOT

PARTS = {
    # First, while the peers' objects are not yet there for the garbage collector to scan.
    "growth": calls.growth,
    "peers": calls.beside_peers,
    "audit": commands.whole_audit,
    "start-up": commands.start_up,
    "memory": commands.memory,
}


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores, "
        f"load {os.getloadavg()[0]:.1f} at the start; Python {platform.python_version()}, "
        f"Math-Verify {version('math-verify')}, Inspect {version('inspect-ai')}."
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", action="append", choices=PARTS, help="one part; may repeat")
    parser.add_argument(
        "--full", action="store_true", help="measure at full size what is otherwise projected"
    )
    arguments = parser.parse_args()
    # As installing does. Otherwise, where bytecode is not written, every start would compile the source.
    compileall.compile_dir(ROOT / "grader_audit", quiet=1)
    print(f"{machine()}\n\n| What | Measured | Target | Result |\n|---|---|---|---|", flush=True)
    taken = []
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for part in arguments.only or PARTS:
            start = time.perf_counter()
            for row in PARTS[part](arguments.full):
                print(row, flush=True)
            taken.append(f"{part} {time.perf_counter() - start:.0f} s")
    print(f"\nTook: {', '.join(taken)}", file=sys.stderr)


main()
