"""Checking an answer whose key is a list of names."""

from collections import Counter, defaultdict
from itertools import chain, pairwise, takewhile

from grader_audit.grading.checks.afterthoughts import check_afterthoughts
from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.name_mentions import Mention, mentions_in
from grader_audit.grading.checks.named import adds, around, is_set_against
from grader_audit.grading.checks.rank_remarks import check_rank_remarks
from grader_audit.grading.checks.result_list import APART, COMPARED, main_home, outsiders_of
from grader_audit.grading.checks.row_predicates import denies_the_opposite, predicate_of_a_row
from grader_audit.grading.checks.sides_taken import takes_other_side
from grader_audit.grading.checks.unknown_names import unknown_entry
from grader_audit.grading.checks.wording import (
    NEGATION,
    clause_of,
    first_index,
    has_name,
    has_outsider,
    index_at,
    says,
    says_word,
)
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Key, RowKey, row_label
from grader_audit.grading.mentions.tokens import Token, cues_of, has_quantity, stems_of
from grader_audit.grading.vocabulary import checking
from grader_audit.grading.vocabulary.statements import LAST_PLACE
from grader_audit.grading.vocabulary.words import AUXILIARIES, PREPOSITIONS

# How far into a sentence its topic is looked for, and its other names.
_TOPIC_REACH, _NAME_REACH = 60, 100
# In words: a phrase that only places an entry, such as "in New York".
_LONGEST_DETAIL = 4


def check_name_list(reading: Reading, findings: Findings) -> dict[RowKey, Mention]:
    key, mentions = reading.key, _standing(mentions_in(reading), reading)
    held: dict[object, set[RowKey]] = defaultdict(set)
    for mention in mentions:
        if mention.row in key.rows and not mention.is_apart:
            held[mention.home].add(mention.row)
    main = main_home(held, mentions, reading)
    offered = [m for m in mentions if not m.is_apart and (m.home == main or not _is_remark(m, reading))]
    placed: dict[RowKey, Mention] = {}
    for mention in sorted(offered, key=lambda m: m.home != main):
        placed.setdefault(mention.row, mention)
    for row in key.rows:
        at = placed[row].token if row in placed else None
        findings.add("value" if at else "missing", at is not None, "name", row_label(row), at)
    _check_outsiders(outsiders_of(placed, reading), main, held, reading, findings)
    _check_repeats([m for m in offered if m.home == main and _is_bare(m)], findings)
    placed = {row: mention for row, mention in placed.items() if row in key.rows}
    # A result may be given in several lists, a group each.
    homes = dict.fromkeys([main, *(m.home for m in placed.values() if isinstance(m.home, int))])
    if stranger := unknown_entry(homes, mentions, reading):
        findings.extra("names", stranger)
    if findings.passed and len(key.key_columns) == 1:
        check_afterthoughts(reading, findings, {m.token for m in placed.values()})
        if key.case.ordered:
            remarks = (
                m for m in mentions if m.row in placed and m is not placed[m.row] and m.home is m.passage
            )
            check_rank_remarks(reading, findings, remarks)
    return placed


def _standing(mentions: list[Mention], reading: Reading) -> list[Mention]:
    """The mentions after the last correction, if they give the whole list again."""
    rows = reading.key.rows
    latest = max((reading.revision(m.token.start) for m in mentions if m.row in rows), default=0)
    recent = [m for m in mentions if reading.revision(m.token.start) == latest]
    return recent if {m.row for m in recent} >= rows.keys() else mentions


def _check_outsiders(
    outsiders: list[Mention],
    main: object,
    held: dict[object, set[RowKey]],
    reading: Reading,
    findings: Findings,
) -> None:
    homes_of_row = Counter(chain.from_iterable(held.values()))
    # A list whose rows stand nowhere else is a part of the result.
    parts = {home for home, rows in held.items() if all(homes_of_row[row] == 1 for row in rows)} - {main}
    for mention in outsiders:
        is_entry = mention.home == main and _is_entry(mention, reading)
        if is_entry or _is_added(mention, parts, reading) or _comes_last(mention, reading):
            findings.extra("names", mention.token)


