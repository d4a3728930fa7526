"""Finding rows that a table answer adds: names from the data that are not in the key, and made-up ones."""

from collections import Counter, defaultdict
from decimal import Decimal
from functools import cache, cached_property
from itertools import combinations, islice

from grader_audit.grading.checks.cell_claims import MAX_ROWS, Cells, rows_of
from grader_audit.grading.checks.cell_rivals import DERIVING
from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.named import around, is_capitalised, is_proper, is_unknown
from grader_audit.grading.checks.relevance import doubts, noun_agreement, owners
from grader_audit.grading.checks.told_rows import Run, is_a_near_miss
from grader_audit.grading.checks.unknown_names import unpaired_name
from grader_audit.grading.checks.values import agreement, fits_plainly
from grader_audit.grading.checks.worded_rows import added_entry
from grader_audit.grading.checks.wording import (
    clause_of,
    dimension_of,
    has_name,
    index_at,
    is_listed,
    is_vague,
    says,
    says_word,
)
from grader_audit.grading.claims.claim import Claim, Flag
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of, text_at
from grader_audit.grading.vocabulary import checking
from grader_audit.grading.vocabulary.grammar import PERIOD_NOUNS
from grader_audit.grading.vocabulary.statements import COPULAS, OF_A_ROW, PRONOUNS

_SUMMARY = DERIVING | {"total", "average", "median", "every", "rate"}
# The most words in the label of a listed row; in prose, the most in a name and the most beside it.
_LONGEST_LABEL, _LONGEST_NAME, _MOST_OTHER_WORDS = 7, 4, 3
# How many rows of a run are looked at to see how it is worded.
_RUN = 12
# Subtotals are looked for in a key of up to this many rows, and among figures of this many digits.
_SUBTOTAL_ROWS, _TELLING_DIGITS = 8, 4
# Among this few sums, one digit less will do.
_FEW_SUMS = 12


def check_extra_rows(reading: Reading, findings: Findings, cells: Cells) -> None:
    supported, result = set(cells.supporters), _Result(reading, cells)
    earliest = min((claim.revision for claim in cells.placed.values()), default=0)
    for claim in reading.claims:
        if claim in supported or claim.is_denied or claim.revision < earliest or _is_no_cell(claim):
            continue
        for column in owners(claim, reading):
            if extra := result.added_name(claim, column):
                findings.extra("rows", extra)
                break
    for passage in result.per_passage if findings.passed else ():
        if extra := unpaired_name(passage, reading):
            findings.extra("rows", extra)
    if findings.passed and (
        extra := Run(reading, cells, result.is_a_sum).added_name() or added_entry(reading, cells)
    ):
        findings.extra("rows", extra)


