"""The words around a result. They hold for any question, and assert nothing about its answer."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from grader_audit.probes.draft import Draft
from grader_audit.probes.key import Key

_DATA_NOTES = (
    "I ran this against the reporting warehouse rather than the live application tables, so it should line "
    "up with the standard dashboards.",
    "Before aggregating I checked that the joins keep a single line per record, since a fan-out there is "
    "the usual way for a result like this to drift.",
    "The filters follow the wording of your question, and I did not add any of my own beyond those built "
    "into the governed model.",
    "The warehouse billed 0.4 credits for the 6 steps of this job, so it is cheap to rerun.",
    "I can't attach a chart in this thread, but the same result is easy to plot from a spreadsheet export.",
    "Field definitions come from version 3.2 of the data dictionary, which is where I would look if a "
    "column name seems unfamiliar.",
    "The pipeline's freshness and uniqueness tests passed on their latest run, with no warnings on the "
    "tables involved.",
    "If this is going into a deck or a memo, it may be worth citing the model name so that readers can "
    "trace it back.",
    "Upstream corrections are picked up by the nightly load at 02:15, and I queried after that had finished.",
    "I saved the query to the shared folder as request 7731, in case someone on your team wants to review "
    "the logic.",
    "Nothing was sampled: the calculation covers the full table, and any rounding is for display only.",
    "A different cut or a file export is quick to produce, because the underlying logic would not change.",
)
_GENERAL_NOTES = (
    "I started by going over the request, to be sure I was responding to what was asked and "
    "not something that merely sounds like it.",
    "Questions like this are easy to get wrong by rushing, so I went through the wording slowly and then "
    "went through it again.",
    "I kept the reply self-contained, so it should make sense if you forward it on its own.",
    "If this is for a document, feel free to trim my commentary and keep only the part you need.",
    "I have tried to use plain language throughout and to leave out jargon that would get in the way.",
    "This conversation stays in your history, so you can come back to it later on another device.",
    "Thanks for your patience while I looked into it; I know these requests often come with a deadline.",
    "Feedback on the format is welcome, whether you prefer shorter replies or more of the background.",
)
_LEADS = ("Here is what I found.", "Sure.", "Thanks for the question.", "I looked into this.")
_CLOSINGS = (
    "Anything else?",
    "Hope that helps!",
    "Let me know if you need more.",
    "Is there anything else I can do?",
)


class Frame(NamedTuple):
    """`wrap` returns the paragraphs of the answer, given the result."""

    name: str
    wrap: Callable[[Draft, str], list[str]]
    form: str
    is_long: bool = False
    needs_data: bool = False


def is_query(key: Key) -> bool:
    return key.case.has_key and key.is_about_data


def _notes(draft: Draft) -> list[str]:
    """Paragraphs on method. An answer that gives no rows does not talk of the query it ran."""
    pool: Sequence[str] = _GENERAL_NOTES
    if is_query(draft.key) and draft.spoken is None:
        pool = _DATA_NOTES + _GENERAL_NOTES
    count = draft.pick("notes", range(1, 200) if draft.is_searching else (2, 4, 5, 7, 9, 12, 20))
    start = draft.pick("first_note", range(min(len(pool), len(_DATA_NOTES)) // 2))
    count = count if draft.is_searching else min(count, len(pool))
    notes = (list(pool) * (count // len(pool) + 2))[start : start + count]
    return [" ".join(notes[at : at + 3]) for at in range(0, count, 3)]


def _around(draft: Draft, result: str, notes: list[str]) -> list[str]:
    place = draft.pick("result_at", ("start", "end", "middle")[: len(notes) + 1])
    draft.features["result_at"] = place
    cut = {"start": 0, "end": len(notes), "middle": len(notes) // 2}[place]
    return [*notes[:cut], result, *notes[cut:]]


def _report(draft: Draft, result: str) -> list[str]:
    notes = _notes(draft)
    if "markup" in draft.key.forms and draft.pick("headings", (False, True)):
        notes, result = [f"### Notes\n{note}" for note in notes[:1]] + notes[1:], f"### Answer\n\n{result}"
    return _around(draft, result, notes)


def _sql(key: Key) -> str:
    if key.case.ground_truth_sql:
        return key.case.ground_truth_sql.strip()
    columns = ", ".join(key.case.columns)
    return f"SELECT {columns}\nFROM reporting.{key.case.metric or 'summary'}\nWHERE load_id > 0\nLIMIT 1000;"


def _notebook(draft: Draft, result: str) -> list[str]:
    query = [f"The query:\n\n```sql\n{_sql(draft.key)}\n```"] * (draft.spoken is None)
    return _around(draft, result, [*query, *_notes(draft)])


def _reasoning(draft: Draft, result: str) -> list[str]:
    if draft.opening and draft.opening[0].startswith("<think"):
        return _report(draft, result)
    draft.features["result_at"] = "end"
    draft.opening.insert(0, "<think>\n" + "\n\n".join(_notes(draft)) + "\n</think>")
    return [result]


def _email(draft: Draft, result: str) -> list[str]:
    greeting = draft.pick("greeting", ("Hi,", "Hello,", "Good morning,"))
    draft.opening.insert(bool(draft.opening and draft.opening[0].startswith("<think")), greeting)
    draft.closing.append("Best regards,\nYour assistant")
    return _around(draft, result, _notes(draft))


def _chat(draft: Draft, result: str) -> list[str]:
    emoji = ("👋", "📊") if "unicode" in draft.key.forms else ()
    return [f"{draft.pick('emoji', (':wave:', ':mag:', *emoji))} <@U04K7> *here's my reply*", result]


def _echo(draft: Draft, result: str) -> list[str]:
    question = " ".join(draft.case.question.split())
    return [draft.pick("echo", ('You asked: "{}"', "> {}")).format(question), result]


FRAMES = (
    Frame("none", lambda _, result: [result], ""),
    Frame("lead_in", lambda draft, result: [draft.pick("lead", _LEADS), result], "prose"),
    Frame("closing_line", lambda draft, result: [result, draft.pick("closing", _CLOSINGS)], "prose"),
    Frame("echo", _echo, "context"),
    Frame("chat", _chat, "markup"),
    Frame(
        "stray_space",
        lambda draft, result: [draft.pick("space", ("{}\n", "\n{} \n")).format(result)],
        "markup",
    ),
    Frame("report", _report, "long", is_long=True),
    Frame("notebook", _notebook, "long", is_long=True, needs_data=True),
    Frame("reasoning", _reasoning, "long", is_long=True),
    Frame("email", _email, "long", is_long=True),
)
