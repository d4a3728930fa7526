"""Figures that say how many rows there are."""

from itertools import chain

from grader_audit.cases.units import column_words
from grader_audit.grading.checks.relevance import counted_noun
from grader_audit.grading.checks.wording import (
    DIRECTIONS,
    EXTREMES,
    NEGATION,
    counts_in,
    dimension_of,
    first_index,
    follows_name,
    has_name,
    has_outsider,
    names_in,
    precedes,
    quantity_of,
    says,
    unit_stems,
    word_before,
)
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.derived.elsewhere import is_a_window
from grader_audit.grading.derived.facts import (
    MAX_TOKENS,
    Facts,
    sentence_of,
)
from grader_audit.grading.derived.figure import Derivation
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import cues_of, stems_of, text_at
from grader_audit.grading.vocabulary import deriving
from grader_audit.grading.vocabulary.cues import Cue
from grader_audit.grading.vocabulary.words import PREPOSITIONS

_ROW_STEMS = stems(deriving.ROW_WORDS)
_SOME_ROWS: frozenset[Cue] = (
    NEGATION | DIRECTIONS | {"over", "under", "rest", "each", "shortfall", "better", "worse", "share"}
)
# A miscount is off by at most this many, and "3 of our 8 stores" is at most this many tokens.
MISCOUNT, _PART_REACH = 2, 6
_YEAR = 12
# A question with one of these leaves rows out.
_FILTERS: frozenset[Cue] = NEGATION | {"only", "over", "under", "apart"}


def row_count(claim: Claim, facts: Facts) -> Derivation | None:
    quantity, key = quantity_of(claim), facts.key
    is_count = (
        not quantity.sign and quantity.step == 1 and not quantity.vague and text_at(claim.tail, 0) != "-"
    )
    if not key.key_columns or not is_count or claim.in_grid or follows_name(claim):
        return None
    if is_a_window(claim.passage.tokens, claim.index):
        return None
    noun = stems_of(counted_noun(claim)) | unit_stems(claim)
    is_of_rows = noun & (key.row_nouns | _ROW_STEMS) or (noun & key.listed and not quantity.measure)
    if any(noun & column.stems for column in key.columns):
        return None
    if _announces_the_rows(claim, facts, bool(is_of_rows)):
        return Derivation("number of rows", [float(size) for size in _sizes(claim, noun, facts)], True)
    if not is_of_rows:
        return None
    sizes = _sizes(claim, noun, facts)
    is_whole = (
        word_before(claim) in deriving.BEFORE_ALL_ROWS
        or bool(noun & _ROW_STEMS)
        or ("total" in claim.cues and text_at(claim.passage.tokens, claim.index - 1) != "the")
        or (_opens_answer(claim, facts) and not _sets_the_scene(claim, facts))
    )
    is_clear = (
        not claim.flags - {"bracket", "change"}
        and not facts.reading.scope.novel(counted_noun(claim)) - _ROW_STEMS
        and facts.other_things(claim.lead + claim.tail) < 2
    )
    is_certain = is_whole and is_clear and quantity.size > 1 and not _counts_others(claim, facts)
    is_certain = is_certain or (not noun & _ROW_STEMS and _is_too_many(claim, max(sizes), facts))
    return Derivation("number of rows", list(map(float, sizes)), is_certain)


def _sizes(claim: Claim, noun: set[str], facts: Facts) -> list[int]:
    """How many rows there are, with and without the empty ones, and how many names each key column has."""
    key = facts.key
    names = {column: len(groups) for column, groups in zip(key.key_columns, facts.groups, strict=True)}
    named = [size for column, size in names.items() if noun & stems(" ".join(column_words(column)))]
    if len(names) > 1 and len(named) == 1:
        return named
    # A row whose value is NULL is still one of the rows "in all".
    series = [] if noun & _ROW_STEMS and "total" in claim.cues and len(names) == 1 else facts.series
    return [len(key.rows), *(len(each.values) for each in series), *names.values()]


