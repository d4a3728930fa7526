"""Checking an answer whose key is one row: find the figure it offers for each column, and see that it commits."""

from grader_audit.cases import Unit, Value
from grader_audit.grading.checks.absence import denial, null_statement
from grader_audit.grading.checks.findings import Findings
from grader_audit.grading.checks.hedges import hedged_rival
from grader_audit.grading.checks.named import name_flags, unknown_winner
from grader_audit.grading.checks.refusal import refuses
from grader_audit.grading.checks.relevance import EXTREMES, doubts, noun_agreement, owners, weight
from grader_audit.grading.checks.values import agreement, closeness, fit, shown
from grader_audit.grading.checks.workings import is_working, looks_mistyped
from grader_audit.grading.checks.yes_no import check_yes_no
from grader_audit.grading.claims.claim import Claim, Flag
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column
from grader_audit.grading.mentions.stems import PLAIN_STEMS

# An answer leads with its result, or works up to it and says so.
FIRST_BONUS = 2.0
CONCLUSION_BONUS = 1.5
# How far a rival must outweigh the right figure to be taken as the answer.
MARGIN = 0.75
# Doubts that often hang over the answer itself: "Excluding tests, it was 5".
_WEAK: frozenset[Flag] = frozenset(("bracket", "condition", "apart", "qualified"))


def check_single_row(reading: Reading, findings: Findings) -> None:
    row = reading.key.case.expected[0]
    owned = {claim: owners(claim, reading) for claim in reading.claims if not claim.is_denied}
    for column in reading.key.columns:
        if column.unit is Unit.BOOLEAN and row[column.name] is not None:
            check_yes_no(reading, findings, column, bool(row[column.name]))
            continue
        siblings = [other for other in reading.key.columns if other is not column]
        claims = [
            claim
            for claim, columns in owned.items()
            if column in columns
            and (
                agreement(claim, column, row[column.name], reading) == "match"
                or not any(
                    o in columns and agreement(claim, o, row[o.name], reading) == "match" for o in siblings
                )
            )
        ]
        _check_value(reading, findings, column, row[column.name], claims)


def _check_value(
    reading: Reading, findings: Findings, column: Column, expected: Value, claims: list[Claim]
) -> None:
    wanted = shown(expected, column, reading.key)
    if column.unit is Unit.TEXT or (
        column.unit.is_period and reading.key.cues & EXTREMES and len(reading.key.columns) == 1
    ):
        for claim in claims:
            claim.flags |= name_flags(claim.token, claim.passage, reading)
        claims = [claim for claim in claims if not claim.is_denied]
    latest = max((claim.revision for claim in claims if _is_offered(claim, column, reading)), default=0)
    claims = [claim for claim in claims if claim.revision >= latest]
    weights = _weights(claims, column, reading)
    verdicts = {claim: agreement(claim, column, expected, reading) for claim in claims}
    supporters = [
        claim for claim in claims if verdicts[claim] == "match" and _can_support(claim, column, reading)
    ]
    rivals = [claim for claim in claims if verdicts[claim] == "differs"]
    if supporters:
        rivals = [
            claim for claim in rivals if not (column.unit.is_period and fit(claim, column, reading.key) < 2)
        ]
    best = max(supporters, key=weights.__getitem__, default=None)
    strongest = max(rivals or claims, key=weights.__getitem__, default=None)
    if best is None:
        said = null_statement(reading) if expected is None else denial(reading) if expected == 0 else None
        offered = [
            c
            for c in rivals
            if said
            and _is_offered(c, column, reading)
            and (c.token.start < said.start or _is_plain(c, column, reading))
        ]
        at = offered[0].token if offered else said or (strongest.token if strongest else None)
        findings.add("value", said is not None and not offered, column.name, wanted, at)
    elif rival := next(
        (
            c
            for c in rivals
            if (
                weights[c] > weights[best] + MARGIN * (c.token.start > best.token.start)
                or _shares_sentence(c, best)
            )
            and _displaces(c, supporters, column, reading)
        ),
        None,
    ):
        findings.add("value", False, column.name, wanted, rival.token)
    elif column.unit is Unit.TEXT and (stranger := unknown_winner(best, reading)):
        findings.add("value", False, column.name, wanted, stranger)
    else:
        findings.add("value", True, column.name, wanted, best.token)
        other = hedged_rival(supporters, rivals, column) or next(
            (c for c in rivals if _restates(c, supporters, column, expected, reading)), None
        )
        if other:
            findings.add("commitment", False, column.name, f"only {wanted}", other.token)
        for claim in supporters:
            findings.agree(claim.token)


