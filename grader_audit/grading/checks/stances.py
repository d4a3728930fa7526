"""Whether a clause affirms or denies what a question asks, and how surely."""

from itertools import dropwhile, pairwise, takewhile
from typing import NamedTuple

from grader_audit.grading.checks.named import is_capitalised, is_proper
from grader_audit.grading.checks.question import EMPTY_STEMS, Question
from grader_audit.grading.checks.sides_taken import side_word
from grader_audit.grading.checks.statements import MAX_TOKENS, Statement, denies, is_verb, other_name, sums_up
from grader_audit.grading.checks.wording import DIRECTIONS, is_zero, says
from grader_audit.grading.mentions.tokens import Token, cues_of, has_quantity, stems_of
from grader_audit.grading.vocabulary import restating
from grader_audit.grading.vocabulary.cues import Cue
from grader_audit.grading.vocabulary.grammar import PERIOD_NOUNS
from grader_audit.grading.vocabulary.words import AUXILIARIES, DETERMINERS, PREPOSITIONS

# How surely a clause answers: it only leans one way, it has a word that decides, or it is the question
# over again. Only the last can stand against a "yes" or a "no".
LEANS, DECIDES, REPEATS = 1, 2, 3
# The share of the question's words that a repeat has, and how many others it may have among them.
_ENOUGH, _FEW = 0.66, 2
_LONGEST_REPLY = 4
_NOT_THE_WHOLE: frozenset[Cue] = frozenset(("total", "every", "rest", "only", "versus", "average"))

Side = tuple[bool, Token] | None


class Stance(NamedTuple):
    affirms: bool
    sureness: int


def stance_of(clause: Statement, question: Question) -> Stance | None:
    tokens, said = clause.tokens, question.said(clause.tokens)
    side = side_word(tokens, question.tokens) or _side_in_other_words(tokens, question)
    is_undone = not side and _is_undone(tokens, question)
    deciding = [i for i, t in enumerate(tokens) if (said and question.said([t])) or (side and t is side[1])]
    if not deciding and says(tokens[:1], PREPOSITIONS):
        return None
    if not side and not is_undone and _only_counts(tokens, said, question):
        return None
    end = max(deciding, default=len(tokens))
    is_negative = denies(tokens, end)
    # "Bolt sold more" takes the question's side, but of its rival.
    is_turned = side is not None and side[0] == bool(
        question.rival & stems_of(tokens[: tokens.index(side[1])])
    )
    # "It nearly was".
    is_undone = is_undone or (says(tokens[1:2], ("nearly", "almost")) and is_a_reply(tokens, question))
    affirms = (is_negative + is_undone + is_turned + question.is_negative) % 2 == 0
    if not is_undone and _has_its_words(clause, side, question) and _adds_little(clause, side, end, question):
        return Stance(affirms, REPEATS)
    if _denies_a_part(clause, side, is_negative, is_undone, question) and not affirms:
        return Stance(False, REPEATS)
    is_whole = bool(said) and question.words[-1] in said and not question.side
    has_none = is_negative and question.asks_for_any and stems_of(tokens) <= question.reading.key.topic
    if has_none or (is_a_reply(tokens, question) and not said) or _is_one_of_them(clause, question):
        return Stance(affirms, DECIDES)
    if (side or is_whole or is_undone) and not is_narrowed(clause, end, question):
        return Stance(affirms, DECIDES)
    return Stance(affirms, LEANS) if side or is_negative or is_undone else None


def _denies_a_part(
    clause: Statement, side: Side, is_negative: bool, is_undone: bool, question: Question
) -> bool:
    """Whether it says no with some of the question's words and no others: what is not renewed at all is not
    renewed early. An opposite says so only of the question's own target: "we missed the SLA"."""
    tokens, reading = clause.tokens, question.reading
    if reading.key.key_columns or question.is_negative or not question.said(tokens):
        return False
    rest = [t for t in tokens if not (side and t is side[1]) and t.text not in restating.LEAVING_UNDONE]
    if reading.scope.novel(rest) or has_quantity(rest) or cues_of(rest) & _NOT_THE_WHOLE:
        return False
    if is_history(tokens, question) or is_narrowed(clause, len(tokens) - 1, question):
        return False
    if question.texts & restating.ANY_WORDS:
        return says(tokens, restating.OF_THEM_ALL | {"no"})
    if side and not side[0]:
        pairs = pairwise(tokens)
        return any(a.text in ("the", "its", "our") and "benchmark" in b.cues for a, b in pairs)
    last = [t for t in tokens if not EMPTY_STEMS.issuperset(t.stems) and (t in rest or side)][-1:]
    is_its_verb = question.words[0] in question.said(last) or any(map(is_verb, last))
    return (is_negative or is_undone) and bool(question.said(last)) and is_its_verb


