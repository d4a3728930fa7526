"""Proposing a tag for a wrong answer. The production grader reads it, whichever grader failed it."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from grader_audit.agents.messages import Response
from grader_audit.agents.taxonomy import tag_named
from grader_audit.cases import Case, Reply, Row, Unit
from grader_audit.grading import grade
from grader_audit.grading.checks.leaks import leaked_figure
from grader_audit.grading.checks.patterns import matches, refuses
from grader_audit.grading.claims.reading import read
from grader_audit.grading.grader import MAX_CHARACTERS
from grader_audit.grading.key import key_of
from grader_audit.grading.vocabulary import stance

# A tag, and the evidence for it.
Proposal = tuple[str, str]
# The case's rows as known on later days, each with words for its day.
Later = Callable[[Case], Sequence[tuple[str, Sequence[Row]]]]

# Ten times the key is as likely a slip of scale.
_MULTIPLES = (2, 3, 4, 5, 6, 7, 8, 9, 11, 12)
# Below this, a multiple is chance: every count is a multiple of 1.
_SMALLEST = 10
_NEARBY = (Decimal("0.98"), Decimal("1.02"))
_THING = r"\b(?:column|field|dimension|metric|measure|table|relation|attribute)s?\b"
_NO_SUCH_FIELD = re.compile(
    rf"(?:unknown|no such|invalid|unrecogni[sz]ed|undefined) {_THING}"
    rf"|{_THING}.{{0,80}}(?:not found|does not exist|not defined|not recogni[sz]ed)",
    re.I,
)


def declines(case: Case, answer: Reply) -> bool:
    """Whether it is a refusal, for whatever reason. One that still gives a figure is an answer."""
    if not isinstance(answer, str):
        return answer.get("refused") is True and not answer.get("rows")
    if len(answer) > MAX_CHARACTERS:
        return False
    result = grade(case, answer)
    if result.passed:
        return case.answer_type == "refusal"
    reading = read(answer, key_of(case))
    document = reading.document
    says_no = refuses(document) or any(matches(stance.DECLINES, document, p) for p in document.passages[:1])
    if case.answer_type == "refusal":
        has_reason = any(r.found and "because of" in r.found for r in result.reasons)
        says_no = says_no or has_reason
    return says_no and not leaked_figure(reading)


def propose(case: Case, response: Response, *, refused: bool, later: Later = lambda _: ()) -> Proposal | None:
    """The first kind of evidence that holds, the most specific first."""
    return next(_proposals(case, response, refused, later), None)


def _proposals(case: Case, response: Response, refused: bool, later: Later) -> Iterator[Proposal]:
    answer = response.answer or ""
    result = grade(case, answer)
    if result.passed:
        return
    if case.answer_type == "refusal" and not refused:
        yield "should_have_refused", f"it did not refuse ({case.refusal_reason})"
    if case.has_key and not refused:
        failed = {reason.check: reason.message for reason in result.reasons if reason.passed is False}
        if failed.keys() == {"derived"}:
            yield "misleading_narrative", f"the figures match the key, but {failed['derived']}"
        yield from _known_mistake(case, answer)
        if "duplicate" in failed:
            yield "wrong_grain", f"a key is repeated ({failed['duplicate']})"
        for day, rows in later(case):
            if _states(case, rows, answer):
                yield "stale_data", f"it matches the query as known {day}, not on {case.known_at}"
        yield from _multiple(case, answer)
    for error in filter(None, map(_rejection, response.trace)):
        yield "hallucinated_field", f"a tool call was rejected: {error[:200]}"


def _states(case: Case, rows: Sequence[Row], answer: Reply) -> bool:
    """Whether the answer gives these rows, whatever it goes on to say about them."""
    if len({tuple(row[column] for column in case.key_columns) for row in rows}) < len(rows):
        return False
    others = {
        column: tuple(sorted(set(names) - {str(row[column]) for row in rows}))
        for column, names in case.other_names.items()
    }
    other = replace(case, expected=tuple(rows), other_names=others, ordered=False, prior=())
    return all(
        reason.passed is not False or reason.check == "derived" for reason in grade(other, answer).reasons
    )


def _known_mistake(case: Case, answer: Reply) -> Iterator[Proposal]:
    """Nothing, if the answer fits mistakes of two kinds."""
    found = {
        tag_named(entry["tag"]): number
        for number, entry in enumerate(case.extra.get("known_mistakes", ()), 1)
        if entry.get("rows") is not None
        and _states(case, entry["rows"], answer)
        and not _states(case, case.expected, answer)
    }
    if len(found) == 1 and (tag := next(iter(found))):
        yield tag, f"it matches the result of known mistake {found[tag]}"


def _multiple(case: Case, answer: Reply) -> Iterator[Proposal]:
    adding = [
        column
        for column in case.value_columns
        if case.units[column].is_numeric and case.units[column] not in (Unit.RATIO, Unit.PERCENT)
    ]

    def times(factor: Decimal | int) -> list[Row]:
        return [
            {c: v * factor if c in adding and isinstance(v, Decimal) else v for c, v in row.items()}
            for row in case.expected
        ]

    sizes = (abs(v) for row in case.expected for c in adding if isinstance(v := row[c], Decimal))
    for factor in _MULTIPLES if max(sizes, default=0) >= _SMALLEST else ():
        # "About $4M" fits too many numbers to be an exact multiple of one.
        if _states(case, times(factor), answer) and not any(
            _states(case, times(factor * near), answer) for near in _NEARBY
        ):
            yield "wrong_grain", f"it is {factor} times the key"


def _rejection(step: Any) -> str | None:
    """A call that failed for another cause, such as a time limit, is no evidence."""
    if not isinstance(step, Mapping):
        return None
    error = step.get("error")
    if step.get("is_error") is True or step.get("status") in ("error", "rejected"):
        error = error or step.get("content") or step.get("result") or step.get("output")
    if step.get("rejected") is True or step.get("status") == "rejected":
        return str(error or step.get("tool") or "no reason given")
    return str(error) if error and _NO_SUCH_FIELD.search(str(error)[:2000].replace("_", " ")) else None
