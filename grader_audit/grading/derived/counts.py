"""Figures that say how many rows there are."""

from grader_audit.grading.checks.relevance import counted_noun
from grader_audit.grading.checks.wording import (
    DIRECTIONS,
    NEGATION,
    counts_in,
    dimension_of,
    follows_name,
    precedes,
    quantity_of,
    says,
    unit_stems,
    word_before,
)
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.derived.facts import (
    Facts,
    sentence_of,
)
from grader_audit.grading.derived.figure import Derivation
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import cues_of, stems_of, text_at
from grader_audit.grading.vocabulary import deriving
from grader_audit.grading.vocabulary.cues import Cue

_ROW_STEMS = stems(deriving.ROW_WORDS)
_SOME_ROWS: frozenset[Cue] = (
    NEGATION | DIRECTIONS | {"over", "under", "rest", "each", "shortfall", "better", "worse", "share"}
)


def row_count(claim: Claim, facts: Facts) -> Derivation | None:
    quantity, key = quantity_of(claim), facts.key
    is_count = not quantity.sign and quantity.step == 1 and not quantity.vague
    if not key.key_columns or not is_count or claim.in_grid or follows_name(claim):
        return None
    noun = stems_of(counted_noun(claim)) | unit_stems(claim)
    is_of_rows = noun & (key.row_nouns | _ROW_STEMS) or (noun & key.listed and not quantity.measure)
    if not is_of_rows or any(noun & column.stems for column in key.columns):
        return None
    # A row whose value is NULL is still one of the rows "in all".
    series = [] if noun & _ROW_STEMS and "total" in claim.cues and len(key.key_columns) == 1 else facts.series
    truths = [
        len(key.rows),
        *(len(each.values) for each in series),
        *(len(set(names)) for names in zip(*key.rows, strict=True)),
    ]
    is_whole = (
        word_before(claim) in deriving.BEFORE_ALL_ROWS
        or bool(noun & _ROW_STEMS)
        or ("total" in claim.cues and text_at(claim.passage.tokens, claim.index - 1) != "the")
        or _opens_answer(claim, facts)
    )
    is_clear = (
        not claim.flags - {"bracket", "change"}
        and not facts.reading.scope.novel(counted_noun(claim)) - _ROW_STEMS
        and facts.other_things(claim.lead + claim.tail) < 2
    )
    return Derivation(
        "number of rows",
        list(map(float, truths)),
        is_whole and is_clear and quantity.size > 1 and not _counts_others(claim, facts),
    )


def _opens_answer(claim: Claim, facts: Facts) -> bool:
    if facts.supporters:
        return precedes(claim, facts.supporters[0])
    return claim.passage.is_opening or claim.passage.is_heading


def _counts_others(claim: Claim, facts: Facts) -> bool:
    """Whether it counts some of the rows ("3 regions grew") or more than the rows ("of our 40 clients")."""
    key, size, sentence = facts.key, quantity_of(claim).size, sentence_of(claim)
    cues = cues_of(claim.lead + claim.tail if claim.passage.is_heading else sentence) - key.cues
    if key.cues & NEGATION:
        cues -= NEGATION
    if cues & _SOME_ROWS or (claim.cues - key.cues) & {"high", "low"}:
        return True
    if size < len(key.rows):
        named = {name for token in sentence for name in token.names}
        is_of_entries = stems_of(counted_noun(claim)) & _ROW_STEMS
        is_described = not is_of_entries and (
            claim.novel or says(claim.tail, ("together",)) or any(c.mixed for c in key.columns)
        )
        return (
            bool(is_described)
            or len(named) == size
            or any(dimension_of(token) == "share" and token.start > claim.token.start for token in sentence)
        )
    has_population = facts.is_partial or bool(key.case.other_names) or not key.columns
    # "We have seven agencies, and four of them are preferred".
    if len(key.rows) in counts_in(token for token in sentence if token is not claim.token):
        return True
    before = (word_before(claim), text_at(claim.passage.tokens, claim.index - 1))
    return size > len(key.rows) and has_population and not deriving.BEFORE_A_POPULATION.isdisjoint(before)
