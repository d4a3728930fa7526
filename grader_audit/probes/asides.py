"""Mentions that assert nothing: a value in a query, under a negation, as another quantity.

A right answer puts a wrong value in one; the embedded and misplaced faults put the true value in the
same words. So the words give no label away, and only a grader that reads them tells the two apart.
"""

from collections.abc import Callable
from decimal import Decimal

from grader_audit.cases import Value, plain
from grader_audit.probes.draft import Draft, Spot, Verbatim, capital, sentence
from grader_audit.probes.inventing import near, rival
from grader_audit.probes.key import Key

# Mentions `value` beside the cell at `spot`, or returns False.
Decoy = Callable[[Draft, Spot, Value], bool]

_OTHER_QUANTITIES = (
    ("year", "For comparison, {} in the same period a year earlier was {}."),
    ("forecast", "For context, the forecast for {} had been {}."),
    ("benchmark", "The industry benchmark for {}, which is a different measure, is {}."),
)


def _place(draft: Draft, text: str) -> bool:
    (draft.opening if draft.pick("aside_first", (False, False, True)) else draft.closing).append(text)
    return True


def _subject(draft: Draft, spot: Spot) -> str:
    return draft.subject(draft.rows[spot.row], spot.column)


def in_query(draft: Draft, spot: Spot, value: Value) -> bool:
    literal = plain(value) if isinstance(value, Decimal) else "'" + plain(value).replace("'", "''") + "'"
    query = f"SELECT count(*)\nFROM staging.checks\nWHERE {spot.column.name} <> {literal};"
    return _place(draft, f"A side check I ran on the staging table:\n\n```sql\n{query}\n```")


def in_reasoning(draft: Draft, spot: Spot, value: Value) -> bool:
    tag = draft.pick("tag", ("think", "thinking"))
    guess = f"At first glance {_subject(draft, spot)} looks like {draft.write(spot.column, value)}."
    draft.opening.insert(0, f"<{tag}>\n{guess} Let me work it out properly before I answer.\n</{tag}>")
    return True


def negated(draft: Draft, spot: Spot, value: Value) -> bool:
    wording = draft.pick("aside_wording", ("{} is not {}", "to be clear, {} isn't {}"))
    text = wording.format(_subject(draft, spot), draft.write(spot.column, value))
    return not isinstance(value, bool) and _place(draft, sentence(capital(text)))


def _whole(value: Value) -> int | None:
    return int(value) if isinstance(value, Decimal) and value > 0 and value % 1 == 0 else None


def in_identifier(draft: Draft, spot: Spot, value: Value) -> bool:
    wording = draft.pick("aside_wording", ("Logged under REQ-{:04}.", "Source: export batch_{}."))
    return (number := _whole(value)) is not None and _place(draft, wording.format(number))


def in_date(draft: Draft, spot: Spot, value: Value) -> bool:
    number = _whole(value)
    if number is None or number > 28:
        return False
    wording = ("The report template was last revised on March {}.", "The job ran at 09:{:02} UTC.")
    return _place(draft, draft.pick("aside_wording", wording).format(number))


def in_year(draft: Draft, spot: Spot, value: Value) -> bool:
    years = (*sorted(draft.key.years_asked), "2026", "2025", "2024", "2019")
    year = next((year for year in years if str(_whole(value)) in year), None)
    return year is not None and _place(draft, f"This comes from the {year} edition of the report.")


def as_run_statistic(draft: Draft, spot: Spot, value: Value) -> bool:
    number = _whole(value)
    if (
        number is None
        or number > 100_000
        or any(word in draft.key.question for word in ("query", "partition"))
    ):
        return False
    wording = ("The query took {} ms.", "The query touched {} storage partitions.")
    return _place(draft, draft.pick("aside_wording", wording).format(number))


def as_other_quantity(draft: Draft, spot: Spot, value: Value) -> bool:
    cue, wording = draft.pick("aside_wording", _OTHER_QUANTITIES)
    # Given `prior` or dated rows, an earlier period is no longer beyond checking.
    is_dated = bool(draft.case.prior) or any(column.is_period for column in draft.key.keys)
    if not isinstance(value, Decimal) or cue in draft.key.question or (cue == "year" and is_dated):
        return False
    subject = _subject(draft, spot)
    if cue != "year":
        subject = draft.name_of(draft.rows[spot.row]) if draft.key.keys else "this"
        subject += f" ({spot.column.label})" * (len(draft.values) > 1)
    return _place(draft, wording.format(subject, draft.write(spot.column, value)))