def is_a_reply(tokens: list[Token], question: Question) -> bool:
    """As in "we did", "it has not" and "Acme doesn't"."""
    words = [token for token in tokens if "join" not in token.cues]
    if not 0 < len(words) <= _LONGEST_REPLY or any(t.quantity or t.text in ("or", "answer") for t in words):
        return False
    is_cut_short = words[-1].text in AUXILIARIES or "not" in words[-1].cues
    return (is_cut_short and len(stems_of(words) - question.subject) < 2) or words[0].text.split()[0] == "not"


def _is_one_of_them(clause: Statement, question: Question) -> bool:
    """As in "Eight stores deliver, but Acme isn't one of them", unless they are those that don't."""
    if [token.text for token in clause.tokens[-2:]] not in restating.ONE_OF_THEM:
        return False
    previous = clause.passage.before
    group = clause.before or (previous.tokens[:MAX_TOKENS] if previous else [])
    is_of_those_asked = question.said(group) and not denies(group, len(group) - 1)
    return bool(is_of_those_asked) and question.is_named_in(clause.tokens)


def _side_in_other_words(tokens: list[Token], question: Question) -> Side:
    """As in "on target" where the question says "met", and "lower" where it says "fell"."""
    asked = question.side
    if asked and asked.text in restating.MOVING_WORDS:
        moves = (token for token in tokens if token.cues & {"more", "less"} and token.cues & DIRECTIONS)
        return next(((bool(word.cues & asked.cues & DIRECTIONS), word) for word in moves), None)
    is_against_the_past = "earlier" in question.reading.key.cues and not question.limits
    if asked and asked.cues & {"more", "less"} and is_against_the_past:
        moves = (t for t in tokens if t.cues & DIRECTIONS and (is_verb(t) or t.text in ("up", "down")))
        return next(((("up" in word.cues) == ("more" in asked.cues), word) for word in moves), None)
    if asked and asked.text in ("late", "overdue", "delayed"):
        punctual = (b for a, b in pairwise(tokens) if a.text == "on" and b.text in ("time", "schedule"))
        return next(((False, word) for word in punctual), None)
    if not asked or asked.stems != ("meet",):
        return None
    pairs = pairwise(token for token in tokens if token.text not in DETERMINERS)
    found = (a for a, b in pairs if ("over" in a.cues or a.text == "on") and b.text in restating.TARGETS)
    return next(((True, word) for word in found), None)


def _is_undone(tokens: list[Token], question: Question) -> bool:
    """As in "it has lapsed", "it is in-store only" and, of what is awaited, "it is still there"."""
    pairs = list(pairwise(tokens))
    undoing = restating.UNDOING_WORDS - question.texts
    if any(a.kind == "quantity" and b.text == "out of" for a, b in pairs):
        undoing -= {"out of"}
    if says(tokens, undoing) or tokens[-1].text == "only" or _is_free_of_it(tokens, question):
        return True
    if says(question.tokens[:1], ("has", "have", "had")) and says(tokens, ("still",)):
        return True
    if "still" in question.texts and _has_left(tokens, question):
        return True
    has_run_out = any(a.text in restating.BEFORE_OUT and b.text == "out" for a, b in pairs)
    endings = [(a.text, b.text) for a, b in pairs if b is tokens[-1] or a.text in ("switched", "turned")]
    return has_run_out or any(e in restating.UNDOING_ENDINGS and e[1] not in question.texts for e in endings)


def _has_left(tokens: list[Token], question: Question) -> bool:
    """As in "she resigned" and "she left", unlike "5 days left"."""
    return says(tokens, restating.LEAVING_WORDS) or any(
        b.text == "left" and (a.text in ("he", "she", "has") or question.is_named_in([a]))
        for a, b in pairwise(tokens)
    )


def _is_free_of_it(tokens: list[Token], question: Question) -> bool:
    """As in "nut-free" and "free of nuts"."""
    triples = zip(tokens, tokens[1:], tokens[2:], strict=False)
    return "free" not in question.texts and any(
        ((b.text, c.text) == ("-", "free") and question.said([a]))
        or (a.text == "free" and b.text in ("of", "from") and question.said([c]))
        for a, b, c in triples
    )


def _only_counts(tokens: list[Token], said: set[str], question: Question) -> bool:
    """That it has 42 staff does not say whether it is fully staffed."""
    if not said or question.asks_for_any or not says(question.tokens[:1], ("is", "was")):
        return False
    return any(
        a.kind == "quantity" and not is_zero(a) and said == question.said([b]) for a, b in pairwise(tokens)
    )


