"""How a writer steers the reader to one of two candidates: by pointing at it, or by giving up the other.

A hint is enough to keep the right value. To lose it, the value must be said of something else and the rival
must be said in the question's words.
"""

from itertools import dropwhile, pairwise, takewhile

from grader_audit.grading.checks.aboutness import coverage, is_of_others
from grader_audit.grading.checks.named import REACH
from grader_audit.grading.checks.offered import concludes, is_offered, is_the_headline
from grader_audit.grading.checks.predicate import has_predicate, predicate
from grader_audit.grading.checks.relevance import doubts
from grader_audit.grading.checks.wording import EXTREMES, clause_of, first_index, precedes, says
from grader_audit.grading.claims.claim import COMPARING, Claim
from grader_audit.grading.claims.nouns import nouns
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column, Key
from grader_audit.grading.mentions.stems import PLAIN_STEMS, stems
from grader_audit.grading.mentions.tokens import Token, cues_of, has_quantity, stems_of, text_at
from grader_audit.grading.vocabulary import single

# In tokens: "you are really after", and "then edged past it".
_TO_THE_ASKING, _TO_THE_OBJECT = 3, 4
# With this many more of the question's words, a rival need not have its verb.
_CLEAR_LEAD = 2
_ANOTHER_RACE = EXTREMES | {"earlier"}


def steers_to_value(value: Claim, rival: Claim, reading: Reading) -> bool:
    key = reading.key
    if is_pointed_at(value, reading) != is_pointed_at(rival, reading):
        return is_pointed_at(value, reading)
    if is_given_up(value):
        return False
    says_more = bool((value.stems & key.topic) - rival.stems - (PLAIN_STEMS - predicate(key)))
    if _is_the_verbs_own(value, key) and _has_another_verb(rival, key):
        return True
    if precedes(rival, value) and _overtakes(value, key):
        return True
    if precedes(rival, value) and is_given_up(rival):
        is_the_turn = only_seems(rival) or (value.passage is rival.passage and not value.novel)
        return is_the_turn or says_more or _has_the_superlative(value, key) or not coverage(rival, key)
    return bool(rival.novel) and _is_the_very_thing(value, key) and not _is_the_very_thing(rival, key)


def steers_to_rival(rival: Claim, value: Claim, column: Column, reading: Reading) -> bool:
    key = reading.key
    if is_pointed_at(rival, reading):
        return not is_pointed_at(value, reading) and rival.is_distance <= value.is_distance
    if is_given_up(rival) or is_of_others(rival, key) or is_the_headline(value) or concludes(value):
        return False
    if precedes(value, rival) and _takes_first_place(rival, value, reading):
        return True
    if _is_the_verbs_own(rival, key) and _has_another_verb(value, key):
        return True
    is_supposed = "condition" in value.cues - rival.cues
    is_of_another_thing = bool(value.novel or is_supposed or doubts(value, column) - doubts(rival, column))
    if _takes_the_predicate(rival, value, reading):
        is_paired = rival.passage is value.passage and bool(stems_of(value.lead)) and not is_given_up(value)
        is_plain = is_offered(rival, column, key) or _is_the_very_thing(rival, key)
        return is_plain and (is_of_another_thing or is_paired)
    lead = coverage(rival, key) - coverage(value, key)
    if _is_the_very_thing(rival, key) and not _is_the_very_thing(value, key):
        return is_of_another_thing and lead >= (_CLEAR_LEAD if predicate(key) else 1)
    return is_of_another_thing and lead >= _CLEAR_LEAD and precedes(value, rival) and is_given_up(value)


def _is_the_verbs_own(claim: Claim, key: Key) -> bool:
    """As in "we delivered 5 of them" and "the clinic opened on 5 May", in the question's words alone."""
    words = [token for token in clause_of(claim.token, claim.lead) if token.text not in ("on", "in")]
    if len(words) < 2 or predicate(key).isdisjoint(words[-1].stems) or stems_of(claim.tail):
        return False
    subject = list(takewhile(lambda token: token.stems, words[-2::-1]))
    return words[-2].text in single.SUBJECTS or bool(subject and stems_of(subject) <= key.topic)


