"""Whether a statement is about the key's figures, and not about another measure, period or footing."""

from collections.abc import Collection, Iterable
from itertools import pairwise

from grader_audit.grading.checks.wording import NEGATION, has_name, has_outsider, says
from grader_audit.grading.claims.claim import Flag
from grader_audit.grading.claims.nouns import nouns
from grader_audit.grading.derived.facts import MAX_TOKENS, Facts
from grader_audit.grading.derived.figure import FOREIGN
from grader_audit.grading.derived.statement import Sentence, Statement
from grader_audit.grading.mentions.periods import YEAR
from grader_audit.grading.mentions.stems import stems
from grader_audit.grading.mentions.tokens import Token, cues_of, stems_of
from grader_audit.grading.vocabulary import statements as vocabulary
from grader_audit.grading.vocabulary.cues import Cue
from grader_audit.grading.vocabulary.words import PREPOSITIONS

_WITHHOLDING: frozenset[Cue] = frozenset(("hedge", "rest", "retracted", "span"))
_WORKED_OUT, _RATES = stems(vocabulary.WORKED_OUT_NOUNS), stems(vocabulary.RATE_WORDS)
_SAME_MEASURES = [(stems(said), stems(asked)) for said, asked in vocabulary.SAME_MEASURES.items()]
_SAME_BEGINNING, _LONGEST_TOPIC = 5, 8


def is_about_the_key(
    statement: Statement, allowed: Collection[Flag] = (), known: Collection[Token] = (), strangers: int = 0
) -> bool:
    """`known` holds the tokens that the check has accounted for, and `strangers` the nouns it lets pass."""
    facts, tokens = statement.facts, statement.passage.tokens
    known = {*known, statement.token, *(t for t in tokens if facts.steps and "to_date" in t.cues)}
    known |= _idioms(statement.words)
    words = [token for token in statement.words if token not in known]
    if _flags(statement, words, known).difference(allowed, facts.usual) or has_outsider(statement.words):
        return False
    if cues_of(words) & (NEGATION | _WITHHOLDING - facts.key.cues):
        return False
    if statement.sentence.context.intersection([*words, statement.quote]) - known:
        return False
    found = _other_things([noun for noun in nouns(statement.words) if noun not in known], facts)
    if statement.is_anchored:
        return found <= strangers + 1
    is_elsewhere = _is_on_another_footing(statement, words) or _follows_another_measure(statement, words)
    return found <= strangers and not is_elsewhere


def _idioms(words: list[Token]) -> set[Token]:
    """The "margin" of "by a wide margin" is no measure, and the "no" of "no-shows" no denial."""
    return {one for one, other in pairwise(words) if (one.text, other.text) == ("no", "-")} | {
        words[index]
        for index in range(3, len(words))
        if words[index].text == "margin" and (words[index - 3].text, words[index - 2].text) == ("by", "a")
    }


def is_akin(stem: str, others: Iterable[str]) -> bool:
    """Whether it is one of the others, or begins like one: "conversions" and "converted"."""
    beginning = stem[:_SAME_BEGINNING] if len(stem) >= _SAME_BEGINNING else None
    return any(other == stem or (beginning and other.startswith(beginning)) for other in others)


def _flags(statement: Statement, words: list[Token], known: Collection[Token]) -> set[Flag]:
    facts, scope = statement.facts, statement.facts.reading.scope
    # In a key that runs over time, an earlier clause may tell of another stretch of it.
    is_told = bool(facts.steps) and has_name(statement.words) and not _fronted(statement)
    earlier = [t for t in statement.earlier if t not in known and not (is_told and (t.period or t.rank))]
    flags = scope.statement_flags(statement.passage, words, earlier) & (FOREIGN | {"statistic"})
    if (
        facts.steps
        and statement.token.cues & {"over", "under"}
        and not any(t.period for t in statement.passage.tokens)
    ):
        # "Three quarters were above 70%" is not narrowed by the stretch that an earlier sentence told of.
        flags.discard("part_period")
    flags -= {"apart"} if statement.excepted else set()
    is_yearly = facts.steps or "year" in facts.key.topic or any(p.length == YEAR for p in scope.timing.asked)
    return flags | {"other_period"} if says(statement.tail, ("year",)) and not is_yearly else flags


def _fronted(statement: Statement) -> list[Token]:
    """An opening phrase or label, which covers the whole sentence: "By headcount," and "Margin:"."""
    first = next(iter(statement.sentence.parts), statement.part)
    opening, is_label = first.tokens[0], first.after is not None and first.after.opener == ":"
    is_phrase = (
        opening.text in PREPOSITIONS or opening.text.endswith("ing") or opening.cues & {"rate", "versus"}
    )
    return first.tokens if first is not statement.part and (is_label or is_phrase) else []


