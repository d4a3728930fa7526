import re
import textwrap
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from grader_audit import grade
from grader_audit.cases import load_environment

ADVERSARIAL = Path(__file__).parents[2] / "adversarial"
PAIRS = [
    (case, answer.answer)
    for environment in map(load_environment, sorted(ADVERSARIAL.iterdir()))
    for cases in [{case.id: case for case in environment.cases}]
    for answer in environment.answers
    for case in [cases[answer.case_id]]
    if isinstance(answer.answer, str)
]
# JSON and code have syntax of their own, which typography and wrapping would break.
TEXTS = [pair for pair in PAIRS if not re.search(r'[{<`]|\["|SELECT|select', pair[1])]
PARAGRAPH = re.compile(r"[A-Z][^\n|•]{60,}\.")
MARKDOWN_TABLE = re.compile(r"(?<=[-:]\|\n)(?:\| ?[^| ].*\|(?:\n|$)){2,}(?!\|)")
NEUTRAL = ["Hope that helps.", "Thanks for your patience.", "This comes straight from the warehouse."]

seeded = settings(
    max_examples=300, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)


def pairs(pool):
    return st.integers(0, len(pool) - 1).map(pool.__getitem__)


def assert_same_grade(case, answer, changed):
    assert grade(case, changed).passed == grade(case, answer).passed, changed


def rewrapped(answer, width):
    def wrap(paragraph):
        is_prose = PARAGRAPH.fullmatch(paragraph) and "  " not in paragraph
        return (
            textwrap.fill(paragraph, width, break_on_hyphens=False, break_long_words=False)
            if is_prose
            else paragraph
        )

    return "\n\n".join(map(wrap, answer.split("\n\n")))


def bolded(answer, choose):
    return re.sub(
        r"(?<!\S)[$€£]?\w[\w,.]*\w%?(?!\S)", lambda word: f"**{word[0]}**" if choose() else word[0], answer
    )


def typeset(answer, space, dash):
    return answer.replace(" ", space).replace("'", "’").replace('"', "”").replace("-", dash)


def reordered(answer, shuffle):
    def shuffled(table):
        rows = table[0].splitlines()
        shuffle(rows)
        return "\n".join(rows) + "\n"

    return MARKDOWN_TABLE.sub(shuffled, answer)


@seeded
@given(pairs(TEXTS), st.integers(30, 100))
def test_rewrapping_changes_nothing(pair, width):
    assert_same_grade(*pair, rewrapped(pair[1], width))


@seeded
@given(pairs([pair for pair in TEXTS if "*" not in pair[1]]), st.randoms(use_true_random=False))
def test_bolding_changes_nothing(pair, random):
    assert_same_grade(*pair, bolded(pair[1], lambda: random.random() < 0.3))


@seeded
@given(pairs(TEXTS), st.sampled_from(" \u00a0\u2009\u202f"), st.sampled_from("-‐‑–−"))
def test_unicode_spaces_dashes_and_quotes_change_nothing(pair, space, dash):
    assert_same_grade(*pair, typeset(pair[1], space, dash))


@seeded
@given(
    pairs([p for p in PAIRS if p[0].key_columns and not p[0].ordered and MARKDOWN_TABLE.search(p[1])]),
    st.randoms(use_true_random=False),
)
def test_reordering_an_unordered_table_changes_nothing(pair, random):
    assert_same_grade(*pair, reordered(pair[1], random.shuffle))


@seeded
@given(pairs(PAIRS), st.sampled_from(NEUTRAL), st.booleans())
def test_a_neutral_sentence_changes_nothing(pair, sentence, first):
    assert_same_grade(*pair, f"{sentence}\n\n{pair[1]}" if first else f"{pair[1]}\n\n{sentence}")


def with_value_changed(case, answer, pick):
    """The answer with the first digit changed wherever it gives one figure of the key, or None."""
    result = grade(case, answer)
    found = sorted(
        {
            r.found
            for r in result.reasons
            if r.check == "value" and re.fullmatch(r"[$€£]?[1-8][\d,.]+[%kKM]?", r.found)
        }
    )
    if not result.passed or not found:
        return None
    figure = pick(found)
    wrong = re.sub(r"\d", lambda digit: str(int(digit[0]) + 1), figure, count=1)
    changed = re.sub(rf"(?<![\d.])(?<!\d,){re.escape(figure)}(?![.,]?\d)", lambda _: wrong, answer)
    return changed if changed != answer else None  # between commas, as in CSV, nothing is replaced


@seeded
@given(
    pairs([pair for pair in PAIRS if pair[0].expected and pair[0].value_columns]),
    st.randoms(use_true_random=False),
)
def test_changing_an_asserted_key_value_fails(pair, random):
    if changed := with_value_changed(*pair, random.choice):
        assert not grade(pair[0], changed).passed, changed


SCRAPS = [
    *"|\n-:,.()[]{}\"'$%*`<>#=/ ",
    "1",
    "20",
    "2026",
    "1e99",
    "Q1",
    "May",
    "half",
    " and ",
    "total",
    "```",
    "İ",
    "—",
]


@settings(seeded, max_examples=1500)
@given(pairs(PAIRS), st.lists(st.sampled_from(SCRAPS) | st.text(max_size=3), max_size=30), st.data())
def test_no_text_makes_the_grader_raise(pair, scraps, data):
    case, answer = pair
    start, end = sorted(data.draw(st.integers(0, len(answer))) for _ in range(2))
    text = answer[:start] + "".join(scraps) + answer[end:]
    result = grade(case, text)
    assert result.reasons
    assert all(0 <= mark.span[0] <= mark.span[1] <= len(text) for mark in result.marks)
