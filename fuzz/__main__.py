"""Run one target. It carries on after a finding, keeps one input for each, and exits 1 if there were any."""

import argparse
import hashlib
import os
import sys
import time
import traceback
from importlib import import_module
from pathlib import Path

import atheris


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m fuzz", description=__doc__)
    parser.add_argument("target", choices=["answers", "files"])
    parser.add_argument("--seconds", type=int, default=600)
    parser.add_argument("--out", type=Path, default=Path("audit-out/fuzz"), help="for corpus and findings")
    arguments = parser.parse_args()
    with atheris.instrument_imports(include=["grader_audit"]):
        target = import_module(f"fuzz.{arguments.target}")
    folder = arguments.out / arguments.target
    (corpus := folder / "corpus").mkdir(parents=True, exist_ok=True)
    for seed in target.seeds():
        (corpus / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
    found: set[str] = set()
    runs, deadline = 0, time.monotonic() + arguments.seconds

    def attempt(data: bytes) -> None:
        nonlocal runs
        runs += 1
        try:
            target.check(data)
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            name = f"{type(error).__name__}-{Path(frame.filename).stem}-{frame.lineno}"
            if name not in found:
                found.add(name)
                (folder / name).write_bytes(data)
                print(f"Finding {folder / name}\n{traceback.format_exc()}", flush=True)
        if time.monotonic() > deadline:
            print(f"{runs:,} inputs, {time.process_time():.0f} s of CPU, {len(found)} findings", flush=True)
            # libFuzzer never returns, and its own exit status knows nothing of these findings.
            os._exit(bool(found))

    flags = ["-max_len=8192", "-timeout=60", f"-artifact_prefix={folder}/"]
    atheris.Setup([sys.argv[0], str(corpus), *flags], attempt)
    atheris.Fuzz()


main()