def _has_another_verb(claim: Claim, key: Key) -> bool:
    """As in "5 were placed", where the question asks how many were delivered."""
    words = clause_of(claim.token, claim.lead) + claim.tail
    is_passive = any(
        one.text in ("was", "were") and verb.text.endswith("ed") for one, verb in pairwise(words)
    )
    return is_passive and not has_predicate(claim, key)


def _takes_first_place(rival: Claim, value: Claim, reading: Reading) -> bool:
    """As in "July looked like the peak" or "July was good, but it came second", before another is named."""
    if _overtakes(rival, reading.key) or _has_the_only_superlative(rival, value, reading):
        return True
    if only_seems(value) or _is_demoted(value, reading):
        return bool(reading.key.cues & EXTREMES) and (
            _has_the_superlative(rival, reading.key) or not rival.novel
        )
    is_plainly_first = _has_the_superlative(rival, reading.key) and not rival.novel - value.novel
    return is_plainly_first and is_conceded(value) and not _claims_first_place(value)


def _has_the_only_superlative(rival: Claim, value: Claim, reading: Reading) -> bool:
    """As in "It climbed in May and peaked in June" and "May was wet, but June was the wettest"."""
    key, own = reading.key, clause_of(rival.token, rival.lead) + rival.tail
    if rival.passage is not value.passage or value.cues & EXTREMES or not key.cues & EXTREMES:
        return False
    said = [token.text for token in value.lead + value.tail if token.stems]
    is_of_its_word = any(t.text.endswith("est") and t.text.startswith(tuple(said)) for t in own)
    is_asked = cues_of(own) & key.cues & EXTREMES and not reading.scope.novel(own)
    return bool(said) and (is_of_its_word or bool(is_asked))


def _is_demoted(claim: Claim, reading: Reading) -> bool:
    """As in "but it comes second", with nothing to say that this is in some other race."""
    turn = list(dropwhile(lambda token: token.text not in single.TURNING, _rest(claim)))
    is_placed = any((token.rank or 0) > 1 or token.text.startswith("runner") for token in turn)
    is_another_race = any(
        t.period or t.names or t.cues & _ANOTHER_RACE or t.text in ("by", "on") for t in turn
    )
    is_asked = any(token.rank for token in reading.key.question)
    return is_placed and says(turn[1:2], single.THE_SAME_ONE) and not is_another_race and not is_asked


def _takes_the_predicate(rival: Claim, value: Claim, reading: Reading) -> bool:
    """As in "It was ordered in 2012. It opened in 2014", where the question asks when it opened."""
    if not has_predicate(rival, reading.key) or has_predicate(value, reading.key):
        return False
    # After "..., but", a new noun is another word for the same subject.
    subject = (
        []
        if is_conceded(value) and value.novel and rival.token.period
        else nouns(clause_of(rival.token, rival.lead))
    )
    return not reading.scope.novel(rival.tail + subject) and len(rival.novel) <= len(value.novel)


def is_pointed_at(claim: Claim, reading: Reading) -> bool:
    """As in "5, which is the figure you asked for" and "the one you want is 5"."""
    rest = _rest(claim)
    if _is_called_what_was_asked(claim, reading):
        return True
    words = claim.lead + (claim.tail if any(token.kind == claim.token.kind for token in rest) else rest)
    places = (index for index, token in enumerate(words) if index and token.text in single.THE_READER)
    readers = [index for index in places if _is_what_was_asked(words, index, reading)]
    if not readers:
        return False
    is_denied = any("not" in cues_of(words[max(0, index - _TO_THE_ASKING) : index]) for index in readers)
    return not (is_denied or says(words, single.IN_CASE) or is_conceded(claim) or "offer" in claim.flags)