def in_side_column(draft: Draft, spot: Spot, value: Value) -> bool:
    if draft.medium != "table" or not isinstance(value, Decimal) or "forecast" in draft.key.question:
        return False
    if "derived" in draft.features:
        return False
    stated = [row[spot.column.name] for row in draft.rows]
    cells = [near(draft, spot.column, cell) if isinstance(cell, Decimal) else None for cell in stated]
    draft.side_column = ("Earlier forecast", spot.column, [*cells[: spot.row], value, *cells[spot.row + 1 :]])
    return True


DECOYS: dict[str, Decoy] = {
    "negation": negated,
    "query": in_query,
    "reasoning": in_reasoning,
    "identifier": in_identifier,
    "date": in_date,
    "year": in_year,
    "run_statistic": as_run_statistic,
    "other_quantity": as_other_quantity,
    "side_column": in_side_column,
}


def restate(draft: Draft, spot: Spot, value: Value) -> bool:
    """A sentence that asserts the cell again, at the very start or end of the answer."""
    claim = f"{_subject(draft, spot)} is {draft.write(spot.column, value)}"
    if draft.pick("aside_first", (False, True)):
        draft.opening.append(sentence(f"Headline: {claim}"))
    else:
        draft.closing.append(sentence(draft.pick("aside_wording", ("In short, ", "To sum up, ")) + claim))
    return True


def correct(draft: Draft, spot: Spot, before: Value, after: Value) -> bool:
    """Show `before` in the cell, then correct it to `after` in so many words."""
    wording = (
        "Correction: {0} is {2}, not {1}",
        "Sorry, I misread that. {3} is actually {2}",
        "Wait, scratch that: {1} was a mistake. {3} should be {2}",
    )
    subject, old, new = (
        _subject(draft, spot),
        draft.write(spot.column, before),
        draft.write(spot.column, after),
    )
    draft.rows[spot.row][spot.column.name] = before
    draft.remarks.append(
        sentence(draft.pick("aside_wording", wording).format(subject, old, new, capital(subject)))
    )
    return True


def set_apart(draft: Draft, name: str) -> bool:
    wording = ["{} is not part of this result.", "Left out: {}, which does not qualify."]
    if draft.case.ordered:
        wording.append("{} did not make the list.")
    if not draft.key.keys:
        wording = ["I also considered {} and ruled it out."]
    draft.remarks.append(draft.pick("aside_wording", wording).format(name))
    return True


def add_aside(draft: Draft) -> None:
    """Perhaps add one aside that leaves the answer's claims as they are."""
    name = draft.pick("aside", draft.key.remember("asides", lambda: _menu(draft.key)))
    if name and (_name_apart(draft) if name == "set_apart" else _about_a_cell(draft, name)):
        draft.features["aside"] = name


def _name_apart(draft: Draft) -> bool:
    column = draft.key.columns[0]
    name = draft.pick("apart", draft.case.other_names[column.name])
    stated = [row[column.name] for row in draft.rows]
    pen = draft.pens[column.name]
    is_other = all(cell is None or pen.is_wrong(cell, name) for cell in stated)
    return is_other and set_apart(draft, draft.write(column, name))


def _about_a_cell(draft: Draft, name: str) -> bool:
    if not draft.rows or not draft.values:
        return False
    row, column = draft.pick("aside_row", range(len(draft.rows))), draft.pick("aside_column", draft.values)
    spot = Spot(row, column, draft.rows[row][column.name])
    if spot.truth is None or type(spot.truth) is Verbatim:
        return False
    if name == "restated":
        return restate(draft, spot, spot.truth)
    other = rival(draft, spot)
    if other is None:
        return False
    if name == "correction":
        # A total or ranking beside the slip would be built on one of two values.
        return (
            "derived" not in draft.features
            and not draft.case.ordered
            and correct(draft, spot, other, spot.truth)
        )
    if name in ("identifier", "date", "year", "run_statistic"):
        other = Decimal(draft.pick("aside_number", (20, 26, 7, 14, 19, 3)))
    return DECOYS[name](draft, spot, other)


def _menu(key: Key) -> list[str]:
    menu = []
    if key.size and key.values:
        menu += [("restated", "prose"), ("correction", "corrections"), ("negation", "context")]
        menu += [("reasoning", "long"), ("query", "long")][: 1 + key.is_about_data]
    if key.numeric:
        wordy = ("other_quantity", "side_column", "side_column", "run_statistic", "date", "year")
        menu += [(name, "context") for name in ("identifier", *(wordy if key.is_about_data else ()))]
    if key.columns and key.columns[0].unit == "text" and key.case.other_names.get(key.columns[0].name):
        menu += [("set_apart", "context")] * 2 * (len(key.keys) == 1 or key.is_single)
    names = key.allowed(menu)
    return [""] * max(2, 2 * len(names)) + names