class _Result:
    """How and where the answer gives the key's rows, which one more row would resemble."""

    def __init__(self, reading: Reading, cells: Cells) -> None:
        self.reading, self.key, self.cells = reading, reading.key, cells
        self.models = {claim.series: claim for claim in reversed(cells.supporters)}
        self.novel_in = cache(lambda passage: reading.scope.novel(passage.tokens))
        self.per_passage = Counter(claim.passage for claim in cells.supporters)
        self.end = max((claim.token.start for claim in cells.placed.values()), default=-1)
        self.in_block: dict[int, list[Claim]] = defaultdict(list)
        for claim in cells.supporters:
            self.in_block[id(claim.passage.block)].append(claim)
        self.passages: dict[int, set[Passage]] = defaultdict(set)
        for claim in cells.placed.values():
            self.passages[id(claim.passage.block)].add(claim.passage)

    @cached_property
    def sums(self) -> dict[Column, list[Decimal]]:
        """The total, and of a short key the sums that a subtotal can be."""
        sums = {}
        for column in self.key.columns:
            values = [
                value for row in self.key.rows.values() if isinstance(value := row[column.name], Decimal)
            ]
            sizes = range(2, len(values)) if column.additive and len(values) <= _SUBTOTAL_ROWS else ()
            parts = (chosen for size in sizes for chosen in combinations(values, size))
            sums[column] = [sum(chosen, Decimal(0)) for chosen in (values, *parts)] if len(values) > 1 else []
        return sums

    def is_a_sum(self, claim: Claim, column: Column) -> bool:
        return any(agreement(claim, column, value, self.reading) == "match" for value in self.sums[column])

    def added_name(self, claim: Claim, column: Column) -> Token | None:
        model = self.models.get(claim.series) if self.cells.is_result(claim, column) else None
        if model and is_listed(claim) and not claim.names and (title := self._titled(claim)):
            return title
        if _own_doubts(claim, column, model):
            return None
        rows = rows_of(claim.names, self.key)
        if rows and not any(row in self.key.rows for row in rows):
            return (claim.name_token or claim.token) if self._adds_known_name(claim, column, model) else None
        return self._stranger(
            claim, column, model, is_entry=model is not None and is_listed(claim) and not rows
        )

    def _titled(self, claim: Claim) -> Token | None:
        """An entry labelled in capitals throughout is a name, whatever its words mean: "Gold Plan Plus"."""
        words = [token for token in _label(claim, is_entry=True) if token.kind == "word"]
        is_name = len(words) > 1 and all(is_capitalised(token, self.reading) for token in words)
        is_summary = cues_of(words[:1] + words[-1:]) & (
            _SUMMARY - {"share"} | {"earlier", "to_date", "benchmark"}
        )
        unknown = [token for token in words if is_unknown(token, self.reading)]
        is_first_figure = self.reading.in_passage(claim.passage)[:1] == [claim] and not claim.in_grid
        return (
            unknown[0]
            if is_name and unknown and is_first_figure and not is_summary and claim.token.start < self.end
            else None
        )

    def _adds_known_name(self, claim: Claim, column: Column, model: Claim | None) -> bool:
        key, scope = self.key, self.reading.scope
        words = claim.lead + claim.tail + _said_after_name(claim)
        cues = cues_of(words) - key.cues
        if (
            "not" in cues
            or says_word(words, "until")
            or scope.unasked(words) - (model.flags if model else set())
        ):
            return False
        if self._is_said_to_miss(claim, column):
            return False
        if model and is_listed(claim):
            return "next" not in cues
        is_beyond = any((token.rank or 0) > len(key.rows) for token in words) or says_word(words, "next")
        stands_alone = not self.per_passage[claim.passage] and claim.rank is None
        if is_beyond or (stands_alone and is_a_near_miss(claim, column, self.reading)) or cues & _SUMMARY:
            return False
        if model:
            return len(claim.novel) < 2 and not (cues & {"better", "worse"}) - cues_of(model.lead)
        if claim.in_grid or cues & {"better", "worse", "next", "under", "only"}:
            return False
        is_alike = fits_plainly(claim, column, key) and noun_agreement(claim, column, key) >= 0
        return is_alike and not self.novel_in(claim.passage)

    def _is_said_to_miss(self, claim: Claim, column: Column) -> bool:
        """Its figure is on the wrong side of the cut, and it is marked so: "just under", or "No"."""
        line = claim.lead + claim.tail
        for grid in self.reading.document.grids[:_RUN] if claim.in_grid else ():
            row = next((cells for cells in grid.rows[:MAX_ROWS] if claim.passage in cells), [])
            line = [*line, *(token for cell in row for token in cell.tokens)]
        own = [token for token in line if token.start >= claim.line or not claim.in_grid]
        is_marked = (cues_of(own) - self.key.cues) & {"no", "under", "over", "shortfall"}
        return bool(is_marked) and is_a_near_miss(claim, column, self.reading)

    def _stranger(self, claim: Claim, column: Column, model: Claim | None, is_entry: bool) -> Token | None:
        """The unknown name that a figure is given for, where the other figures have the key's names."""
        reading, label = self.reading, _label(claim, is_entry)
        known = model.stems if model else frozenset()
        new = [token for token in label if not known.issuperset(token.stems)]
        unknown = [t for t in new if not t.names and (is_unknown(t, reading) or is_proper(t, reading))]
        if (
            not unknown
            or (not is_entry and says(label, OF_A_ROW - PRONOUNS))
            or (is_entry and self._is_a_remark(claim))
            or self._is_summary(claim, column, label, unknown, model)
        ):
            return None
        if is_entry:
            is_short = sum(bool(token.stems) for token in label) <= _LONGEST_LABEL
            return unknown[0] if is_short and not self._is_a_footer(claim, label) else None
        is_among_rows = self.per_passage[claim.passage] > 1
        # "Flooding caused 20" has its capital from where it stands.
        if unknown[0] is claim.passage.tokens[0] and unknown[0].text.endswith("ing"):
            return None
        if not claim.in_grid and not has_name(label) and self._is_worded_as_a_row(claim, unknown):
            return unknown[0]
        if claim.in_grid or has_name(label) or not (is_among_rows or fits_plainly(claim, column, self.key)):
            return None
        if len(unknown) > _LONGEST_NAME or len(new) - len(unknown) > _MOST_OTHER_WORDS:
            return None
        is_name = all(is_proper(token, reading) for token in unknown)
        if is_among_rows and not claim.token.depth and (is_name or _is_parallel(claim, label, unknown)):
            return unknown[0]
        return unknown[0] if is_name and self._is_next_sentence(claim, unknown) else None

    def _is_a_footer(self, claim: Claim, label: list[Token]) -> bool:
        """Under rows that are named in capitals, a label in lower case is no name: "Days covered: 30"."""
        names = (str(row[0]) for row in islice(self.key.rows, _RUN))
        is_lower = any(token.stems and not is_capitalised(token, self.reading) for token in label[1:2])
        is_under = self.end < claim.token.start and claim.rank is None and not claim.in_grid
        # Nor is a line a row if it is a sentence, or has fewer figures than a row has.
        is_short = len(self.reading.in_passage(claim.passage)) < min(self.per_passage.values(), default=0)
        is_a_name = not (is_lower and says_word(label[2:4], ":") and all(map(_is_titled, names)))
        return is_under and (is_short or says(claim.tail, COPULAS) or not is_a_name)

    def _is_a_remark(self, claim: Claim) -> bool:
        """A line that is a whole sentence about the one above is no entry."""
        return not claim.in_grid and bool(claim.passage.tokens[0].cues & {"pronoun", "these"})

    def _is_summary(
        self, claim: Claim, column: Column, label: list[Token], unknown: list[Token], model: Claim | None
    ) -> bool:
        """Whether it is worded as a total, or is the total under a label of the answer's own."""
        cues = cues_of(label) - self.key.cues - (model.cues if model else set())
        is_the_span = len(label) == 1 and bool(self.key.period_names) and says(label, PERIOD_NOUNS.values())
        if cues & _SUMMARY or "total" in cues_of(label[:2]) or is_the_span:
            return True
        may_be_sum = self.end < claim.token.start or not self.reading.scope.novel(unknown)
        quantity = claim.token.quantity
        # A short figure equals the sum of some rows by chance, unless its label is no name.
        digits = _TELLING_DIGITS - (len(self.sums[column]) <= _FEW_SUMS)
        is_telling = quantity and (quantity.digits >= digits or not self.reading.scope.novel(unknown))
        sums = self.sums[column][: None if is_telling else may_be_sum]
        return any(agreement(claim, column, value, self.reading) == "match" for value in sums)

    def _is_worded_as_a_row(self, claim: Claim, unknown: list[Token]) -> bool:
        """Whether it stands in a run of clauses or sentences that each give a row and say nothing else."""
        block, before = claim.passage.block, claim.passage.previous
        run = self.in_block[id(block)]
        if len(run) < 2 or len(unknown) > 2 or len(claim.novel) > 2 or claim.flags != run[0].flags:
            return False
        if any(token.text.endswith("s") and not is_proper(token, self.reading) for token in unknown):
            return False
        if any(other.novel or dimension_of(other.token) != dimension_of(claim.token) for other in run[:_RUN]):
            return False
        if self.per_passage[claim.passage]:
            return self.per_passage[claim.passage] > 1 and claim.token.depth == run[0].token.depth
        is_adjacent = before is None or bool(self.per_passage[before])
        is_alike = len(self.reading.in_passage(claim.passage)) == self.per_passage[run[0].passage]
        is_run = run[0].passage is not run[-1].passage and unknown[-1].start < claim.token.start
        return is_adjacent and is_alike and is_run and not unknown[0].text.endswith("s")

    def _is_next_sentence(self, claim: Claim, unknown: list[Token]) -> bool:
        """A sentence of its own, straight after the rows: "The Nordics added $12K."."""
        passage = claim.passage
        siblings = self.passages[id(passage.block)]
        follows_rows = passage.previous in siblings or (len(siblings) > 1 and passage.previous is None)
        # One capitalised word that opens a sentence needs another sign of being a name.
        is_name = unknown != passage.tokens[:1] or claim.direction is not None or len(siblings) > 1
        is_subject = is_name and unknown[0] in passage.tokens[:2]
        is_bare = len(self.reading.in_passage(passage)) == 1 and not says(
            passage.tokens, checking.REASON_WORDS
        )
        return follows_rows and is_subject and is_bare