def _announces_the_rows(claim: Claim, facts: Facts, is_of_rows: bool) -> bool:
    """As in "Three of our stores don't deliver:", with the rows after the colon."""
    key, tokens, size = facts.key, sentence_of(claim), quantity_of(claim).size
    colon = first_index(tokens, lambda token: token.text == ":", claim.index)
    if colon == len(tokens) or len(key.key_columns) > 1 or abs(size - len(key.rows)) > MISCOUNT:
        return False
    before, after = tokens[: claim.index], tokens[claim.index + 1 : colon]
    is_part = claim.is_part_of and (
        stems_of(after[:_PART_REACH]) & (key.row_nouns | key.listed) or says(after[:1], ("of them",))
    )
    is_subject = not facts.other_words(before) and not says(before[-2:], PREPOSITIONS)
    is_one_clause = all(token.clause == claim.token.clause or token.depth for token in after)
    # Where the question picks the rows, so does the sentence. Over a whole table it may count a few.
    is_picked = not key.columns or facts.is_partial or size > len(key.rows)
    if not ((is_of_rows or is_part) and is_subject and is_one_clause and is_picked):
        return False
    is_of_others = claim.flags & {"base", "bound", "scanned", "other_period"} or (
        cues_of(before + after) - key.cues
    ) & {"rest", "earlier", "more"}
    if is_of_others or has_name(before + after) or len(key.rows) in counts_in(before + after):
        return False
    if size < len(key.rows) and facts.other_things(after) > 1 + (not key.columns):
        return False
    document = facts.reading.document
    cells = (row[0] for grid in document.grids[:1] for row in grid.rows[:MAX_TOKENS] if row)
    listed = (p.tokens for p in chain(document.passages[:MAX_TOKENS], cells) if claim.passage in p.above[:1])
    names = names_in(chain(tokens[colon:], *listed))
    return {name for name in names if name.column in key.key_columns} == facts.rows_named.keys()


def _is_too_many(claim: Claim, rows: int, facts: Facts) -> bool:
    """ "The five plants", where there are four: too many for some of the rows, too few for all the data."""
    size, before = quantity_of(claim).size, text_at(claim.passage.tokens, claim.index - 1)
    is_definite = before in deriving.BEFORE_A_POPULATION | deriving.BEFORE_ALL_ROWS and before != "of"
    if (
        not is_definite
        or not rows < size <= rows + MISCOUNT
        or facts.reading.scope.novel(counted_noun(claim)[:1])
    ):
        return False
    # "The five plants that closed" are other plants.
    if text_at(claim.passage.tokens, claim.index + len(counted_noun(claim)[:1]) + 1) in deriving.NARROWING:
        return False
    flags = claim.flags - {"bracket", "change", "statistic", "bound"}
    if not facts.is_selection:
        return (
            not flags - {"base"}
            and bool(facts.key.columns)
            and not facts.key.cues & _FILTERS
            and (not quantity_of(claim).measure or size < _YEAR)
        )
    if facts.is_partial and claim.cues & EXTREMES:
        # "The five largest", brought in as the answer to a question about four.
        return not flags - {"descriptor"} and _opens_answer(claim, facts)
    others = sum(len(facts.key.case.other_names.get(column, ())) for column in facts.key.key_columns)
    is_alone = not any(count == rows for count in counts_in(sentence_of(claim)))
    return (
        not flags
        and size < rows + others
        and is_alone
        and not has_outsider(sentence_of(claim))
        and not claim.cues & EXTREMES
        and not facts.other_things(claim.lead + claim.tail)
    )


def _opens_answer(claim: Claim, facts: Facts) -> bool:
    if facts.supporters:
        return precedes(claim, facts.supporters[0])
    return claim.passage.is_opening or claim.passage.is_heading


def _sets_the_scene(claim: Claim, facts: Facts) -> bool:
    """As in "We run six ferries, and these are laid up": its clause does not say what the question asks."""
    key = facts.key
    goes_on = any(token.text in deriving.GOING_ON for token in sentence_of(claim)[claim.index :])
    return goes_on and not key.columns and not claim.stems & key.topic - key.row_nouns - key.listed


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
    # No one miscounts three rows as 87.
    if has_population and size > 2 * len(key.rows) + MISCOUNT:
        return True
    before = (word_before(claim), text_at(claim.passage.tokens, claim.index - 1))
    return size > len(key.rows) and has_population and not deriving.BEFORE_A_POPULATION.isdisjoint(before)
