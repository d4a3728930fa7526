"""Up to the limits, work grows in step with size. Work is counted in calls, never in seconds."""

import cProfile
import re
from pathlib import Path

import pytest

from benchmarks import shapes
from grader_audit import grade, grading
from grader_audit.cases import load_cases

TUNING = Path(__file__).parents[2] / "adversarial"


def calls(shape, size):
    case, answer = shape(size)
    profile = cProfile.Profile()
    profile.runcall(grade, case, answer)
    return sum(entry.callcount for entry in profile.getstats())


@pytest.mark.parametrize("piece", shapes.PIECES)
def test_ten_times_a_run_of_text_is_at_most_twelve_times_the_work(piece):
    shape = shapes.repeated(piece)
    calls(shape, 10)  # Fills the caches, which would pad the first count.
    assert calls(shape, 5000) <= 12 * calls(shape, 500)


@pytest.mark.parametrize("shape", [shapes.table, shapes.known_names])
def test_ten_times_the_key_is_at_most_twelve_times_the_work(shape):
    calls(shape, 5)
    assert calls(shape, 1000) <= 12 * calls(shape, 100)


@pytest.mark.parametrize(
    ("environment", "case_id", "clause"),
    [
        ("crm", "crm-fewest-open",
         "That'd be Danielle Kim, with just 1 open opp, Next lowest is Sean O'Rourke (2), "),
        ("hotels", "hotels-030",
         "We received 478 reviews, Q3 was a little quieter with 458, Q2 2025 (1 April to 30 June), and "),
    ],
)  # fmt: skip
def test_ten_times_a_run_on_sentence_is_at_most_twelve_times_the_work(environment, case_id, clause):
    (case,) = [case for case in load_cases(TUNING / environment) if case.id == case_id]

    def shape(times):
        return case, clause * times

    calls(shape, 1)
    assert calls(shape, 1000) <= 12 * calls(shape, 100)


def test_no_sentence_is_copied_only_to_be_cut():
    """`tokens[i:][:4]` for each figure is quadratic, and a slice is no call, so the counts miss it."""
    twice = re.compile(r"\btokens\[[^]]*:[^]]*\]\[[^]:]*:[^]:]*\]")
    sources = sorted(Path(grading.__file__).parent.rglob("*.py"))
    assert sources
    assert [found for path in sources for found in twice.findall(path.read_text(encoding="utf-8"))] == []


def test_a_megabyte_is_read_to_its_end():
    case, answer = shapes.prose(1_000_000)
    assert grade(case, answer).passed
    assert not grade(case, answer + "Correction: there were 1,200 orders.").passed


def test_one_wrong_cell_in_ten_thousand_rows_is_found():
    case, answer = shapes.table(10_000)
    result = grade(case, answer.replace(f"${shapes.revenue(9_998):,}", "$9,630,075"))
    (wrong,) = [reason for reason in result.reasons if reason.passed is False]
    assert shapes.name(9_998) in wrong.message


@pytest.mark.parametrize(
    "number", ["1e999999999", "1e-999999999", "10^999999999", "9" * 5000, "1e" + "9" * 30]
)
def test_a_huge_number_is_only_a_wrong_answer(number):
    case, _ = shapes.prose(0)
    assert not grade(case, f"There were {number} orders.").passed
    assert not grade(case, {"rows": [{"orders": number}]}).passed
