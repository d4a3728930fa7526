"""`grade()` in this process: beside the peers, and as its input grows."""

import asyncio
import gc
import time
from collections.abc import Iterator
from functools import partial

from benchmarks import shapes
from benchmarks.timing import ROOT, Row, fastest
from grader_audit.cases import Case, build_case, load_environment
from grader_audit.graders.collector import collect_rarely
from grader_audit.graders.peers import load_peer
from grader_audit.grading import grade

LABELLED = [ROOT / "adversarial" / name for name in ("crm", "ledger", "reports")]


def single_numbers() -> list[tuple[Case, str]]:
    pairs = []
    for environment in map(load_environment, LABELLED):
        cases = {case.id: case for case in environment.cases if _is_single_number(case)}
        answers = (a for a in environment.answers if a.case_id in cases)
        pairs += [(cases[a.case_id], a.answer) for a in answers if isinstance(a.answer, str)]
    return pairs


def _is_single_number(case: Case) -> bool:
    return case.answer_type == "value" and case.target.lstrip("-").replace(".", "", 1).isdigit()


def beside_peers(full: bool) -> Iterator[Row]:
    from math_verify import parse, parser, verify

    pairs = single_numbers()
    match = load_peer("inspect:match", {"numeric": True})

    def ours() -> None:
        for case, answer in pairs:
            grade(case, answer)

    def math_verify() -> None:
        # Its caches of results would otherwise carry over from one pass to the next.
        for cached in vars(parser).values():
            if hasattr(cached, "cache_clear") and "regex" not in cached.__name__:
                cached.cache_clear()
        for case, answer in pairs:
            verify(parse(case.target), parse(answer))

    async def inspect() -> None:
        for case, answer in pairs:
            await match(case, answer)

    times = fastest([ours, math_verify, lambda: asyncio.run(inspect())], repeats=10 if full else 3)
    own, *others = (seconds / len(pairs) * 1e6 for seconds in times)
    peers = (("Math-Verify's `parse` and `verify`", 10), ("Inspect's `match(numeric=True)`", 2))
    for (peer, goal), theirs in zip(peers, others, strict=True):
        what = f"`grade()` on {len(pairs)} single-number answers, against {peer}"
        measured = f"{theirs / own:.2f}x ({own:,.0f} µs an answer against {theirs:,.0f})"
        yield Row(what, measured, f"{goal}x", theirs / own >= goal)


def growth_row(what: str, small: float, large: float) -> Row:
    measured = f"{large / small:.1f}x ({small * 1000:,.1f} ms to {large * 1000:,.1f} ms)"
    return Row(f"Ten times the {what}", measured, "at most 12x", large / small <= 12)


def _grading(shape: shapes.Shape, size: int, repeats: int, first: int = 0) -> list[float]:
    """Each call gets a case that is new to the grader, so that preparing its key is counted."""
    pairs = [[shape(n + first + extra) for extra in range(repeats)] for n in (size, 10 * size)]
    return fastest([partial(lambda left: grade(*left.pop()), left) for left in pairs], repeats)


def _with_each_collector(what: str, shape: shapes.Shape, size: int, repeats: int) -> Iterator[Row]:
    yield growth_row(f"{what}, with Python's default collector", *_grading(shape, size, repeats))
    usual = gc.get_threshold()
    collect_rarely()
    times = _grading(shape, size, repeats, first=repeats)
    gc.set_threshold(*usual)
    yield growth_row(f"{what}, with the collector as commands set it", *times)


def growth(full: bool) -> Iterator[Row]:
    from grader_audit import audit

    repeats = 5 if full else 2
    yield from _with_each_collector("answer length, to 1 MB of prose", shapes.prose, 100_000, repeats)
    runs = {p: _grading(shapes.repeated(p), 10_000 if full else 1000, repeats) for p in shapes.PIECES}
    worst = max(runs, key=lambda piece: runs[piece][1] / runs[piece][0])
    shown = repr(worst).replace("|", r"\|")
    yield growth_row(f"length of a run, worst of {len(runs)} (`{shown}`)", *runs[worst])
    yield from _with_each_collector("rows, to 10,000", shapes.table, 1000, repeats)
    yield from _with_each_collector("known names, to 10,000", shapes.known_names, 1000, repeats)
    cases = [build_case(shapes.value_record(number)) for number in range(2000)]
    audits = [partial(audit, "keyword", some, rounds=1) for some in (cases[:200], cases)]
    yield growth_row("cases in `audit()`, to 2,000", *fastest(audits, repeats, time.perf_counter))