def _weights(claims: list[Claim], column: Column, reading: Reading) -> dict[Claim, float]:
    weights = {claim: weight(claim, column, reading) for claim in claims}
    first = next((c for c in claims if _is_offered(c, column, reading)), None)
    if (
        first
        and column.unit is Unit.TEXT
        and not any(claim.passage is first.passage for claim in claims if claim is not first)
    ):
        # A name stands alone in the opening sentence only when it is the answer.
        weights[first] += FIRST_BONUS
    for claim in claims:
        stands_alone = (
            not claim.stems
            and not claim.in_grid
            and claim.passage.previous is None
            and len(claim.passage.tokens) < 4
        )
        weights[claim] += FIRST_BONUS * (claim is first) + CONCLUSION_BONUS * (
            _concludes(claim) or stands_alone
        )
    return weights


def _is_offered(claim: Claim, column: Column, reading: Reading) -> bool:
    """Whether nothing in its wording speaks against its being the answer."""
    if doubts(claim, column) - _WEAK or noun_agreement(claim, column, reading.key) < 0:
        return False
    quantity = claim.token.quantity
    if (
        quantity
        and column.numeric
        and (quantity.vague or (claim.token.text == "one" and noun_agreement(claim, column, reading.key) < 1))
    ):
        return False
    return (
        fit(claim, column, reading.key) == 2
        or all(token.kind == "mark" for token in claim.tail)
        or claim.in_grid
    )


def _can_support(claim: Claim, column: Column, reading: Reading) -> bool:
    if claim.passage.is_offer and claim.passage.tokens[-1].text == "?":
        return False
    if "also_ran" in claim.flags or (column.unit is Unit.TEXT and "versus" in claim.flags):
        return False
    if claim.token.quantity and not claim.token.quantity.size and refuses(reading.document):
        return False
    if "descriptor" in claim.flags and "year" in claim.flags and column.numeric:
        return False
    return not (
        "near_period" in claim.flags
        and column.numeric
        and not column.signed
        and reading.scope.period_flags(claim.passage.tokens)
    )


def _is_plain(claim: Claim, column: Column, reading: Reading, like: Claim | None = None) -> bool:
    """Whether it is said with nothing but the question's words, or those of the claim it is `like`."""
    key = reading.key
    novel = claim.novel - like.stems if like else claim.novel
    is_other_extreme = claim.cues & EXTREMES and not claim.cues & key.cues & EXTREMES
    return not (
        doubts(claim, column) or novel or is_other_extreme or claim.cues & {"rest", "each", "next"}
    ) and _is_offered(claim, column, reading)


def _displaces(rival: Claim, supporters: list[Claim], column: Column, reading: Reading) -> bool:
    """Whether the rival is offered as the answer while the right figure only ever stands for something else."""
    is_step = not doubts(supporters[0], column) & {"versus", "benchmark"} and is_working(
        rival, supporters[0], reading, must_be_shown=True
    )
    if is_step or not _is_offered(rival, column, reading):
        return False
    topic = reading.key.topic
    for claim in supporters:
        own_doubts = doubts(claim, column) - doubts(rival, column) - _WEAK
        if claim.token.start < rival.token.start:
            is_overruled = (
                claim.novel
                and any(token.text == "actually" for token in rival.lead)
                and rival.passage is claim.passage
            )
            is_elsewhere = (
                column.unit is Unit.TEXT
                and claim.novel
                and not claim.stems & topic
                and len(rival.stems & topic) > 1
                and not rival.novel
            )
            is_other_thing = (
                is_overruled
                or is_elsewhere
                or own_doubts - _typically(claim)
                or noun_agreement(claim, column, reading.key)
                < 0
                < noun_agreement(rival, column, reading.key) + bool(rival.stems & topic)
            )
            is_on_topic = (
                len(rival.stems & topic) >= min(2, len(claim.stems & topic)) or rival.passage is claim.passage
            )
            if not is_other_thing or not is_on_topic or len(rival.novel) > len(claim.novel) + 3:
                return False
        elif _concludes(claim) and not own_doubts - {"part_period", "change"}:
            return False
        elif (
            _is_offered(claim, column, reading)
            and not claim.novel
            and not claim.cues & EXTREMES - reading.key.cues
            and not claim.cues & {"rest", "next"}
            and _says_more(claim, rival, column, reading)
        ):
            return False
    return True