def _comes_last(mention: Mention, reading: Reading) -> bool:
    """A ranking with no cut has no runner-up."""
    key, tokens = reading.key, mention.passage.tokens[:_NAME_REACH]
    own = clause_of(mention.token, tokens)
    is_whole = key.case.ordered and not has_quantity(key.question)
    return (
        is_whole and says(own, LAST_PLACE) and not reading.scope.novel(own) and not any(t.period for t in own)
    )


def _check_repeats(entries: list[Mention], findings: Findings) -> None:
    tokens: dict[RowKey, list[Token]] = defaultdict(list)
    for mention in entries:
        tokens[mention.row].append(mention.token)
    for row, found in tokens.items():
        if len(found) > 1:
            findings.repeated(f"name {row_label(row)}", found[1])


def _is_remark(mention: Mention, reading: Reading) -> bool:
    """Whether a mention outside the main list is a comment on a name, not a listing of it."""
    key, passage = reading.key, mention.passage
    before, after = around(mention.token, passage)
    is_row = mention.row in key.rows
    words = predicate_of_a_row(before, after, key) if is_row else before + after
    if reading.scope.statement_flags(passage, words, []) & APART:
        return True
    if is_row and _is_listed_by_a_denial(mention, words, reading):
        return False
    # "Acme lacks documents" may be why it is in the result.
    is_a_reason = is_row and reading.scope.novel(words) and key.topic.isdisjoint(stems_of(words))
    if (cues_of(words) - key.cues) & ({"not"} if is_a_reason else {"not", "shortfall"}):
        return True
    antecedent = _antecedent(passage)
    if "rest" in cues_of(antecedent[:3]) or takes_other_side(antecedent, key.question):
        return True
    if _drops_the_not(passage, key) and not says(words, checking.ALSO_WORDS):
        return True
    is_beside_outsider = is_row and has_outsider(_side_of(mention))
    return is_beside_outsider or "rest" in cues_of(after[:3]) or takes_other_side(words, key.question)


def _is_listed_by_a_denial(mention: Mention, words: list[Token], reading: Reading) -> bool:
    """As in "Neither does Acme", where the question is who has none."""
    is_likewise = says(words[:1], ("neither", "nor")) and not stems_of(words[1:])
    is_asked = is_likewise and bool(reading.key.cues & NEGATION)
    return is_asked or denies_the_opposite(mention.token, mention.passage, reading)


def _side_of(mention: Mention) -> list[Token]:
    """Its own side of a "but" or a semicolon, where a "not" sets the sides apart."""
    tokens, position = mention.passage.tokens[:_NAME_REACH], mention.token.start
    if "not" not in mention.passage.cues:
        return tokens
    turns = [
        i for i, token in enumerate(tokens) if token.text in checking.CONTRAST_WORDS or token.text == ";"
    ]
    start = max((i for i in turns if tokens[i].start < position), default=0)
    return tokens[start : min((i for i in turns if tokens[i].start > position), default=len(tokens))]


def _antecedent(passage: Passage) -> list[Token]:
    """A sentence that opens with "that" or "they" is about what the sentence before it was about."""
    previous = passage.previous
    if previous is None or not passage.tokens[0].cues & {"pronoun", "these"} or has_name(previous.tokens):
        return []
    return previous.tokens[:_TOPIC_REACH]


def _drops_the_not(passage: Passage, key: Key) -> bool:
    """As in "Bolt did order", where the question is who did not."""
    if not key.cues & NEGATION or passage.cues & {"not", "none", "null"}:
        return False
    return bool(key.topic & stems_of(token for token in passage.tokens[:_TOPIC_REACH] if not token.names))


