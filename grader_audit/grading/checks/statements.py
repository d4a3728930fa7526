"""Checking what an answer says about its rows without a new figure: highest and lowest, ahead and behind, up and down."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from grader_audit.grading.checks.derived import FOREIGN
from grader_audit.grading.checks.facts import Series, key_series, named_in, selected
from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.order import is_ascending
from grader_audit.grading.checks.relevance import EXTREMES
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Key, RowKey
from grader_audit.grading.mentions.names import Name
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary.words import LESS_IS_BETTER, MORE_IS_BETTER

MAX_TOKENS = 120
_OTHER_MEASURES = stems("rate ratio percent")
_MORE_IS_BETTER, _LESS_IS_BETTER = stems(MORE_IS_BETTER), stems(LESS_IS_BETTER)
_RANK_VERBS = frozenset(("leads", "led", "leading", "leader", "tops", "topped", "top", "bottom", "on top", "in front", "trails"))


def check_statements(reading: Reading, findings: Findings) -> None:
    key = reading.key
    series = key_series(key)
    if not series or (len(key.rows) < 2 and len(series) < 2):
        return
    checker = _Checker(reading, findings, series)
    for passage in reading.document.passages:
        if len(passage.tokens) <= MAX_TOKENS and passage.cues & (EXTREMES | {"more", "less", "better", "worse", "up", "down"}):
            for index, token in enumerate(passage.tokens):
                if token.cues:
                    checker.examine(passage, index)


def polarity(series: Series, key: Key) -> int:
    """1 where more is better, -1 where less is, 0 where the words do not say."""
    assert series.column
    for words in (series.column.stems, key.topic):
        if words & _LESS_IS_BETTER:
            return 0 if words & _MORE_IS_BETTER else -1
        if words & _MORE_IS_BETTER:
            return 1
    return 0


def chronological(key: Key) -> list[RowKey]:
    """The rows in order of time, where one period names each."""
    names = key.period_names.get(key.key_columns[0], {}) if len(key.key_columns) == 1 and not key.case.ordered else {}
    return [(names[p].value,) for p in sorted(names, key=lambda p: (p.year or 0, p.first, p.day or 0)) if names[p].in_key]


class _Checker:
    def __init__(self, reading: Reading, findings: Findings, series: list[Series]) -> None:
        self.reading, self.key, self.findings, self.series = reading, reading.key, findings, series
        supporters = [claim for claim in reading.claims if claim.token in findings.status and claim.in_grid]
        self.own_words = frozenset().union(*(claim.novel for claim in supporters[:50]))

    def examine(self, passage: Passage, index: int) -> None:
        token = passage.tokens[index]
        if token.cues & EXTREMES and self.key.key_columns:
            self.extreme(passage, index)
        if token.cues & {"more", "less", "better", "worse"}:
            self.comparison(passage, index)
        if token.cues & {"up", "down"}:
            self.direction(passage, index)

    def is_about_the_key(self, passage: Passage, index: int, words: Sequence[Token], allowed: frozenset[str] = frozenset()) -> bool:
        scope = self.reading.scope
        flags = scope.statement_flags(passage, words, passage.tokens[:index]) - allowed
        is_denied = cues_of(words) & {"not", "none", "hedge", "rest", "retracted"} - self.key.cues
        is_denied = is_denied or stems_of(words) & _OTHER_MEASURES - self.key.topic
        return not (flags & FOREIGN or "statistic" in flags or is_denied or len(scope.novel(words) - self.own_words) > 2 * bool(allowed) or any(not n.in_key for t in words for n in t.names))

    def measured(self, words: Sequence[Token]) -> list[Series]:
        named = [s for s in self.series if s.column and s.column.distinct & stems_of(words)]
        return named if named and len(self.series) > 1 else self.series

    def subject(self, passage: Passage, index: int) -> list[Token]:
        """The names that the word at `index` is said of: before it in its clause, else after it."""
        tokens = passage.tokens
        clause = [i for i, token in enumerate(tokens) if token.clause == tokens[index].clause]
        before = [tokens[i] for i in clause if i < index and tokens[i].names]
        after = [tokens[i] for i in clause if i > index and tokens[i].names]
        if before or after:
            return before or after
        if clause[0] > 0 and tokens[clause[0]].text in ("and", "which", "but", ",", "(", "with") and index - clause[0] < 7:
            earlier = [token for token in tokens[: clause[0]] if token.names]
            return earlier if len(earlier) == 1 else []
        return []

    def extreme(self, passage: Passage, index: int) -> None:
        tokens, token, key = passage.tokens, passage.tokens[index], self.key
        words = [t for t in tokens if t.clause == token.clause]
        before = [t for t in tokens[max(0, index - 3) : index] if t.text != "-"]
        after = tokens[index + 1 : index + 4]
        subject = self.subject(passage, index)
        names = named_in(subject, key)
        is_step = bool(chronological(key) and cues_of(words) & {"up", "down"})
        if not names or any(len(group) > 1 for group in names.values()) or not self.is_about_the_key(passage, index, words, frozenset(["earlier"] * is_step)):
            return
        is_set = any(t.text in ("of", "among", "one", "two", "three", "at", "next", "other", "near", "from", "to") or t.kind == "quantity" for t in before[-2:])
        is_quantifier = after and (after[0].kind == "quantity" and not after[0].quantity.measure or (token.text == "most" and not (before and before[-1].text == "the")) or after[0].text in ("to", "-") or after[0].rank)  # type: ignore[union-attr]
        if self.biggest_step(token, words, names):
            return
        is_of_change = cues_of(words) & {"up", "down", "gap", "share"} - key.cues and not any(s.column and s.column.signed for s in self.series)
        is_pairwise = token.text in _RANK_VERBS and any(t.names or t.kind == "quantity" and token.text in ("tops", "topped") for t in after[:2])
        if is_set or is_quantifier or is_of_change or is_pairwise or cues_of(words) & {"ascending", "descending", "next"} or token.text in ("top", "bottom", "peak", "max", "maximum", "minimum") and any(t.stems for t in after[:1]) and not stems_of(after[:1]) & key.row_nouns:
            return
        place = before[-1].rank if before and before[-1].rank else 1
        measured = self.measured(words)
        if token.text in ("most", "fewest", "busiest", "quietest") and all(s.dimension for s in measured) and (not after or after[0].text.endswith("s") or "iest" in token.text):
            return
        if token.text in ("fastest", "quickest", "slowest", "longest", "shortest", "oldest") and not any(s.dimension == "time" for s in measured):
            return
        verdicts = [self.holds_place(series, names, token, place) for series in measured]
        name = subject[0]
        self.findings.add("derived", any(verdicts), f"the {token.text} row", "the key's" if any(verdicts) else "another row", name)

    def biggest_step(self, token: Token, words: list[Token], names: dict[str, list[Name]]) -> bool:
        """Checks "the largest increase" in a key that runs over time. False where that is not what is said."""
        rows, cues = chronological(self.key), cues_of(words)
        row = tuple(group[0].value for group in names.values())
        series = self.series[0]
        if len(self.series) > 1 or row not in rows[1:] or "high" not in token.cues or len(cues & {"up", "down"}) != 1:
            return False
        if series.column and not series.column.signed and all(row in series.values and series.values[row] for row in rows):
            side, values = 1 if "up" in cues else -1, series.values
            measures = (lambda a, b: (values[b] - values[a]) * side, lambda a, b: (values[b] / values[a] - 1) * side)
            is_true = any(max(pairwise(rows), key=lambda pair: measure(*pair))[1] == row for measure in measures)
            self.findings.add("derived", is_true, "the largest change", "it to agree with the rows", token)
        return True

    def holds_place(self, series: Series, names: dict[str, list[Name]], token: Token, place: int) -> bool:
        key = self.key
        sides = [1] if "high" in token.cues else [-1] if "low" in token.cues else [(1 if "best" in token.cues else -1) * polarity(series, key)]
        is_signed = any(value < 0 for value in series.values.values())
        if sides == [0] or token.text in _RANK_VERBS and (key.case.ordered or polarity(series, key) <= 0) or is_signed and "high" in token.cues or key.case.ordered and not token.cues & {"high", "low"}:
            sides = [1, -1]
        for own, others in self.fields(series, names):
            for side in sides:
                ahead = [value for value in others if value * side > own * side]
                if place - 1 in (len(ahead), len(set(ahead))) or (is_signed and side < 0 and abs(own) == min(map(abs, others))) or (is_signed and own < 0 and own == max(v for v in others if v < 0)):
                    return True
        return not selected(series, names, key)

    def fields(self, series: Series, names: dict[str, list[Name]]) -> Iterator[tuple[float, list[float]]]:
        """The subject's value beside those it may be being compared with."""
        key = self.key
        own = selected(series, names, key)
        for value in own:
            yield value, list(series.values.values())
        for position, column in enumerate(key.key_columns):
            if len(key.key_columns) > 1 and column in names:
                totals: dict[object, float] = {}
                groups: dict[object, list[float]] = {}
                for row, value in series.values.items():
                    totals[row[position]] = totals.get(row[position], 0) + value
                    groups.setdefault(row[:position] + row[position + 1 :], []).append(value)
                if names[column][0].value in totals:
                    yield totals[names[column][0].value], list(totals.values())
                for row, value in series.values.items():
                    if row[position] == names[column][0].value:
                        yield value, groups[row[:position] + row[position + 1 :]]

    def comparison(self, passage: Passage, index: int) -> None:
        tokens, token, key = passage.tokens, passage.tokens[index], self.key
        rest = tokens[index + 1 : index + 8]
        stop = next((i for i, t in enumerate(rest) if t.text in (",", ";", ".", "and", "but", "while", "with", "(", "at", ":") or t.kind == "quantity"), len(rest))
        object_ = rest[:stop]
        start = next((i for i in range(index - 1, -1, -1) if tokens[i].names and not tokens[i].depth), None)
        if len(self.series) == 2 and self.series[0].dimension == self.series[1].dimension:
            self.between_columns(passage, index, object_)
        if start is None or len(key.key_columns) != 1 or not object_:
            return
        target = next((t for t in object_ if t.names), None)
        between = [t for t in tokens[start : index + 1 + stop] if not t.depth]
        is_direct = target and (object_[0] is target or object_[0].text == "the" or any(t.text.endswith("than") for t in [token, *object_[: object_.index(target)]]))
        others = [t for t in tokens[:start] if t.names]
        if not target or not is_direct or token.text == "over" or any(t.text in ("and", "but", "while", "with", ";") for t in between[:-1]) or cues_of(passage.tokens) & {"total"} or not self.is_about_the_key(passage, index, between):
            return
        if any(t.quantity and t.quantity.dimension == "multiple" or t.quantity and t.quantity.vague for t in between) or cues_of(between) & {"up", "down"} - token.cues and not token.cues & {"up", "down"}:
            return
        verdicts = []
        for series in self.measured(between):
            better = int(not is_ascending(key) if key.case.ordered else polarity(series, key) > 0)
            side = 1 if "more" in token.cues else -1 if "less" in token.cues else (1 if "better" in token.cues else -1) * better
            theirs = selected(series, named_in([target], key), key)
            for subject in [tokens[start], *others]:
                own = selected(series, named_in([subject], key), key)
                verdicts.append(not own or not theirs or not side or (own[0] - theirs[0]) * side > 0 or min(own[0], theirs[0]) < 0)
        self.findings.add("derived", any(verdicts), "comparison", "it to agree with the rows", token, f'"{self.reading.document.text(tokens[start].start, target.end)[:120]}"')

    def between_columns(self, passage: Passage, index: int, object_: list[Token]) -> None:
        """ "August was under budget", where budget is the second of two columns."""
        token, key = passage.tokens[index], self.key
        named = [s for s in self.series if s.column and s.column.distinct & stems_of(object_[:3])]
        words = [t for t in passage.tokens if t.clause == token.clause]
        if len(named) != 1 or not token.cues & {"more", "less"} or not self.is_about_the_key(passage, index, words, frozenset(("benchmark",))):
            return
        if not (token.text in ("over", "under", "above", "below") or token.text.startswith(("exceed", "outn")) or any(t.text.endswith("than") for t in [token, *object_[:1]])):
            return
        base, other = named[0], next(s for s in self.series if s is not named[0])
        side = 1 if "more" in token.cues else -1
        names = named_in([t for t in words if t.names] or ([] if "every" in cues_of(words) else self.subject(passage, index)), key)
        gaps = [(a - b) * side for a, b in zip(selected(other, names, key), selected(base, names, key), strict=False)]
        is_every = "every" in cues_of(words) or any(t.text == "each" for t in words)
        if not gaps or (not names and key.key_columns and not is_every) or any(t.text in ("half", "end") for t in words):
            return
        is_true = all(gap > 0 for gap in gaps) if is_every else sum(gaps) > 0
        self.findings.add("derived", is_true, "comparison", "it to agree with the rows", token)

    def direction(self, passage: Passage, index: int) -> None:
        """Up or down, in a key that runs over time."""
        token, key = passage.tokens[index], self.key
        if len(key.key_columns) != 1 or not key.period_names or key.case.ordered or token.cues & {"more", "less", "better", "worse", "shortfall"} or key.topic.issuperset(token.stems) and token.stems:
            return
        words = [t for t in passage.tokens if t.clause == token.clause]
        words = words[next((i + 1 for i, t in enumerate(words[:3]) if t.text == ":" and not words[0].names), 0) :]
        if not self.is_about_the_key(passage, index, words) or any(s.column and s.column.signed for s in self.series):
            return
        side = 1 if "up" in token.cues else -1
        rows = chronological(key)
        named = [(name.value,) for t in words for name in t.names]
        text = " ".join(t.text for t in words)
        verdicts = []
        for series in self.measured(words):
            values = series.values
            steps = [(values[b] - values[a]) * side for a, b in pairwise(rows) if a in values and b in values]
            if not all(row in values for row in rows):
                return
            if len(named) == 2 and all(row in rows for row in named):
                first, last = sorted(named, key=rows.index)
                verdicts.append((values[last] - values[first]) * side > 0)
            elif not named and len(rows) == 2 and not cues_of(passage.tokens) & {"up", "down"} - token.cues:
                verdicts.append(steps[0] > 0)
            elif not any(t.names for t in passage.tokens) and any(f"{word} {noun}" in text for word in ("every", "each") for noun in ("month", "quarter", "year", "week", "day")) and not any(t.text in ("then", "after", "since", "until", "except", "but") for t in passage.tokens):
                verdicts.append(all(step > 0 for step in steps))
            elif len(named) == 1 and rows.index(named[0]) > 0 and sum(bool(t.names) for t in passage.tokens) == 1 and not any(t.text in ("from", "after", "since", "until", "through", "by", "before") for t in words if words[min(words.index(t) + 1, len(words) - 1)].names):
                verdicts.append(steps[rows.index(named[0]) - 1] > 0 or (values[named[0]] - values[rows[0]]) * side > 0 and "to" in text.split())
        if verdicts:
            self.findings.add("derived", any(verdicts), "direction", "it to agree with the rows", token)