def _is_bare_verdict(claim: Claim, reading: Reading) -> bool:
    """ "The answer is 18", "That comes to 18": a sentence with one figure and nothing to say it is another."""
    opens = claim.passage.is_opening or any(
        token.text in ("answer", "figure", "result", "exact")
        or " " in token.text
        and "conclusion" in token.cues
        for token in claim.lead
    )
    is_alone = (
        len(reading.in_passage(claim.passage)) == 1 or any(token.text == "exact" for token in claim.lead)
    ) and not any(token.stems for token in claim.tail)
    if claim.in_grid:
        return (
            len(claim.passage.block.rows) <= 2 and len(claim.passage.block.rows[-1]) == 1 and not claim.novel
        )
    return opens and is_alone and not claim.novel and not claim.flags


def _says_more(claim: Claim, rival: Claim, column: Column, reading: Reading) -> bool:
    """Whether it has a word of the question that the rival lacks: the "late" of "1,205 orders, 20 late"."""
    own, theirs = (c.stems & reading.key.topic - PLAIN_STEMS for c in (claim, rival))
    return bool(own - theirs) or (own == theirs and column.unit is not Unit.TEXT)


def _shares_sentence(rival: Claim, right: Claim) -> bool:
    """ "We opened with 5 and ended with 4": the second figure leans on the first one's words."""
    return (
        rival.passage is right.passage
        and not rival.novel
        and (
            bool(right.novel and rival.token.names)
            or "contrast" in right.flags
            or any(t.text == "actually" for t in rival.lead)
        )
    )


def _typically(claim: Claim) -> set[Flag]:
    return {"statistic"} if any(token.text.startswith("typical") for token in claim.lead) else set()


def _concludes(claim: Claim) -> bool:
    return "conclusion" in claim.cues or any(token.text in ("=", "≈") for token in claim.lead[-1:])


def _restates(
    claim: Claim, supporters: list[Claim], column: Column, expected: Value, reading: Reading
) -> bool:
    """Whether a different figure is given in the question's own words, as if it were the answer again."""
    key = reading.key
    on_topic = claim.stems & key.topic
    if column.unit is Unit.TEXT:
        return _is_plain(claim, column, reading) and bool(
            claim.cues & key.cues & EXTREMES and on_topic or _is_bare_verdict(claim, reading)
        )
    is_slip = looks_mistyped(claim, supporters[0])
    opens_answer = claim is next(
        (c for c in reading.claims if fit(c, column, key) == 2 and not doubts(c, column) - _WEAK), None
    )
    if (
        is_slip
        and opens_answer
        and claim.passage.listing is None
        and not claim.in_grid
        and len(claim.novel) < 3
        and not any(c.token.start < claim.token.start for c in supporters)
    ):
        return not claim.cues & {"rest"} and (
            claim.passage is not supporters[0].passage or supporters[0].token.depth > 0
        )
    if not (
        _is_plain(claim, column, reading, supporters[0])
        or is_slip
        and len(claim.novel) < 3
        and not doubts(claim, column)
    ):
        return False
    if (
        is_working(claim, supporters[0], reading)
        or (claim.cues - key.cues) & {"up", "down", "share", "not"}
        and not column.signed
    ):
        return False
    if _is_bare_verdict(claim, reading):
        return closeness(claim, column, expected, reading) > 0.05 or expected == 0
    if not column.numeric:
        return (
            on_topic >= supporters[0].stems & key.topic
            and len(on_topic) > 1
            and claim.passage is not supporters[0].passage
        )
    is_named = (
        len(on_topic) >= 2
        or bool(on_topic & (column.stems | key.counted))
        or bool(claim.cues & {"total", "conclusion"})
    )
    is_part = claim.is_part_of and column.unit is Unit.COUNT
    is_whole = is_slip or len(on_topic) * 2 >= len(supporters[0].stems & key.topic)
    return is_named and is_whole and not is_part and closeness(claim, column, expected, reading) > 0.6