def _is_titled(name: str) -> bool:
    return not any(word.islower() for word in name.split())


def _is_no_cell(claim: Claim) -> bool:
    """ "Half", "the two", "three in four", or the 40 of "the South had 40: A (25), B (15)"."""
    is_idiom = claim.token.text.isalpha() and (says(claim.lead[-1:], ("the", "in")) or claim.approximate)
    heads_a_list = text_at(claim.tail, 0) == ":" and has_name(claim.tail[1:2])
    return is_vague(claim.token) or (is_idiom and not has_name(claim.tail)) or heads_a_list


def _said_after_name(claim: Claim) -> list[Token]:
    name, passage = claim.name_token, claim.passage
    if not name:
        return []
    index = index_at(name.start, passage)
    return around(name, passage)[1] if name in passage.tokens[index : index + 1] else []


def _label(claim: Claim, is_entry: bool) -> list[Token]:
    """The words that say which row a figure is for."""
    if claim.in_grid:
        return [token for token in claim.lead if token.start >= claim.line] or claim.lead
    if is_entry:
        return claim.lead if stems_of(claim.lead) else claim.tail
    words = claim.lead + claim.tail
    if is_listed(claim):
        return words
    own = clause_of(claim.token, words)
    said = [token.text for token in own if token.kind != "mark"]
    # "For Energy, it is 1".
    if said in (["it", "is"], ["it", "was"]) and text_at(claim.lead, 0) == "for":
        return claim.lead[1 : claim.lead.index(own[0])]
    # "..., and Energy with 1".
    is_bare = said == ["with"] and len(claim.lead) > 1
    return clause_of(claim.lead[-2], words) + own[1:] if is_bare else own


def _own_doubts(claim: Claim, column: Column, model: Claim | None) -> set[Flag]:
    """Reasons to think that it is not one more row. "X added $5M" is one more row."""
    flags = doubts(claim, column) - (model.flags if model else set()) - {"bracket"}
    return flags - {"change"} if claim.direction and claim.direction.text == "added" else flags


def _is_parallel(claim: Claim, label: list[Token], unknown: list[Token]) -> bool:
    """As in "..., web 12 and podcast 3": the clause is a bare label and a figure, like those before it."""
    return (
        label[0].text in checking.BEFORE_A_PAIR
        and unknown[0].start < claim.token.start
        and not claim.tail[:-1]
    )
