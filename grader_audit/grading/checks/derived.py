"""Checking figures worked out from the rows: totals, averages, differences, shares, multiples and the row count.

A figure fails only when its wording says what it is derived from and it is not that. One that some other
arithmetic on the answer's numbers explains is context.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations, pairwise
from statistics import fmean, median
from typing import NamedTuple

from grader_audit.grading.checks.facts import Series, key_series, names_about, selected, shown_series, sums
from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.relevance import counted_noun, noun_agreement, owners
from grader_audit.grading.checks.values import amounts, fit, signs, trailing_zeros
from grader_audit.grading.claims.claim import Claim, Flag
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import cues_of, stems_of
from grader_audit.grading.vocabulary.cues import Cue

FOREIGN: frozenset[Flag] = frozenset(
    ("other_period", "part_period", "earlier", "aside", "apart", "condition", "benchmark", "scanned", "offer", "operand", "descriptor", "year")
)
_COMPARING: frozenset[Cue] = frozenset(("gap", "more", "less", "better", "worse", "up", "down"))
_ROW_WORDS = stems("row result record entry item")
# Only so many figures are examined, so that a huge answer stays quick.
MAX_FIGURES = 300


class Derivation(NamedTuple):
    """What a figure says it is, the values that would make it true, and whether the wording is beyond doubt."""

    what: str
    truths: list[float]
    is_certain: bool


class Figure(NamedTuple):
    """The readings of a claim in base units, each with how far off it may be."""

    claim: Claim
    readings: list[tuple[float, float]]

    def fits(self, truths: Iterable[float]) -> bool:
        bound = self.claim.bound
        for truth in map(abs, truths):
            for size, slack in self.readings:
                if abs(truth - size) <= slack or (0 < (truth - size) * bound < max(size, truth) * 0.5):
                    return True
        return False

    def nearness(self, truths: Iterable[float]) -> float:
        return max((min(s, abs(t)) / max(s, abs(t)) for t in truths for s, _ in self.readings if s or t), default=0)


def check_derived(reading: Reading, findings: Findings) -> None:
    loose = [c for c in reading.claims if c.token.kind == "quantity" and c.token not in findings.status and not c.is_denied]
    if not loose or (not reading.key.key_columns and len(reading.key.columns) < 2):
        return
    checker = _Checker(reading, findings)
    outcomes = [(claim, *checker.examine(claim)) for claim in loose[:MAX_FIGURES]]
    peers: dict[object, list[bool]] = {}
    for claim, derivation, is_true in outcomes:
        if derivation and claim.names and (claim.in_grid or claim.passage.listing is not None):
            peers.setdefault(claim.series, []).append(is_true is True)
    for claim, derivation, is_true in outcomes:
        if not derivation or is_true is None:
            continue
        agreeing = peers.get(claim.series, []) if claim.names else []
        # A column that is true for most rows is meant that way for all; one that is true for none is something else.
        is_meant = sum(agreeing) * 2 > len(agreeing) if len(agreeing) > 2 or claim.in_grid and claim.names else derivation.is_certain
        if is_true or is_meant:
            findings.add("derived", is_true, derivation.what, _shown(derivation, claim), claim.token)


def _shown(derivation: Derivation, claim: Claim) -> str:
    quantity = claim.token.quantity
    assert quantity
    factor = float(quantity.measure.factor) if quantity.measure else 1.0
    nearest = min((abs(truth) / factor for truth in derivation.truths), key=lambda t: abs(t - float(quantity.size)))
    return f"{nearest:,.2f}".removesuffix(".00") + ("%" if factor == 0.01 and quantity.dimension == "share" else "")


class _Checker:
    def __init__(self, reading: Reading, findings: Findings) -> None:
        self.reading, self.key, self.findings = reading, reading.key, findings
        self.series = key_series(reading.key)
        self.shown = shown_series(reading)
        supporters = [claim for claim in reading.claims if claim.token in findings.status]
        self.result_series = {claim.series for claim in supporters}
        self.first_row = min((claim.token.start for claim in supporters), default=0)
        # The words that the answer itself uses for its result.
        self.own_words = frozenset().union(*(claim.novel for claim in supporters[:50] if claim.in_grid or claim is supporters[0]))
        self.is_partial = self.key.case.ordered or bool(self.key.cues & {"high", "low", "best", "worst"})

    def examine(self, claim: Claim) -> tuple[Derivation | None, bool | None]:
        """What the claim derives, and whether it is true; None where it is context."""
        failed = None
        for figure, derivation in self.derivations(claim):
            if figure.fits(derivation.truths):
                return derivation, None if claim.flags & FOREIGN - {"condition", "part_period"} else self.has_right_sign(claim, derivation)
            if not failed or (derivation.is_certain and not failed[1].is_certain):
                failed = figure, derivation
        if not failed or claim.flags & FOREIGN or failed[0].fits(self.other_arithmetic(claim, failed[1])):
            return failed and failed[1], None
        return failed[1], False

    def has_right_sign(self, claim: Claim, derivation: Derivation) -> bool:
        columns = [s.column for s in self.series if s.column and s.column.signed and s.column in owners(claim, self.reading)]
        if derivation.what != "total" or len(derivation.truths) != 1 or len(columns) != 1 or "total" not in claim.cues:
            return True
        return (1 if derivation.truths[0] >= 0 else -1) in signs(claim, columns[0], self.key) or not (claim.direction_is_close or claim.token.text[0] in "+-")

    def novel(self, claim: Claim) -> int:
        return len(claim.novel - self.own_words)

    def derivations(self, claim: Claim) -> Iterator[tuple[Figure, Derivation]]:
        quantity = claim.token.quantity
        assert quantity
        own = owners(claim, self.reading)
        if count := self.row_count(claim):
            yield Figure(claim, [(float(quantity.size), 0)]), count
        for series in self.series:
            column = series.column
            assert column
            if column in own and not quantity.vague:
                figure = self.figure(claim, series)
                for derive in (self.total, self.average, self.difference):
                    if derivation := derive(figure, series):
                        is_alike = fit(claim, column, self.key) == 2 and noun_agreement(claim, column, self.key) >= 0
                        yield figure, derivation._replace(is_certain=derivation.is_certain and (is_alike or claim.series in self.result_series))
        measure = quantity.measure or (claim.frame.measure if claim.frame_is_own else None)
        if measure and measure.dimension in ("share", "multiple"):
            figure = Figure(claim, [(float(quantity.size * measure.factor), _slack(claim, float(quantity.size), float(quantity.step), False) * float(measure.factor))])
            if derivation := self.ratio(figure, measure.dimension == "multiple"):
                yield figure, derivation

    def figure(self, claim: Claim, series: Series) -> Figure:
        column = series.column
        assert column
        factor = float(column.measure.factor) if column.measure else 1.0
        is_exact = column.unit == "count" and "average" not in claim.cues and "rate" not in claim.cues
        readings = [(float(size), _slack(claim, float(size), float(step), is_exact)) for size, step, _ in amounts(claim, column, self.reading)]
        return Figure(claim, [(size * factor, slack * factor) for size, slack in readings])

    def alike(self, series: Series) -> list[Series]:
        return [other for other in self.series if other.dimension == series.dimension]

    def row_count(self, claim: Claim) -> Derivation | None:
        quantity, key = claim.token.quantity, self.key
        assert quantity
        if not key.key_columns or quantity.sign or quantity.step != 1 or quantity.vague or claim.in_grid or claim.names:
            return None
        noun = stems_of(counted_noun(claim)) | (stems(claim.token.text.split()[-1]) if quantity.measure and " " in claim.token.text else set())
        is_rows = noun & (key.row_nouns | _ROW_WORDS) or (noun & key.topic and not noun & {s for c in key.columns for s in c.stems} and (not key.columns or noun & key.listed))
        if not is_rows or (quantity.measure and not noun & key.row_nouns):
            return None
        truths = [len(key.rows), *(len({row[i] for row in key.rows}) for i in range(len(key.key_columns)))]
        before = claim.lead[-1].text if claim.lead else ""
        cues = cues_of(claim.passage.tokens if not claim.passage.is_heading else claim.lead + claim.tail) - key.cues
        is_whole = before in ("all", "these", "across all") or (claim.token.start < self.first_row and not claim.lead[-1:] or claim.token.start < self.first_row and not any(t.quantity and t.quantity.vague for t in claim.passage.tokens)) or bool(noun & _ROW_WORDS) or "total" in claim.cues
        is_subset = cues & {"better", "worse", "only", "over", "under", "up", "down", "not", "none", "rest", "each", "shortfall"} or (before in ("the", "of", "our", "your", "all", "across all", "across") and (self.is_partial or key.case.other_names or not key.columns) and quantity.size > len(key.rows)) or claim.tail[:1] and claim.tail[0].text == "of"
        is_count_column = any(noun & c.stems for c in key.columns)
        return Derivation("number of rows", [float(t) for t in truths], bool(is_whole and not is_subset and not is_count_column and not self.novel(claim) and not claim.flags - {"bracket"} and not (claim.cues & {"high", "low"} - key.cues)))

    def total(self, figure: Figure, series: Series) -> Derivation | None:
        claim, key, column = figure.claim, self.key, series.column
        assert column
        is_stated = "total" in claim.cues or (claim.series in self.result_series and "every" in claim.cues) or _is_across_all(claim)
        if not column.additive or (claim.cues - key.cues) & {"average", "median", "rate", "running"} or "bound" in claim.flags and not is_stated:
            return None
        names = claim.names
        is_group = any(len(group) > 1 for group in names.values()) or 0 < len(names) < len(key.key_columns)
        across = sum(sum(selected(other, names, key)) for other in self.alike(series))
        truths = [sum(selected(series, names, key)), *([across] if len(self.alike(series)) > 1 else [])]
        if not key.key_columns or (names and not is_group):
            truths = truths[1:]
            if is_stated and names and not claim.in_grid:
                truths.append(series.total)
        if not truths:
            return None
        is_row = claim.series in self.result_series and (claim.in_grid or claim.passage.listing is not None) and not names
        is_these = any(t.text in _THESE for t in claim.lead + claim.tail)
        is_wider = self.is_partial and not is_these and not is_group and figure.readings[0][0] > abs(truths[0])
        is_plain = self.novel(claim) <= is_stated * (figure.nearness(truths) > 0.8) and not claim.flags - {"bracket", "base", "change"} and not (claim.cues - key.cues) & {"high", "low", "rest", "each", "more", "less", "next", *["gap"] * (not column.signed)}
        if is_row and is_stated:
            is_certain = is_plain and not (is_wider and figure.nearness(truths) < 0.75)
        elif is_stated:
            is_certain = is_plain and figure.nearness(truths) > 0.55 and not (is_wider and figure.nearness(truths) < 0.85) and (column.signed or "change" not in claim.flags)
        else:
            is_certain = is_plain and not claim.flags and not claim.in_grid and figure.nearness(truths) > 0.75 and bool(claim.stems & key.topic or is_group) and not is_wider and bool(key.key_columns) and not claim.cues & _COMPARING
        return Derivation("total", truths, is_certain)

    def average(self, figure: Figure, series: Series) -> Derivation | None:
        claim, key, column = figure.claim, self.key, series.column
        assert column
        is_overall = not column.additive and "total" in claim.cues
        if not (claim.cues & {"average", "median", "rate"} or is_overall) or len(values := selected(series, claim.names, key)) < 2:
            return None
        truths = [median(values)] if "median" in claim.cues - key.cues else [fmean(values)]
        per = next((i for i, t in enumerate(claim.tail) if "rate" in t.cues), None)
        is_per_row = per is None or bool(stems_of(claim.tail[per : per + 2]) & key.row_nouns)
        is_plain = not self.novel(claim) and not claim.flags - {"statistic", "bracket"} and is_per_row and not claim.cues & _COMPARING
        # Rates and averages combine by weights that the key does not have.
        is_simple = column.additive or any(t.text in ("simple", "unweighted") for t in claim.passage.tokens)
        is_inside = any(min(values) <= size <= max(values) for size, _ in figure.readings)
        is_other = stems_of(claim.lead + claim.tail) & (key.counted | {s for c in key.columns if c is not column for s in c.stems}) and per is None and column.unit != "count"
        return Derivation("average", truths, is_plain and is_simple and not is_other and is_inside and figure.nearness(truths) > 0.7 and not claim.names and (not self.is_partial or any(t.text in _THESE for t in claim.lead + claim.tail)))

    def difference(self, figure: Figure, series: Series) -> Derivation | None:
        claim, key, column = figure.claim, self.key, series.column
        assert column
        before = [t.text for t in claim.lead if not t.cues & {"about", "only"} and t.text not in ("just", "a")][-1:]
        if not (claim.cues & _COMPARING or before == ["by"] or claim.in_grid and claim.token.text[0] in "+-("):
            return None
        names = claim.names if claim.in_grid else _merged(names_about(claim.passage, key), claim.names)
        values = [value for other in self.alike(series) for value in self.each(other, names)]
        ranked = sorted(series.values.values())
        truths = [a - b for a, b in combinations(values, 2)]
        is_pair = len(values) > 1 and len(values) <= 4
        if len(values) < 2 or claim.in_grid:
            in_order = list(series.values.values())
            neighbours = [*pairwise(ranked), *pairwise(in_order), (ranked[0], ranked[-1]), (in_order[0], in_order[-1])]
            truths += [a - b for a, b in neighbours if not values or values[0] in (a, b)]
            is_pair = len(ranked) == 2 or bool(cues_of(claim.passage.tokens) & {"next", "high", "low", "best", "worst"} and claim.cues & {"gap", "better", "worse"})
        if not truths:
            return None
        is_explicit = bool(claim.cues & {"gap", "more", "less", "better", "worse"} or before == ["by"] or claim.direction_is_close and key.period_names)
        is_own_change = column.signed and not claim.cues & {"better", "worse", "more", "less"} and not stems_of(claim.lead) & stems("gap difference spread")
        is_certain = is_pair and is_explicit and not any(t.text in ("end", "half", "before") for t in claim.lead + claim.tail) and self.novel(claim) < 2 and not claim.flags - {"change", "bracket"} and not is_own_change and not self.names_outsider(claim)
        return Derivation("difference", truths, is_certain and figure.nearness(truths) > 0.25 and self.is_distance(claim))

    def is_distance(self, claim: Claim) -> bool:
        """ "5 more", "by 5", "a gap of 5"; not the 5 of "ahead of B at 5"."""
        if cues_of(claim.tail[:4]) & _COMPARING:
            return True
        words = [t for t in claim.lead if not t.cues & {"about", "only"} and t.text not in ("just", "a")]
        return bool(words) and (words[-1].text == "by" or bool(words[-1].cues & {"up", "down", "gap"}) or ("gap" in cues_of(words) or any(t.text == "lead" for t in words)) and words[-1].text in ("of", "is", "was", ":", "="))

    def names_outsider(self, claim: Claim) -> bool:
        return any(not name.in_key for token in claim.passage.tokens[:200] for name in token.names)

    def each(self, series: Series, names: dict) -> list[float]:  # type: ignore[type-arg]
        if not self.key.key_columns:
            return list(series.values.values())
        if len(self.key.key_columns) == 1:
            return selected(series, names, self.key) if names else [series.total] * (len(self.alike(series)) > 1)
        return list(dict.fromkeys([*selected(series, names, self.key)[:6], *sums(series, names, self.key)])) if names else []

    def ratio(self, figure: Figure, is_multiple: bool) -> Derivation | None:
        claim, key = figure.claim, self.key
        quantity = claim.token.quantity
        assert quantity
        names = claim.names if claim.in_grid else _merged(names_about(claim.passage, key), claim.names)
        is_change = not is_multiple and not (claim.tail and claim.tail[0].text == "of") and (claim.direction_is_close or bool(cues_of(claim.tail[:2]) & _COMPARING) or bool(quantity.sign) or "gap" in claim.cues)
        columns = [s for s in self.series if s.column and s.column.distinct & claim.stems] if len(self.series) > 1 else []
        truths: list[float] = []
        is_pair = False
        for series in self.series:
            assert series.column
            values = [value for other in self.alike(series) for value in self.each(other, names)]
            if is_multiple or is_change:
                pairs = list(combinations(values, 2))
                is_pair = is_pair or 0 < len(pairs) <= 6
                if len(values) < 2 or claim.in_grid:
                    in_order, ranked = list(series.values.values()), sorted(series.values.values())
                    neighbours = [*pairwise(in_order), *pairwise(ranked), (ranked[0], ranked[-1]), (in_order[0], in_order[-1])]
                    pairs += [(a, b) for a, b in neighbours if not values or values[0] in (a, b)]
                    is_pair = is_pair or len(ranked) == 2
                truths += [x / y - is_change for a, b in pairs for x, y in ((a, b), (b, a)) if y]
            elif series.column.additive and (not columns or series in columns or (len(self.alike(series)) > 1 and claim.in_grid)):
                truths += self.shares(series, claim, names)
        if not truths:
            return None
        is_plain = self.novel(claim) < 1 + (not is_change) + is_multiple and not claim.flags - {"change", "bracket", "bound", "base"} and not self.names_outsider(claim)
        if is_multiple or is_change:
            is_certain = is_plain and is_pair and figure.nearness(truths) > 0.3 and not (is_change and any(s.dimension == "share" for s in self.series))
            return Derivation("multiple" if is_multiple else "change", truths, is_certain)
        is_share = "share" in claim.cues or bool(claim.tail and claim.tail[0].text == "of")
        has_subject = bool(claim.names) or not key.key_columns or bool(claim.cues & {"high", "low"} and not names)
        is_of_these = not self.is_partial or any(t.text in _THESE for t in claim.tail) or figure.readings[0][0] > max(truths)
        return Derivation("share", truths, is_plain and is_share and has_subject and is_of_these and not self.novel_base(claim) and not cues_of(claim.tail) & {"up", "down", "gap"} and not any(s.column and s.column.mixed for s in self.series) and figure.nearness(truths) > 0.4)

    def end_sums(self, series: Series, claim: Claim) -> list[float]:
        """What "the top three" or "the other two" can add up to."""
        counts = [int(t.quantity.size) for t in claim.lead + claim.tail if t.kind == "quantity" and t.quantity and not t.quantity.measure]
        if counts:
            values = list(series.values.values())
            orders = (values, sorted(values), values[::-1], sorted(values, reverse=True))
            subsets = combinations(values, counts[0]) if len(values) < 9 and not claim.cues & {"high", "low"} else ()
            return [*(sum(order[: counts[0]]) for order in orders), *map(sum, subsets)]
        return series.ends() if claim.cues & {"high", "low", "rest"} else []

    def novel_base(self, claim: Claim) -> bool:
        return bool(self.reading.scope.novel(claim.tail) - self.own_words)

    def shares(self, series: Series, claim: Claim, names: dict) -> list[float]:  # type: ignore[type-arg]
        key = self.key
        alike = self.alike(series)
        parts = [sum(selected(series, claim.names, key))] if claim.names or not key.key_columns else self.end_sums(series, claim) if not names else []
        if not claim.in_grid:
            parts += sums(series, names, key)
        wholes = [series.total, sum(other.total for other in alike)]
        if len(key.key_columns) > 1:
            wholes += [sum(selected(series, {column: group}, key)) for column, group in names.items()]
        if "every" not in cues_of(claim.tail):
            wholes += [sum(selected(other, claim.names, key)) for other in alike if other is not series]
        wholes += [sum(sum(selected(other, claim.names, key)) for other in alike)] * (len(alike) > 1)
        if cues_of(claim.tail) & {"total"} or not any(t.names for t in claim.tail):
            return [part / whole for part in parts for whole in wholes if whole and part != whole or part and part == series.total == whole and not claim.names]
        return [part / whole for part in parts for whole in [*wholes, *parts] if whole]

    def other_arithmetic(self, claim: Claim, derivation: Derivation) -> Iterator[float]:
        """Values that the figure could rightly be, other than what its wording first suggests."""
        key = self.key
        names = claim.names if claim.in_grid else _merged(names_about(claim.passage, key), claim.names)
        near = [_base_size(other) for other in self.reading.claims if other is not claim and other.token.kind == "quantity" and other.passage in (claim.passage, claim.passage.previous)][:8]
        is_ratio = derivation.what in ("share", "change", "multiple")
        for series in (*self.series, *self.shown):
            own = self.each(series, names) if series.column else selected(series, names, key) if names else []
            if derivation.what == "total" or derivation.what == "average":
                yield from (series.total, series.total / len(series.values), *sums(series, names, key), *own)
                yield from (series.total - sum(own[:count]) for count in (1, len(own)) if "rest" in claim.passage.cues)
                yield from self.end_sums(series, claim)
                yield from (sum(v for v in series.values.values() if v * sign > 0) for sign in (1, -1))
            elif derivation.what == "difference":
                yield from (a - b for a, b in combinations([*own, *near], 2))
                yield from (2 * value - sum(own) for value in own)
                yield from (2 * value - series.total for value in own)
                yield from (value - series.total / len(series.values) for value in own)
                yield from (a - b for other in self.series for a in own[:2] for b in (selected(other, names, key)[:2] if other is not series and names else ()))
            elif is_ratio:
                parts = [*own, sum(own)] if own else []
                wholes = [*near, *([series.total] if derivation.what == "share" else [])]
                is_change = derivation.what == "change"
                yield from (part / whole - is_change for part in parts for whole in wholes if whole)
                if series.column is None or derivation.what != "share":
                    yield from (a / b - is_change for a in own for b in (*own, sum(own) - a, series.total - a) if b and a != b and (key.key_columns or not series.column))
                    yield from own if series.dimension == "share" else ()
                    yield from (a / b - is_change for other in self.series for a in selected(other, names, key)[:2] for b in own[:2] if b and names and other is not series)
                if derivation.what == "share":
                    yield from (1 - part / series.total for part in parts[-1:] if series.total and (claim.cues & {"rest", "not"} or "non" in claim.stems))
        if is_ratio:
            yield from (a / b - (derivation.what == "change") for a in near for b in near if b and a != b)


_THESE = frozenset(("these", "those", "they", "them", "their", "together", "combined", "between them", "three", "four", "five", "top", "that", "collectively", "listed", "above"))


def _is_across_all(claim: Claim) -> bool:
    tokens = claim.passage.tokens[:80]
    return not claim.names and any(token.text == "across all" or token.text == "across" and "every" in claim.passage.cues for token in tokens)


def _merged(names: dict, more: dict) -> dict:  # type: ignore[type-arg]
    return {column: list(dict.fromkeys([*names.get(column, ()), *more.get(column, ())])) for column in names | more}


def _base_size(claim: Claim) -> float:
    quantity = claim.token.quantity
    assert quantity
    return float(quantity.size * (quantity.measure.factor if quantity.measure else 1))


def _slack(claim: Claim, size: float, step: float, is_exact: bool) -> float:
    """How far a derived figure may be off: a last place, since it may be worked out from rounded rows."""
    quantity = claim.token.quantity
    assert quantity
    if quantity.vague:
        return size * (0.02 if claim.bound else 0.15)
    if claim.approximate:
        return max(step * 10 ** trailing_zeros(quantity) * 0.75, size * 0.02)
    if is_exact and not quantity.scaled:
        return 1e-9
    if claim.bound:
        return step * 0.1
    return step * (1.0 if quantity.digits > 2 else 0.5) * (10 ** trailing_zeros(quantity) / 2 if trailing_zeros(quantity) > 1 and step >= 1 else 1)
