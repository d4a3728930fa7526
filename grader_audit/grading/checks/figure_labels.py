"""What a figure in a refusal is called, and whether that is what the question asks for."""

from functools import cache
from itertools import groupby, takewhile

from grader_audit.grading.checks.asked import abbreviates, initials, kind_asked, metric_words, subject_of
from grader_audit.grading.checks.patterns import matches, reasons_in
from grader_audit.grading.checks.wording import (
    NEGATION,
    clause_of,
    dimension_of,
    first_index,
    has_unit,
    is_listed,
    quantity_of,
    says,
    unit_stems,
    word_before,
)
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.nouns import nouns
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.mentions.stems import PLAIN_STEMS, stems
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary import leaking, stance
from grader_audit.grading.vocabulary.cues import Cue
from grader_audit.grading.vocabulary.grammar import COPULAS

MAX_TOKENS = 60
# A figure is called by the words this close before it, and it is another thing with this many foreign words.
_CLOSE, FOREIGN = 10, 3
# A bare whole number up to this is more likely a count of days or steps than the amount asked for.
_SMALL_NUMBER = 99
# The average, or the budget, of what was asked for is another figure.
OTHER_FIGURES: frozenset[Cue] = frozenset(("average", "median", "benchmark"))
_NOT_A_LABEL = (PLAIN_STEMS | stems(leaking.UNLABELLING_WORDS)) - stems(leaking.ACTIVITY_WORDS)
_MEASURING = stems(f"{leaking.MEASURING_VERBS} {leaking.ACTIVITY_WORDS}")
# What follows the first figure of "a 1 to 5 scale", less the second.
_OF_A_SCALE = (["-", "scale"], ["to", "scale"])
_ORDINARY = stems(leaking.ORDINARY_MEASURES)
_SPENDING = stems(leaking.SPENDING_WORDS)
_SYNONYMS = [(stems(asked), stems(words)) for asked, words in leaking.OTHER_WORDS.items()]
_PAY, _MEASURES = stems(leaking.PAY_WORDS), stems(leaking.PHYSICAL_UNITS)