def _is_entry(mention: Mention, reading: Reading) -> bool:
    """Whether an outside name in the main list is an entry, and not in a clause of its own beside it."""
    passage, tokens = mention.passage, mention.passage.tokens
    if mention.home is not passage and (mention.token in tokens[:2] or passage.listing is None):
        return True
    before, after = around(mention.token, passage)
    if is_set_against(before) or (says(before[-2:], ("in",)) and _is_an_object(before, passage)):
        return False
    own = index_at(mention.token.start, passage)
    earlier = tokens[max(0, own - _TOPIC_REACH) : own]
    since_a_row = takewhile(lambda token: not any(name.in_key for name in token.names), reversed(earlier))
    is_beyond = any((token.rank or 0) > len(reading.key.rows) for token in after[:_LONGEST_DETAIL])
    if says(since_a_row, ("versus", "vs")) or (is_beyond and has_quantity(reading.key.question)):
        return False
    # In the item "Acme: use Bolt", Bolt is a detail of Acme.
    if passage.listing is not None and tokens[0].names and stems_of(before[-1:]) and not adds(before):
        return False
    if _is_worded_as_the_rows(after, passage):
        return True
    start = index_at(before[-1].end, passage) if before else 0
    stop = (
        index_at(after[0].start, passage)
        if after
        else own + first_index(tokens[own : own + _NAME_REACH], lambda t: t.text in ":;")
    )
    if any(name.in_key for index in range(start, stop) for name in tokens[index].names):
        return True
    is_own_statement = says_word(before[-1:], ";") and says(after[:1], AUXILIARIES)
    is_supposed = reading.scope.unasked(before) & {"condition", "earlier"}
    if is_own_statement or is_supposed or _is_an_object(before, passage):
        return False
    if takes_other_side(after[:8], reading.key.question):
        return False
    return not reading.scope.novel(after[:8]) and not says(before, checking.CONTRAST_WORDS)


def _is_worded_as_the_rows(after: list[Token], passage: Passage) -> bool:
    """As in "A in York, B in Leeds and C in Hull"."""
    pairs = pairwise(passage.tokens[:_NAME_REACH])
    alike = [
        one for one, other in pairs if says(after[:1], (other.text,)) and any(n.in_key for n in one.names)
    ]
    return (
        says(after[:1], PREPOSITIONS)
        and len(alike) > 1
        and len([t for t in after if t.kind == "word"]) < _LONGEST_DETAIL
    )


def _is_an_object(before: list[Token], passage: Passage) -> bool:
    """As in "managed by Dee": it follows a preposition that no row of the key follows."""
    if says_word(before[-1:], "the"):
        return says(before[-2:-1], PREPOSITIONS) and before[-2].text != "of"
    if not says(before[-1:], PREPOSITIONS):
        return False
    pairs = pairwise(passage.tokens[:_NAME_REACH])
    return not any(one.text == before[-1].text and any(n.in_key for n in other.names) for one, other in pairs)


def _is_added(mention: Mention, parts: set[object], reading: Reading) -> bool:
    """Whether a name outside the main list is given as one more of the same."""
    before, after = around(mention.token, mention.passage)
    words = before + after
    if reading.scope.novel(words) or cues_of(words) & (COMPARED - reading.key.cues) or is_set_against(before):
        return False
    return adds(words) or (mention.home in parts and _is_bare(mention))


def _is_bare(mention: Mention) -> bool:
    """Whether it is an entry of a list, not a name inside a remark on one."""
    tokens, index = mention.passage.tokens, index_at(mention.token.start, mention.passage)
    if mention.token.depth:
        return False
    after = tokens[index + 1 : index + 3]
    opens = (
        index == 0 or tokens[index - 1].kind == "mark" or tokens[index - 1].text in checking.BEFORE_AN_ENTRY
    )
    heads_list = says(after[:1], (",", ";")) and (has_name(after[1:]) or says_word(after[1:], "followed by"))
    closes = not after or after[0].kind != "word" or after[0].text == "and"
    return (opens or heads_list) and (closes or mention.home is not mention.passage)