def _is_whole(statement: Statement) -> bool:
    """Whether its clause has a subject and a verb of its own."""
    return has_name(statement.lead[:1]) and says(statement.lead, vocabulary.COPULAS)


def _other_things(named: list[Token], facts: Facts) -> int:
    """How many of the nouns name something that the key does not hold."""
    topic = facts.key.topic.union(*(said for said, asked in _SAME_MEASURES if asked & facts.key.topic))
    named = [token for token in named if not any(is_akin(stem, topic) for stem in token.stems)]
    if says(named, vocabulary.OF_MONEY) and all(series.dimension != "money" for series in facts.series):
        return len(named)
    has_rates = any(series.dimension == "share" for series in facts.series)
    worked_out = stems_of(named) & (_WORKED_OUT if has_rates else _WORKED_OUT | _RATES)
    return sum(facts.other_things([token]) for token in named) + len(worked_out)


def _has_other_things(words: list[Token], facts: Facts) -> bool:
    return bool(_other_things(nouns(words), facts)) or "statistic" in facts.reading.scope.unasked(words)


def _names_the_measure(words: list[Token], facts: Facts) -> bool:
    key = facts.key
    measure = key.counted.union(*(column.stems for column in key.columns)) - key.row_nouns
    return not measure.isdisjoint(stems_of(token for token in words if not token.names))


def _is_on_another_footing(statement: Statement, words: list[Token]) -> bool:
    """As in "relative to its size", "by headcount" and, a sentence before, "per head the order changes"."""
    facts, fronted, previous = statement.facts, _fronted(statement), statement.passage.previous
    near = [t for t in (fronted if _is_whole(statement) else statement.earlier) + words if t.kind == "word"]
    if says(near, vocabulary.OTHER_FOOTING - {token.text for token in facts.key.question}):
        return True
    before = statement.earlier + (previous.tokens[:MAX_TOKENS] if previous else [])
    return says(before, vocabulary.TURNING) or _has_other_things(fronted, facts)


def _leaves_out_its_noun(statement: Statement) -> bool:
    """The second of "A has the shortest visits. B has the longest" is about visits too."""
    previous, tail = statement.passage.previous, statement.tail
    if statement.token.text not in vocabulary.SUPERLATIVES or (nouns([statement.token, *tail[:1]])[1:]):
        return False
    before = (previous.tokens[:MAX_TOKENS] if previous else []) + statement.earlier
    ranked = [noun for word, noun in pairwise(before) if word.text in vocabulary.SUPERLATIVES and noun.stems]
    is_a_move = says(ranked[-1:], vocabulary.MOVE_NOUNS | vocabulary.STEP_NOUNS)
    return is_a_move or bool(_other_things(nouns(ranked[-1:]), statement.facts))


def _follows_another_measure(statement: Statement, words: list[Token]) -> bool:
    """Words that name no measure are about the last one named: "A has most staff, and B the fewest"."""
    facts, sentence, part = statement.facts, statement.sentence, statement.part.before
    if _names_the_measure(words, facts):
        return False
    if _leaves_out_its_noun(statement):
        return True
    while part:
        if any(token in sentence.cells for token in part.tokens):
            return False
        has_context, is_other = (
            not sentence.context.isdisjoint(part.tokens),
            _has_other_things(part.tokens, facts),
        )
        ranks = any(
            t.text in vocabulary.SUPERLATIVES or t.text in vocabulary.COMPARATIVES for t in part.tokens
        )
        if _names_the_measure(part.tokens, facts) and not has_context and not (is_other and ranks):
            return False
        # A whole clause leaves the key only if a figure or a ranking has led away from it.
        if (is_other and (has_context or ranks)) if _is_whole(statement) else (is_other or has_context):
            return True
        part = part.before
    previous = statement.passage.previous
    if not previous:
        return False
    tokens = previous.tokens[:MAX_TOKENS]
    # A short sentence may do nothing but change the subject: "I checked refunds too".
    is_a_topic = (
        len(tokens) <= _LONGEST_TOPIC and not has_name(tokens) and not _names_the_measure(tokens, facts)
    )
    is_carried = says(statement.lead[:1], vocabulary.PRONOUNS) and not statement.subject
    if not (is_a_topic or is_carried or Sentence(facts, previous, sentence.series).context):
        return False
    if is_a_topic and facts.reading.scope.novel(tokens) - facts.own_words:
        return True
    return not any(token in facts.findings.status for token in tokens) and _has_other_things(tokens, facts)
