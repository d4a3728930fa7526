"""Checking stated changes, and their direction, against the rows of the period before."""

from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.relevance import owners
from grader_audit.grading.checks.values import fits_plainly
from grader_audit.grading.checks.wording import DIRECTIONS, clause_of, quantity_of
from grader_audit.grading.claims.claim import Claim, Flag
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.derived.facts import MAX_TOKENS, Facts, Names, named_in, own_words_of
from grader_audit.grading.derived.figure import as_ratio, in_unit_of, loose_figures
from grader_audit.grading.derived.series import series_of
from grader_audit.grading.derived.statement import is_asked
from grader_audit.grading.key import Column
from grader_audit.grading.mentions.tokens import Token, cues_of
from grader_audit.grading.vocabulary import deriving

_SET_ASIDE: frozenset[Flag] = frozenset(("aside", "condition", "benchmark", "offer", "apart"))
Moves = dict[Column, tuple[float, float]]


class _Changes:
    def __init__(self, reading: Reading, findings: Findings) -> None:
        self.facts = Facts(reading, findings)
        self.before = {series.column: series for series in series_of(reading.key, reading.key.case.prior)}
        self.asks_of_a_year = any(
            token.period and token.period.length == 12 for token in reading.key.question
        )
        self.moves: dict[object, Moves] = {}

    def of(self, names: Names) -> Moves:
        """For each column, what the names stood at before and stand at now."""
        rows = tuple((column, *group) for column, group in names.items())
        if rows not in self.moves:
            self.moves[rows] = self._of(names)
        return self.moves[rows]

    def _of(self, names: Names) -> Moves:
        found = {}
        for series in self.facts.series:
            before = self.before.get(series.column)
            then, now = (self.facts.selected(s, names) if s else [] for s in (before, series))
            if series.column and then and now and (series.is_additive or len(now) == 1):
                found[series.column] = (sum(then), sum(now))
        return found

    def is_of_the_key(self, words: list[Token], flags: set[Flag]) -> bool:
        is_yearly = any(t.text == "yoy" or t.text.startswith(deriving.YEAR_ON_YEAR) for t in words)
        if flags & _SET_ASIDE or (is_yearly and not self.asks_of_a_year):
            return False
        return not self.facts.other_things(words) and not cues_of(words) & {"not", "hedge"}


def check_prior(reading: Reading, findings: Findings) -> None:
    changes = _Changes(reading, findings)
    for claim in loose_figures(reading, findings):
        if changes.is_of_the_key(own_words_of(claim), claim.flags):
            _check_figure(claim, changes, findings)
    for passage in reading.document.passages:
        for index, token in enumerate(passage.tokens[:MAX_TOKENS]):
            is_direction = token.cues & DIRECTIONS and not token.cues & {"over", "under"}
            if is_direction and not is_asked(token, reading.key):
                _check_direction(index, passage, changes, findings)


def _check_direction(index: int, passage: Passage, changes: _Changes, findings: Findings) -> None:
    reading, token, earlier = changes.facts.reading, passage.tokens[index], passage.tokens[:index]
    words = clause_of(token, passage.tokens[:MAX_TOKENS])
    if not changes.is_of_the_key(words, reading.scope.statement_flags(passage, words, earlier)):
        return
    named = [t for t in words if t.names] or [t for t in earlier if t.names][-1:]
    if moves := [now - then for then, now in changes.of(named_in(named, reading.key)).values()]:
        is_true = any(move > 0 if "up" in token.cues else move < 0 for move in moves)
        findings.add(
            "prior",
            is_true,
            "direction",
            "up" if moves[0] > 0 else "down" if moves[0] else "no change",
            token,
        )


def _check_figure(claim: Claim, changes: _Changes, findings: Findings) -> None:
    reading, quantity = changes.facts.reading, quantity_of(claim)
    is_change = claim.is_distance or bool(quantity.sign)
    is_start = bool(claim.last and (claim.last.text.endswith("from") or "versus" in claim.last.cues))
    options = []
    for column, (then, now) in changes.of(claim.names).items():
        if (
            (is_change or is_start)
            and column in owners(claim, reading)
            and fits_plainly(claim, column, reading.key)
        ):
            options.append((in_unit_of(claim, column, reading), then if is_start else now - then))
        if is_change and then and quantity.dimension == "share" and (figure := as_ratio(claim)):
            options.append((figure, now / then - 1))
    if options:
        is_true = any(figure.fits([truth]) and quantity.sign * truth >= 0 for figure, truth in options)
        truth = options[-1][1]
        expected = f"{truth:+.2%}" if quantity.dimension in ("share", "points") else f"{truth:,.2f}"
        findings.add("prior", is_true, "the period before" if is_start else "change", expected, claim.token)