def _has_its_words(clause: Statement, side: Side, question: Question) -> bool:
    """Whether it has the question's limit, or else its last word and most of the others."""
    if question.limits:
        figures = (t.quantity.size for t in clause.tokens if t.kind == "quantity" and t.quantity)
        return side is not None and not question.limits.isdisjoint(figures)
    own = set(question.side.stems) if question.side and side else set()
    said, words = question.said(clause.tokens), set(question.words)
    if not words or not (said - own or words <= own) or (question.side and not side):
        return False
    known = (said | own | question.said(clause.before)) & words
    if known != words and "total" in clause.tokens[0].cues - question.reading.key.cues:
        # "Total sales" are more than the online sales that were asked about.
        return False
    is_bare = side is not None and not question.reading.scope.novel(clause.tokens)
    return question.words[-1] in said | own and (is_bare or len(known) >= _ENOUGH * len(words))


def _adds_little(clause: Statement, side: Side, end: int, question: Question) -> bool:
    """Whether few other words stand among the question's, which stop at `end`. Detail may follow."""
    tokens = clause.tokens
    lead = [t for t in less_its_name(clause, question) if t in tokens[:end] and not (side and t is side[1])]
    is_named = question.is_named_in(tokens) or clause.name in tokens
    if question.subject and not is_named and says(tokens[:2], ("there",)):
        return False
    is_plain = is_named and not question.is_negative and not says(lead, restating.INTENDING_WORDS)
    if len(question.reading.scope.novel(lead) - EMPTY_STEMS) > _FEW * (is_plain or sums_up(tokens)):
        return False
    # "The warranty is..." affirms nothing, but "its spa is..." says that it has one.
    is_its_subject = not any(map(is_verb, tokens[: end + 1])) and any(map(is_verb, tokens[end:]))
    is_owned = question.asks_for_any and any(token.text.endswith(("'s", "its")) for token in lead)
    is_only_a_topic = is_its_subject and not side and not is_owned
    return not (is_only_a_topic or is_history(tokens, question) or is_narrowed(clause, end, question))


def is_history(tokens: list[Token], question: Question) -> bool:
    """Whether it is dated, where the question is about now and not about whose cover "has lapsed"."""
    reading = question.reading
    is_perfect = reading.key.key_columns and any(
        one.text in ("has", "have") and other.text.endswith("ed") for one, other in pairwise(question.tokens)
    )
    is_dated = any(token.period for token in tokens) and not says(tokens, restating.PRESENT_WORDS)
    return is_dated and not is_perfect and not reading.scope.timing.is_stated


def less_its_name(clause: Statement, question: Question) -> list[Token]:
    rest = dropwhile(lambda token: token is not clause.name, clause.tokens)
    name = list(takewhile(lambda token: is_capitalised(token, question.reading), rest))
    return [token for token in clause.tokens if token not in name]


def is_narrowed(clause: Statement, end: int, question: Question) -> bool:
    """As in "over budget on travel", "part-time hours fell" and "lower than Bolt's"."""
    tokens, reading = clause.tokens, question.reading
    if says(tokens[: end + 1], restating.ORDERING_WORDS - question.texts):
        return True
    # An opening "only" singles out the subject, and takes nothing from what is said of it.
    rest = [b for a, b in pairwise([tokens[0], *tokens]) if b.text != "only" or a.text not in ("only", "the")]
    if end < len(tokens) and says(rest, restating.QUALIFYING_WORDS - question.texts):
        return True
    if not question.rival and other_name(tokens[end:], clause.passage, reading):
        return True
    # In "we do not stock the small one", what follows is not the thing that was asked about.
    has_an_object = says(tokens[end + 1 : end + 2], ("the",)) and reading.scope.novel(
        tokens[end + 2 : end + 3]
    )
    if has_an_object and not question.subject <= stems_of(clause.before + tokens):
        return True
    words = [
        t for t in less_its_name(clause, question) if t.text not in DETERMINERS - {"a"} and t.text != "-"
    ]
    last = tokens[min(end, len(tokens) - 1)].start
    # A minor fault is a fault, though the lack of one is not the lack of any.
    is_an_instance = question.asks_for_any and not denies(tokens, end) and "benchmark" not in reading.key.cues
    pairs = ((one, other) for one, other in pairwise(words) if one.start > last or not is_an_instance)
    return any(_narrows(one, other, other.start < last, question) for one, other in pairs)


def _narrows(one: Token, other: Token, is_early: bool, question: Question) -> bool:
    """As in "on travel", "on the 28th", "Acme's sauna" and "heated pool"."""
    reading = question.reading
    is_foreign = other.kind == "word" and other.text not in PERIOD_NOUNS.values()
    is_foreign = is_foreign and bool(
        reading.scope.novel([other]) or is_proper(other, reading) or other.text == "us"
    )
    if one.text in restating.NARROWING_WORDS:
        return is_foreign or (one.text == "on" and other.kind == "ordinal")
    if one.text.endswith("'s"):
        return is_foreign and is_early
    is_a_kind = (reading.scope.novel([one]) or "span" in one.cues) and not side_word([one], question.tokens)
    is_a_kind = is_a_kind and not is_verb(one) and not one.text.endswith(("s", "ly"))
    return bool(is_a_kind and question.said([other])) and not is_verb(other)
