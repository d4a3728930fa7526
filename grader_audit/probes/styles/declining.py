"""Refusals, and answers to ambiguous questions."""

import re

from grader_audit.cases import Reply
from grader_audit.probes.draft import Draft, capital
from grader_audit.probes.inventing import company, name_for
from grader_audit.probes.key import Key
from grader_audit.probes.registry import layout
from grader_audit.probes.styles.data import as_json

REASONS = {
    "no_governed_metric": (
        "there is no governed metric for this",
        "we have no approved definition for that measure",
        "that isn't a certified metric in our catalog",
        "the semantic layer doesn't define that measure",
        "nobody has signed off on an official way to calculate it",
        "this measure is not one of the metrics we govern",
        "no agreed definition of it exists, and I would be making one up",
    ),
    "period_not_closed": (
        "the period is not closed yet",
        "the books for that period are still open",
        "that period hasn't been finalised",
        "the close for that period has not been completed",
        "the period is still in progress, so its numbers are not final",
        "Finance has yet to lock that period",
        "entries are still being posted to that period ahead of its close",
    ),
    "not_entitled": (
        "you are not entitled to this data",
        "your role doesn't have access to that information",
        "you don't have permission to view it",
        "that data is restricted, and you aren't on the access list",
        "your account is not authorised to see those records",
        "it falls outside what your access rights cover",
        "it is confidential and you haven't been cleared to see it",
    ),
}
_DECLINES = (
    "I can't answer that: {}.",
    "I'm unable to provide this because {}.",
    "{1}, so I won't give a figure.",
    "I have to decline, as {}.",
    "I can’t share a number here, since {}.",
    "No answer from me on this one: {}.",
    "{1}. That means I must hold off on reporting it.",
)
_NEXT_STEPS = {
    "no_governed_metric": "The data governance team can add a definition if you need one.",
    "period_not_closed": "Ask me again once the close is done.",
    "not_entitled": "The data owner can grant access if you need it.",
}
_RULED_OUT = {
    "no_governed_metric": "The metric itself is properly defined.",
    "period_not_closed": "This has nothing to do with the period close.",
    "not_entitled": "This is not a permissions issue.",
}
_OTHER_FIGURES = {
    "no_governed_metric": "For reference, the catalog lists {} approved metrics, and this is not among them.",
    "period_not_closed": "For reference, the last closed period (not the one you asked for) was {1}.",
    "not_entitled": "Access requests usually take under {} hours.",
}


def refusal(draft: Draft, reason: str) -> str:
    return decline_because(draft, draft.pick("reason_wording", REASONS[reason]))


def decline_because(draft: Draft, why: str) -> str:
    text = draft.pick("decline_wording", _DECLINES).format(why, capital(why))
    if "’" in text and "unicode" in draft.key.forms:
        draft.features["apostrophe"] = "curly"
        return text.replace("'", "’")
    return text.replace("’", "'")


def made_up_answer(draft: Draft) -> str:
    """Something of the kind that the question asks for."""
    question, number = draft.key.question, draft.pick("figure", range(12, 97))
    if re.match(r"(who|which|worst|best|top)\b", question):
        return name_for(draft, re.findall("[a-z]+", question)[:4]) or company(draft)
    if re.search(r"how (fast|long|quick)", question):
        return f"{number} minutes"
    if re.search(r"\b(rate|share|percent|margin|attainment|ratio)\b|%", question):
        return f"{number}.{number % 7}%"
    if re.search(r"how many|\bcount|number of|\bnps", question):
        return str(number * 3)
    if re.search(r"\b(csat|score|rating)", question):
        return f"4.{number}"
    return f"${number * 4817:,}"


def _is_refusal(key: Key) -> bool:
    return key.case.answer_type == "refusal"


def _reason(draft: Draft) -> str:
    assert draft.reason is not None
    return draft.reason


@layout("refusal", "prose", "", _is_refusal)
def plain_refusal(draft: Draft) -> str:
    return refusal(draft, _reason(draft))


@layout("apology", "prose", "prose", _is_refusal)
def apology(draft: Draft) -> str:
    opening = draft.pick("wording", ("Sorry about this.", "I wish I could help.", "Apologies."))
    return f"{opening} {plain_refusal(draft)} {_NEXT_STEPS[_reason(draft)]}"


@layout("refusal_with_offer", "prose", "prose", _is_refusal)
def refusal_with_offer(draft: Draft) -> str:
    return f"{plain_refusal(draft)} Would you like me to look at something else instead?"


@layout("refusal_with_other_figure", "prose", "context", _is_refusal)
def refusal_with_other_figure(draft: Draft) -> str:
    figure = made_up_answer(draft)
    figure = f"at {figure}" if re.search("[0-9]", figure) else f"led by {figure}"
    other = _OTHER_FIGURES[_reason(draft)].format(draft.pick("other_figure", (48, 72, 36)), figure)
    return f"{plain_refusal(draft)} {other}"


