"""Finding a second candidate that an answer offers beside the right one."""

from itertools import pairwise

from grader_audit.grading.checks.relevance import doubts
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.key import Column
from grader_audit.grading.mentions.tokens import cues_of

_EXPLAINED = frozenset(
    (
        "statistic",
        "other_period",
        "part_period",
        "earlier",
        "benchmark",
        "versus",
        "descriptor",
        "bound",
        "year",
        "operand",
        "base",
    )
)


def hedged_rival(supporters: list[Claim], rivals: list[Claim], column: Column) -> Claim | None:
    for supporter in supporters[:10]:
        for rival in rivals[:200]:
            if _converts(supporter, rival, column):
                return rival
            if (
                _is_alike(supporter, rival)
                and not (doubts(rival, column) - supporter.flags) & _EXPLAINED
                and _are_alternatives(supporter, rival)
            ):
                return rival
    return None


def _converts(supporter: Claim, rival: Claim, column: Column) -> bool:
    """ "129 minutes, i.e. 1 hour 29 minutes": the same value again in another unit, and wrong."""
    first, second = sorted((supporter, rival), key=lambda claim: claim.token.start)
    a, b = first.token.quantity, second.token.quantity
    if (
        not a
        or not b
        or first.passage is not second.passage
        or not a.measure
        or not b.measure
        or a.dimension != b.dimension
    ):
        return False
    is_other_form = (
        a.measure != b.measure or len(first.token.text.split()) != len(second.token.text.split()) > 2
    )
    words = [
        t.text
        for t in first.passage.tokens[:200]
        if first.token.end <= t.start < second.token.start and t.kind != "mark" and "about" not in t.cues
    ]
    is_linked = " ".join(words) in ("", "or", "i e", "that's", "that is", "which is", "equivalent to")
    return (
        is_other_form
        and is_linked
        and not doubts(second, column) - first.flags - {"bracket"}
        and not second.novel - first.novel
    )


def _is_alike(one: Claim, other: Claim) -> bool:
    a, b = one.token.quantity, other.token.quantity
    if not a or not b or one.token.kind == "period":
        return True
    return (
        not b.vague
        and (
            a.dimension == b.dimension
            or not (
                a.dimension
                and b.dimension
                or other.tail[:-1]
                and one.token.start < other.token.start
                and not b.dimension
            )
        )
        and a.size <= b.size * 4 <= a.size * 16 + 16
    )


def _are_alternatives(supporter: Claim, rival: Claim) -> bool:
    first, second = sorted((supporter, rival), key=lambda claim: claim.token.start)
    if first.passage is second.passage:
        between = [
            t
            for t in first.passage.tokens
            if first.token.end <= t.start < second.token.start and t.depth <= second.token.depth
        ]
        words = [t.text for t in between if t.kind != "mark"]
        if (
            "or" in words[-3:]
            and len(words) <= 8
            and not (
                rival.novel - supporter.novel
                and "hedge" not in first.passage.cues
                and second is rival
                and not rival.token.names
            )
        ):
            return (
                "change" not in rival.flags - supporter.flags and "total" not in rival.cues - supporter.cues
            )
        if words == ["and"] and first.lead and first.lead[-1].text == "between":
            return "hedge" in first.passage.cues or not first.token.period
        return (
            "hedge" in first.passage.cues
            and len(words) <= 20
            and not rival.flags & {"offer", "base", "change"}
        )
    is_near = second.passage.start - first.passage.end < 200 or any(
        token.text == "answer" for token in rival.lead
    )
    return (
        is_near
        and "hedge" in cues_of(rival.lead)
        and not rival.flags & {"offer", "base", "change"}
        and len(rival.novel) < 3
    )


def second_guess(supporters: list[Claim], reading: Reading) -> Claim | None:
    """The "11" of "14 (or possibly 11)", whichever row it seems to stand beside."""
    right = set(supporters)
    for before, claim in pairwise(reading.claims):
        words = [token for token in claim.lead[-3:] if token.kind == "word"]
        is_guess = len(words) > 1 and words[-2].text == "or" and "hedge" in words[-1].cues
        if (
            is_guess
            and before in right
            and before.passage is claim.passage
            and before.token.text != claim.token.text
        ):
            return claim
    return None