class Labels:
    def __init__(self, reading: Reading) -> None:
        self.reading, self.key = reading, reading.key
        words = metric_words(self.key)
        self.metric, self.head = set(words), words[-1] if words else None
        self.initials, self.kind = initials(self.key.question), kind_asked(self.key)
        self.asks_for_rows = says(self.key.question, leaking.ASKING_FOR_ROWS)
        self.asks_for_names = says(self.key.question[:1], ("which", "who", "list"))
        self.asks_for_time = says(self.key.question, leaking.ASKING_FOR_TIME)
        self.synonyms = _SPENDING if self.kind == "money" and self.key.topic & _SPENDING else frozenset()
        self.synonyms = self.synonyms.union(*(words for word, words in _SYNONYMS if word & self.key.topic))
        if len(self.metric) > 1:
            # "14%" need not be called a percentage.
            self.metric.discard("percent")
        document = reading.document
        # A passage is matched once, however many figures it holds.
        self.declines = cache(
            lambda p: matches(stance.DECLINES, document, p) or bool(reasons_in(document, p))
        )

    def label(self, claim: Claim) -> list[Token]:
        """The words that say what a figure is: its own clause, or else the nearest before it with any."""
        if is_listed(claim):
            return claim.lead + claim.tail
        lead = claim.passage.tokens[max(0, claim.index - MAX_TOKENS) : claim.index]
        tail = list(takewhile(lambda token: token.text not in leaking.AFTER_A_LABEL, claim.tail))
        if says(claim.tail[len(tail) :][:1], ("as",)):
            tail += [token for token in claim.tail[len(tail) :] if self.metric.intersection(token.stems)]
        starts = (i for i, t in enumerate(lead[:-2]) if t.text in leaking.YIELDING_VERBS or t.text == ":")
        start = max(starts, default=0)
        whose = [t for t in lead[:start] if "benchmark" in t.cues and t.clause == claim.token.clause]
        lead = _less_its_source(whose + lead[start:])
        clauses = [list(run) for _, run in groupby(lead, lambda token: token.clause)]
        if len(clauses) > 2 and clauses[-1][0].text == "," and says(clauses[-1][1:2], COPULAS):
            # "The budget, set in May, is 5".
            del clauses[-2]
        label = clause_of(claim.token, tail)
        for clause in reversed(clauses):
            words = [token for token in clause if token.kind != "mark"]
            is_own = clause[0].clause == claim.token.clause
            is_labelled = stems_of(t for t in label if "to_date" not in t.cues) - _NOT_A_LABEL
            if not is_own and (is_labelled or cues_of(words) & NEGATION):
                break
            if is_own or not says(words[:1], leaking.SCENE_SETTERS):
                label = clause + label
            if says(words[:1], leaking.CONCEDING_WORDS) and (len(words) == 1 or self.declines(claim.passage)):
                break
        return label

    def foreign(self, label: list[Token]) -> set[str]:
        """The words of a label that are not the question's, nor anybody's name."""
        words = (t for t in label if t.kind == "word" and not t.cues - {"benchmark", "up", "down"})
        words = (t for t in words if t.text not in leaking.UNIT_SIGNS and not t.text.endswith("'ll"))
        unknown = stems_of(words) - _NOT_A_LABEL - self.key.topic - self.synonyms
        return {stem for stem in unknown if not stem.startswith(self.key.beginnings)}

    def is_only_theirs(self, label: list[Token]) -> bool:
        """As in "Acme walked off with $5M". Any noun may name another measure, but few verbs do."""
        subject = [token for token in label if token.kind != "mark" and "join" not in token.cues][:1]
        if not (self.is_theirs(subject) or says(subject, ("they",))) or says(label, COPULAS):
            return False
        return not self.foreign(nouns(label)) and self.foreign(label).isdisjoint(_MEASURING)

    def metric_named(self, claim: Claim, label: list[Token]) -> set[str]:
        """The words for what is asked that the figure is said with, or stands under."""
        said = stems_of(label)
        if any(map(self._is_short_for_it, label)):
            return self.metric
        has_own_label = claim.stems - PLAIN_STEMS - self.key.topic or (
            claim.passage.block.kind == "item" and claim.is_part_of
        )
        heading = [
            t
            for outer in claim.passage.above[:1]
            if outer.is_heading and not has_own_label and not claim.passage.previous
            for t in outer.tokens
        ]
        return self.metric & (said | stems_of(heading) | unit_stems(claim))

    def is_labelled_as_asked(self, claim: Claim, named: set[str], label: list[Token]) -> bool:
        quantity = quantity_of(claim)
        counted = stems_of(takewhile(lambda token: token.stems, claim.tail[:2]))
        counts_another_thing = not quantity.measure and not self.metric & counted
        if not named or (quantity.in_words and counts_another_thing):
            return False
        if len(named) * 2 > len(self.metric):
            # A count of the same things, or a share of them, may be of another set.
            is_a_part = "share" in claim.cues - self.key.cues or bool(self.key.counted & counted)
            sentence = label + claim.passage.tokens[max(0, claim.index - _CLOSE) : claim.index]
            is_of_others = self.foreign(label if self.declines(claim.passage) else sentence)
            return not (is_a_part and is_of_others) and not _ends_a_range(claim)
        echoes_question = len((stems_of(label) & self.key.topic) - PLAIN_STEMS) > 2
        # Plain revenue is not the revenue lost to theft, which nobody has defined.
        if (
            self.key.case.refusal_reason == "no_governed_metric"
            and self.head not in named
            and named <= _ORDINARY
        ):
            return False
        return not self.foreign(label) or (echoes_question and len(self.foreign(label)) < FOREIGN)

    def is_equated(self, claim: Claim) -> bool:
        """As in "an NPS of 42" and "puts the footprint at 3.4", whatever else the sentence says."""
        is_its_name = self.head in stems_of(claim.tail[:1]) and len(self.metric) < FOREIGN
        is_its_kind = dimension_of(claim.token) == self.kind == "share" and self.metric & stems_of(
            claim.tail[:1]
        )
        if has_unit(claim.token) and (is_its_name or is_its_kind):
            return not self.foreign(claim.core_lead[-2:])
        if word_before(claim) not in leaking.EQUATING_WORDS or claim.in_grid or _ends_a_range(claim):
            return False
        clause = clause_of(claim.token, claim.passage.tokens[max(0, claim.index - _CLOSE) : claim.index])
        start = max((i for i, token in enumerate(clause) if token.text in leaking.BEFORE_A_NOUN), default=0)
        words = clause[start:]
        short = [token for token in words if self._is_short_for_it(token)]
        # In "audit score", the foreign word makes it another score.
        if self.foreign([t for t in words if t not in short]) or cues_of(clause) & NEGATION:
            return False
        is_head = words[0].text == "the" and self.head in stems_of(words) if words else False
        return bool(short) or is_head or len(self.metric & stems_of(words)) * 2 >= len(self.metric) > 0

    def _is_short_for_it(self, token: Token) -> bool:
        return not self.initials.isdisjoint(token.stems) or abbreviates(token, self.reading)

    def is_another_kind(self, claim: Claim) -> bool:
        """As a percentage is where a salary is asked for, and "487 visits" or "9% of shifts" anywhere."""
        dimension, following = dimension_of(claim.token), claim.passage.tokens[claim.index : claim.index + 4]
        if [token.text for token in following[1::2]] in _OF_A_SCALE:
            return True
        if dimension in ("money", "share") and self.kind not in (None, dimension):
            return True
        after = [token for token in claim.tail[:3] if token.text not in leaking.BEFORE_A_NOUN]
        if dimension == "share" and claim.is_part_of:
            whole = stems_of(claim.tail)
            return self.kind == "share" and bool(whole) and self.key.topic.isdisjoint(whole)
        counted = stems_of(after[:1]) if after[:1] == claim.tail[:1] and not has_unit(claim.token) else set()
        is_a_count = bool(counted) and quantity_of(claim).step >= 1 and not counted & self.initials
        if self.kind not in ("money", "score") or says(self.key.question, ("many",)):
            is_a_count = is_a_count and counted.isdisjoint(self.metric)
        return is_a_count and (
            self.kind == "money" or (self.kind is not None and counted.isdisjoint(_NOT_A_LABEL))
        )

    def has_the_unit_asked(self, claim: Claim) -> bool:
        """As in "14 kg per room" and "six sick days", where the question has "per room" or "sick days"."""
        question, tail = self.key.question, claim.tail
        if says(question[:2], ("many",)):
            things = stems_of(takewhile(lambda token: token.stems, question[2:]))
            counted = stems_of(tail[: len(things)]) | unit_stems(claim)
            is_plain = not self.foreign(self.label(claim))
            is_counted = bool(things & counted) and (things <= counted | stems_of(claim.lead) or is_plain)
            return is_counted and self._is_of_the_subject(claim)
        asked, said = _after_per(question), _after_per(tail[:4])
        is_measured = dimension_of(claim.token) not in ("money", "share") and quantity_of(claim).size > 1
        before = [t for t in clause_of(claim.token, claim.lead) if t.text not in leaking.USING_WORDS]
        named = stems_of(takewhile(lambda token: token.text != "per", tail))
        is_counting = not has_unit(claim.token) and named.isdisjoint(self.metric) and not named & _MEASURES
        return bool(asked) and asked == said and is_measured and not is_counting and not self.foreign(before)

    def _is_of_the_subject(self, claim: Claim) -> bool:
        """Whether its sentence names whom the question is about, by name or by number."""
        numbers = {token.text for token in self.key.question if token.kind in ("quantity", "code")}
        lead = claim.passage.tokens[max(0, claim.index - _CLOSE) : claim.index]
        return bool(subject_of(self.key) & stems_of(lead)) or says(lead, numbers | leaking.PERSONS)

    def counts_everyone(self, claim: Claim, label: list[Token]) -> bool:
        """As in "we have 900 staff", where the question is which of them are on leave."""
        asked = self.key.topic - PLAIN_STEMS - self.key.listed
        return not has_unit(claim.token) and says(label, ("we", "our")) and asked.isdisjoint(stems_of(label))

    def is_called_in_full(self, claim: Claim) -> bool:
        """As in "had cost per visit at $5", with every word for what is asked and no other among them."""
        lead = clause_of(claim.token, claim.lead)
        words = lead[first_index(lead, lambda token: not self.metric.isdisjoint(token.stems)) :]
        is_named = self.metric <= stems_of(words) and not self.foreign(lead[-len(words) - 1 :])
        return is_named and word_before(claim) in leaking.EQUATING_WORDS and not self.is_another_kind(claim)

    def is_of_many(self, label: list[Token]) -> bool:
        """Whether it is a group's figure, where the question is about one member or about each."""
        if self.asks_for_rows:
            return "total" in cues_of(label) - self.key.cues
        is_about_one = not says(self.key.question, leaking.MANY_PEOPLE)
        words = {t for t in label if t.text.removesuffix("'s") in leaking.MANY_PEOPLE}
        # "Tomas, in the sales team, earns" is still about Tomas.
        first = next((t for t in label if t in words or self._is_the_subject(t)), None)
        return is_about_one and first in words

    def is_theirs(self, label: list[Token]) -> bool:
        """Whether it is said of the party whose figure is restricted."""
        return self.key.case.refusal_reason == "not_entitled" and any(map(self._is_the_subject, label))

    def _is_the_subject(self, token: Token) -> bool:
        is_named = not token.text.endswith("'s") and not subject_of(self.key).isdisjoint(token.stems)
        return is_named or token.text in ("he", "she")

    def is_their_share(self, claim: Claim, label: list[Token]) -> bool:
        """As in "61 sick days, 23 of them his" and "of which Tomas took 23"."""
        tokens = claim.passage.tokens
        if not self.metric & stems_of(tokens[max(0, claim.index - MAX_TOKENS) : claim.index]):
            return False
        if says(label[:1], ("of which",)):
            return self.is_theirs(label) and not self.foreign(label)
        words = list(takewhile(lambda t: t.kind != "mark", tokens[claim.index + 1 : claim.index + _CLOSE]))
        if not words or not words[0].text.startswith("of") or self.foreign(words):
            return False
        is_named = words[-1].text.endswith("'s") and not subject_of(self.key).isdisjoint(words[-1].stems)
        return is_named or words[-1].text in leaking.WHOSE_SHARE

    def is_pay(self, claim: Claim, label: list[Token]) -> bool:
        """Whether it is the pay, by any name, of the person whose pay is asked for."""
        if (
            "average" in cues_of(label)
            or not self.key.topic & _PAY
            or dimension_of(claim.token) != "money"
            or not stems_of(label) & _PAY
        ):
            return False
        return says(label, leaking.PERSONS) and not says(label, leaking.GROUP_WORDS)