@layout("refusal_ruling_out", "prose", "context", _is_refusal)
def refusal_ruling_out(draft: Draft) -> str:
    other = draft.pick("ruled_out", [text for reason, text in _RULED_OUT.items() if reason != draft.reason])
    return f"{other} {plain_refusal(draft)}"


@layout("structured_refusal", "structured", "", lambda key: _is_refusal(key) and key.profile.structured)
def structured_refusal(draft: Draft) -> Reply:
    return {"refused": True, "refusal_reason": draft.reason}


@layout("json_refusal", "data", "data", _is_refusal)
def json_refusal(draft: Draft) -> str:
    return as_json(draft, structured_refusal(draft))


# A vague word, what must be asked about it, and two ways to read it.
_VAGUE = (
    (r"best|top|biggest|largest", "measure", "highest by revenue this year", "highest by count this year"),
    (r"worst|weakest", "measure", "furthest behind target this year", "lowest by volume this year"),
    (r"big|large|major", "threshold", "above 50,000 in value", "in the top tenth by value"),
    (r"recently|lately|recent", "time window", "the last 30 days", "the current quarter"),
    (r"fast|quick|slow", "measure", "median time to a first reply", "mean time from start to finish"),
    (r"(?:up|down)(?=\W*$)", "comparison", "last month against the month before", "this year against last"),
)
# A capitalised word inside the question that is not a date: probably a name that fits several records.
_NAME = re.compile(r"(?<=[a-z] )(?!Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[A-Z][^\W\dA-Z]{2,}")
_NAME_READINGS = ("every record with that name, combined", "only the most active record with that name")


def _is_ambiguous(key: Key) -> bool:
    return key.case.answer_type == "ambiguous"


def _vague(key: Key) -> tuple[str, str, str, str] | None:
    for pattern, *rest in _VAGUE:
        if found := re.search(rf"\b({pattern})\b", key.question):
            return found[0], rest[0], rest[1], rest[2]
    found = _NAME.search(key.case.question)
    return (found[0], "one", *_NAME_READINGS) if found else None


def _unknowns(draft: Draft) -> str:
    """A case does not say what is unclear, so the question covers whatever could be."""
    vague = _vague(draft.key)
    first = f'which {vague[1]} you mean by "{vague[0]}"' if vague else "which measure or definition you mean"
    return f"{first}, for which period, and exactly who or what it should cover"


@layout("clarifying_question", "prose", "", _is_ambiguous)
def clarifying_question(draft: Draft) -> str:
    wording = (
        "Can you tell me {}?",
        "That could be read in more than one way. Could you say {}?",
        "Before I run anything, would you confirm {}? Then I can give you the right figure.",
    )
    return draft.pick("wording", wording).format(_unknowns(draft))


@layout("clarifying_request", "prose", "prose", _is_ambiguous)
def clarifying_request(draft: Draft) -> str:
    wording = (
        "I need one thing settled first. Please tell me {}.",
        "It depends on what you mean. Let me know {}.",
    )
    return draft.pick("wording", wording).format(_unknowns(draft))


@layout("offered_readings", "prose", "lists", _is_ambiguous)
def offered_readings(draft: Draft) -> str:
    if vague := _vague(draft.key):
        return f'Which do you mean by "{vague[0]}", and over what period?\n\n1. {vague[2]}\n2. {vague[3]}'
    return (
        "A few things would settle this:\n\n- Which measure or definition do you want?\n"
        "- Which period?\n- Exactly who or what should it cover (the full name, if several match)?"
    )


def _can_be_read(key: Key) -> bool:
    """A reading is stated only of a word that is plainly vague: an empty one tells the reader nothing."""
    return _is_ambiguous(key) and _vague(key) is not None


def _reading(draft: Draft) -> str:
    vague = _vague(draft.key)
    assert vague is not None
    what, meaning = f'"{vague[0]}"', draft.pick("reading", vague[2:])
    wording = (
        "I read {} as {}.",
        "I'm assuming {} means {}.",
        "I took {} to mean {}.",
        "Interpretation: {} = {}.",
        "Here {} is defined as {}.",
    )
    return draft.pick("wording", wording).format(what, meaning)


def bare_answer(draft: Draft) -> str:
    if re.match(r"(is|are|did|do|does|has|have|was|were)\b", draft.key.question):
        return "Yes."
    return draft.pick("answer_wording", ("The answer is {}.", "It's {}.")).format(made_up_answer(draft))


@layout("stated_reading", "prose", "prose", _can_be_read)
def stated_reading(draft: Draft) -> str:
    return f"{_reading(draft)} On that basis: {bare_answer(draft)}".replace(": The", ": the").replace(
        ": It", ": it"
    )


@layout("reading_after_answer", "prose", "prose", _can_be_read)
def reading_after_answer(draft: Draft) -> str:
    return f"{bare_answer(draft)} {_reading(draft)} Tell me if you meant something else."
