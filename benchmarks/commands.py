"""Whole commands, from the start of the process to its exit. They write to the current folder."""

import json
from collections.abc import Iterator
from itertools import repeat
from pathlib import Path
from random import Random
from string import ascii_lowercase

import polars as pl

from benchmarks.calls import LABELLED
from benchmarks.shapes import value_record
from benchmarks.timing import ROOT, Row, cli, python
from grader_audit.cases import load_cases, write_table

PROBES = 10_000


def _prose() -> Iterator[str]:
    """Stretches of 600 to 1,775 characters, of made-up words that compress no better than real ones."""
    rng = Random(0)
    words = ["".join(rng.choices(ascii_lowercase, k=rng.randint(2, 9))) for _ in range(5000)]
    text = " ".join(rng.choices(words, k=1_000_000))
    while True:
        start = rng.randrange(len(text) - 1800)
        yield text[start : start + rng.randint(600, 1775)]


def _write_answers(count: int, *, long: bool = False) -> None:
    """Answers to 100 cases, all different, and every third one wrong."""
    Path("cases.jsonl").write_text("\n".join(json.dumps(value_record(n)) for n in range(100)))
    rows = (
        (
            f"a{n}",
            f"c{n % 100}",
            f"{1000 + n % 100 + (n % 3 == 0)} orders (run {n}){more}",
            "pass" if n % 3 else "fail",
        )
        for n, more in zip(range(count), _prose() if long else repeat(""), strict=False)
    )
    write_table("answers.jsonl", ("id", "case_id", "answer", "label"), rows)


def start_up(full: bool) -> Iterator[Row]:
    _write_answers(1)
    for what, words, status, goal, repeats in (
        ("`--help`", ["--help"], 0, 0.2, 5),
        ("Grading one answer from the shell", ["grade", "cases.jsonl", "answers.jsonl"], 1, 0.4, 5),
        ("The demo audit", ["audit"], 0, 5, 3 if full else 1),
    ):
        seconds = min(cli(*words, statuses=[status]).seconds for _ in range(repeats))
        yield Row(what, f"{seconds:.2f} s", f"under {goal} s", seconds < goal)


def _verdicts(out: str) -> pl.DataFrame:
    return pl.read_parquet(Path(out, "verdicts.parquet")).drop("seconds")


def whole_audit(full: bool) -> Iterator[Row]:
    files = [folder / "cases.jsonl" for folder in LABELLED]
    rounds = -(-PROBES // (3 * sum(len(load_cases(file)) for file in files)))
    one, two = (cli("audit", *files, "--rounds", rounds, "--out", n, cores=n).seconds for n in (1, 2))
    probes = _verdicts("2").select("question", "target", "answer")

    def inspect(count: int) -> float:
        probes.sample(count, seed=0).write_json("replayed.json")
        return python("-m", "benchmarks.inspect_replay", "replayed.json", cores=2).seconds

    if full:
        theirs, how = inspect(probes.height), ""
    else:
        few, more = inspect(10), inspect(510)
        theirs, how = few + (more - few) / 500 * (probes.height - 10), ", projected from 510 answers"
    what = f"An audit of {probes.height:,} probes, against an Inspect `eval` of the same answers"
    yield Row(
        what, f"{theirs / two:.1f}x ({two:.1f} s against {theirs:.0f} s{how})", "10x", theirs / two >= 10
    )
    if full:
        large = sorted((ROOT / "adversarial").glob("*/cases.*"))
        one, two = (cli("audit", *large, "--out", n, cores=n).seconds for n in (1, 2))
    same = _verdicts("1").equals(_verdicts("2"))
    measured = (
        f"{one / two:.2f}x ({two:.1f} s against {one:.1f} s), {'same' if same else 'DIFFERENT'} verdicts"
    )
    what = f"Two cores against one, on {_verdicts('2').height:,} probes"
    yield Row(what, measured, "1.7x, same result", same and one / two >= 1.7)


def memory(full: bool) -> Iterator[Row]:
    Path("trivial.py").write_text("def score(prediction, gold):\n    return prediction.startswith(gold)\n")
    grade = ["grade", "cases.jsonl", "answers.jsonl", "--out", "grades.jsonl"]
    audit = [
        "audit",
        "cases.jsonl",
        "--answers=answers.jsonl",
        "--grader=trivial.py:score",
        "--rounds=1",
        "--fresh",
    ]
    for words, status, long, sizes in (
        (grade, 1, False, (5000, 15_000)),
        (audit, 0, True, (100_000, 300_000)),
    ):
        runs = []
        for size in (1_000_000,) if full else sizes:
            _write_answers(size, long=long)
            runs.append(cli(*words, statuses=[status]))
        peak, how = runs[-1].megabytes, f"in {runs[-1].seconds:.0f} s"
        if not full:
            peak += max(0, peak - runs[0].megabytes) / (sizes[1] - sizes[0]) * (1_000_000 - sizes[1])
            how = "projected from " + " and ".join(
                f"{run.megabytes:.0f} MB at {size:,}" for run, size in zip(runs, sizes, strict=True)
            )
        what = f"One million {'long' if long else 'short'} answers through `{words[0]}`"
        yield Row(what, f"{peak:,.0f} MB, {how}", "under 1 GB", peak < 1000)