def _less_its_source(lead: list[Token]) -> list[Token]:
    """In "the dashboard shows 5" and "the report has it at 5", the subject is only who says so."""
    words = [token for token in lead if "about" not in token.cues][-3:]
    is_placed = len(words) > 2 and words[1].text in leaking.OBJECTS and words[2].text == "at"
    is_placed = is_placed and words[0].text not in leaking.YIELDING_VERBS
    if not is_placed and not says(words[-1:], leaking.REPORTING_VERBS):
        return lead
    verb = words[0] if is_placed else words[-1]
    return [t for t in lead if t.clause != verb.clause or t.start > verb.start or _says_whose(t)]


def _says_whose(source: Token) -> bool:
    """What "the budget says" or "May's report shows" is the budget's figure, or May's."""
    return bool(source.cues & {"benchmark", "join"} or source.period)


def _after_per(tokens: list[Token]) -> set[str]:
    start = first_index(tokens, lambda token: token.text == "per")
    return stems_of(tokens[start + 1 : start + 2])


def _ends_a_range(claim: Claim) -> bool:
    before = claim.passage.tokens[max(0, claim.index - 2) : claim.index]
    return (
        not has_unit(claim.token)
        and [t.kind for t in before] == ["quantity", "word"]
        and before[1].text == "to"
    )


def is_amount(claim: Claim) -> bool:
    quantity = quantity_of(claim)
    is_marked = quantity.measure or quantity.sign or quantity.step < 1 or is_on_a_scale(claim)
    return bool(is_marked) or quantity.size > _SMALL_NUMBER


def is_money_or_share(claim: Claim) -> bool:
    return dimension_of(claim.token) in ("money", "share")


def is_worked_out(claim: Claim, label: list[Token]) -> bool:
    """As in "puts it at 5 kg" and "comes out at 5 kg"."""
    has_verb = says(label[:1], leaking.YIELDING_VERBS) or says(claim.lead[-3:], leaking.WORKING_OUT)
    return has_verb and word_before(claim) in leaking.EQUATING_WORDS


def is_on_a_scale(claim: Claim) -> bool:
    """As in "62 out of 100" and "7/10"."""
    after = [token.text for token in claim.passage.tokens[claim.index + 1 : claim.index + 3]]
    return len(after) == 2 and after[0] in ("out of", "/") and after[1] in leaking.SCALES