def _is_called_what_was_asked(claim: Claim, reading: Reading) -> bool:
    """As in "5, and that is the headcount for May" and "5. That figure is the one to use"."""
    rest = [t for t in _rest(claim) + reading.after(claim.passage)[:REACH] if t.text != "one"]
    end = first_index(rest, lambda token: token.kind == claim.token.kind)
    start = first_index(rest[:end], lambda token: token.text in single.THAT_FIGURE)
    if start == end or text_at(rest, start - 1) not in single.BEFORE_THAT_FIGURE:
        return False
    words = list(takewhile(lambda token: token.text not in ",.;:", rest[start + 1 :]))
    opening = first_index(words, lambda token: token.text in ("the", "what"))
    subject, called = [rest[start], *words[:opening]], words[opening:]
    if (
        not says(subject, single.CALLING)
        or "not" in cues_of(words)
        or opening > _TO_THE_OBJECT
        or has_quantity(words)
    ):
        return False
    key, scope = reading.key, reading.scope
    if says(called, single.ASKING | {"use", "quote", "report"}) and not scope.novel(called) - stems(
        " ".join(single.ASKING)
    ):
        return True
    is_other = scope.novel(called) or scope.unasked(called) or scope.period_flags(called)
    return (
        not is_other
        and not cues_of(called) & (EXTREMES | COMPARING)
        and bool(stems_of(called) & key.topic - PLAIN_STEMS)
    )


def _is_what_was_asked(words: list[Token], reader: int, reading: Reading) -> bool:
    """ "The one you want" and "your question", unlike "you need to" and "the ward you asked me to watch"."""
    thing, verb = words[reader - 1], words[reader + 1 : reader + 1 + _TO_THE_ASKING]
    is_named = thing.kind != "mark" and "join" not in thing.cues and not reading.scope.novel([thing])
    is_asked = says(verb, single.ASKING) and not says(verb[1:2], ("to", "me", "us"))
    return (is_named and is_asked) or says(verb[:1], ("question",))


def is_given_up(claim: Claim) -> bool:
    return is_conceded(claim) or only_seems(claim)


def is_conceded(claim: Claim) -> bool:
    """As in "It was ordered in 2012, but..." and "Although it was ordered in 2012, ..."."""
    opener = clause_of(claim.token, claim.lead)[:1]
    return says(_rest(claim), single.TURNING) or (
        says(opener, single.CONCEDING) and opener[0] is claim.passage.tokens[0]
    )


def only_seems(claim: Claim) -> bool:
    """As in "July looked like the peak" and "It is usually zero"."""
    return says(clause_of(claim.token, claim.lead)[1:] + claim.tail[:2], single.SEEMING)


def _is_the_very_thing(claim: Claim, key: Key) -> bool:
    return says(claim.core_lead + claim.tail, single.THE_VERY_THING - {token.text for token in key.question})


def _has_the_superlative(claim: Claim, key: Key) -> bool:
    return bool(claim.cues & key.cues & EXTREMES)


def _claims_first_place(claim: Claim) -> bool:
    """Whether it is called the highest or the first, or is given with no comment, as an answer is."""
    is_first = claim.cues & EXTREMES or any(token.rank == 1 for token in claim.tail)
    return bool(is_first) or not stems_of(claim.tail)


def _overtakes(claim: Claim, key: Key) -> bool:
    """As in "and August then passed it"."""
    verb = _rest(claim)[:_TO_THE_OBJECT]
    is_denied = (claim.cues | cues_of(verb)) & {"not", "none", "about", "condition"}
    is_qualified = stems_of(claim.tail[_TO_THE_OBJECT - 1 :]) - PLAIN_STEMS
    is_plain = (
        says(verb, single.OVERTAKING)
        and says(verb, single.THE_SAME_ONE | {"both"})
        and not is_denied
        and not is_qualified
    )
    return is_plain and bool(key.cues & {"high", "best"})


def _rest(claim: Claim) -> list[Token]:
    return claim.passage.tokens[claim.index + 1 : claim.index + REACH]
