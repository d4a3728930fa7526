"""Explanations: code checks the figures first, and a judge can only take a pass away."""

from dataclasses import replace

from msgspec import Struct

from grader_audit.cases import Case, Reason, Reply
from grader_audit.judging.scoring import Judge, Judgement, verdict_of

_NO_TEXT = Reason("narrative", "an explanation was asked for, and the answer holds only data", passed=False)


class Assessment(Struct, frozen=True):
    """`passed` is None when the figures hold but the narrative was not judged. Failed reasons come first."""

    passed: bool | None
    reasons: tuple[Reason, ...]
    judgements: tuple[Judgement, ...] = ()

    def __bool__(self) -> bool:
        return self.passed is True


def facts(case: Case) -> str:
    """What the judge, and a person who checks it, is told besides the text."""
    columns = ", ".join(f"{column} ({case.units[column]})" for column in case.columns)
    currency = f"; currency {case.currency}" if case.currency else ""
    lines = [f"Question: {case.question}", f"Facts [{columns}{currency}]:", case.target]
    if case.prior:
        lines += ["The period before:", replace(case, expected=case.prior, typed_target=None).target]
    return "\n".join(lines)


def by_code(case: Case, answer: Reply) -> Assessment:
    """All that can be decided without a model. `passed` is None if the rest is for a judge."""
    from grader_audit.grading import grade

    figures = grade(case, answer)
    if case.answer_type != "explanation" or not figures.passed:
        return Assessment(figures.passed, figures.reasons)
    if not isinstance(answer, str):
        return Assessment(False, (_NO_TEXT, *(r for r in figures.reasons if r.check != "narrative")))
    return Assessment(None, figures.reasons)


def assess(case: Case, answer: Reply, judge: Judge | None = None) -> Assessment:
    """Grade any answer. Only an explanation whose figures hold is sent to the judge."""
    checked = by_code(case, answer)
    if checked.passed is not None or judge is None:
        return checked
    judgements = judge.score(facts(case), str(answer))
    figures = [reason for reason in checked.reasons if reason.check != "narrative"]
    return judged(judgements, *figures)


def judged(judgements: tuple[Judgement, ...], *others: Reason) -> Assessment:
    reasons = sorted((j.as_reason() for j in judgements), key=lambda r: (False, None, True).index(r.passed))
    return Assessment(verdict_of(judgements), (*reasons, *others), judgements)
