"""Checking stated changes, and their direction, against the rows of the period before."""

from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.relevance import owners
from grader_audit.grading.checks.values import fit
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.derived.facts import MAX_TOKENS, Facts, Names, named_in, series_of
from grader_audit.grading.derived.figure import as_ratio, in_unit_of
from grader_audit.grading.key import Column
from grader_audit.grading.mentions.tokens import Token, cues_of

_SET_ASIDE = frozenset(("aside", "condition", "benchmark", "offer", "apart"))


class _Changes:
    def __init__(self, reading: Reading, findings: Findings) -> None:
        self.facts = Facts(reading, [claim for claim in reading.claims if claim.token in findings.status])
        self.before = {series.column: series for series in series_of(reading.key, reading.key.case.prior)}

    def of(self, names: Names) -> dict[Column, tuple[float, float]]:
        """For each column, what the names stood at before and stand at now."""
        found = {}
        for series in self.facts.series:
            before = self.before.get(series.column)
            then, now = (self.facts.selected(s, names) if s else [] for s in (before, series))
            if series.column and then and now and (series.is_additive or len(now) == 1):
                found[series.column] = (sum(then), sum(now))
        return found

    def is_of_the_key(self, words: list[Token], flags: set) -> bool:  # type: ignore[type-arg]
        is_yearly = any(
            token.text == "yoy" or token.text.startswith(("year o", "last year", "year ago", "year earlier"))
            for token in words
        )
        is_other_span = is_yearly and not any(
            token.period and token.period.length == 12 for token in self.facts.key.question
        )
        return (
            not flags & _SET_ASIDE
            and not is_other_span
            and not self.facts.other_things(words)
            and not cues_of(words) & {"not", "hedge"}
        )


def check_prior(reading: Reading, findings: Findings) -> None:
    changes = _Changes(reading, findings)
    for claim in reading.claims:
        if claim.token.kind == "quantity" and claim.token not in findings.status and not claim.is_denied:
            if changes.is_of_the_key([*claim.core_lead, claim.token, *claim.tail], claim.flags):
                _check_figure(claim, changes, findings)
    for passage in reading.document.passages:
        tokens = passage.tokens[:MAX_TOKENS]
        for index, token in enumerate(tokens):
            is_direction = (
                token.cues & {"up", "down"}
                and not token.cues & {"over", "under"}
                and not (token.stems and reading.key.topic.issuperset(token.stems))
            )
            words = [t for t in tokens if t.clause == token.clause] if is_direction else []
            if words and changes.is_of_the_key(
                words, reading.scope.statement_flags(passage, words, tokens[:index])
            ):
                named = [t for t in words if t.names] or [t for t in tokens[:index] if t.names][-1:]
                moves = [now - then for then, now in changes.of(named_in(named, reading.key)).values()]
                if moves:
                    is_true = any(move * (1 if "up" in token.cues else -1) > 0 for move in moves)
                    findings.add(
                        "prior",
                        is_true,
                        "direction",
                        "up" if moves[0] > 0 else "down" if moves[0] else "no change",
                        token,
                    )


def _check_figure(claim: Claim, changes: _Changes, findings: Findings) -> None:
    reading, quantity = changes.facts.reading, claim.token.quantity
    assert quantity
    is_change = claim.is_distance or bool(quantity.sign)
    is_start = bool(claim.last and (claim.last.text.endswith("from") or "versus" in claim.last.cues))
    options = []
    for column, (then, now) in changes.of(claim.names).items():
        if (
            column in owners(claim, reading)
            and fit(claim, column, reading.key) == 2
            and (is_change or is_start)
        ):
            options.append((in_unit_of(claim, column, reading), then if is_start else now - then))
        if is_change and then and quantity.dimension == "share" and (figure := as_ratio(claim)):
            options.append((figure, now / then - 1))
    if options:
        is_true = any(figure.fits([truth]) and quantity.sign * truth >= 0 for figure, truth in options)
        truth = options[-1][1]
        expected = f"{truth:+.2%}" if quantity.dimension in ("share", "points") else f"{truth:,.2f}"
        findings.add("prior", is_true, "the period before" if is_start else "change", expected, claim.token)
