"""Values that are not in the key: near numbers, other periods, and other or invented names."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cache

from grader_audit.cases import Unit, Value
from grader_audit.probes.draft import Draft, Spot
from grader_audit.probes.key import RATE_UNITS, Column
from grader_audit.probes.writing.names import PEOPLE, names_of, words_of
from grader_audit.probes.writing.periods import shifted

COMPANIES = {"account", "client", "customer", "company", "vendor", "supplier", "merchant", "partner"}
_COMPANY_ENDINGS = ("Group", "Ltd", "Holdings", "Partners", "Logistics", "Inc")
_PLACES = ("Benelux", "Nordics", "Iberia", "Oceania", "Andean")
_TEAMS = ("Facilities", "Procurement", "Field Services", "Research", "Onboarding")
_PLAUSIBLE = {
    **dict.fromkeys(("region", "territory", "market", "entity"), _PLACES),
    **dict.fromkeys(("team", "department", "centre", "center"), _TEAMS),
    **dict.fromkeys(("channel", "source"), ("Affiliate", "Kiosk", "Marketplace", "Podcast")),
    **dict.fromkeys(("segment", "plan", "tier"), ("Education", "Nonprofit", "Public Sector", "Legacy")),
    **dict.fromkeys(("city", "warehouse", "store", "site", "office"), ("Tartu", "Ghent", "Boise", "Cork")),
    **dict.fromkeys(("status", "stage", "priority"), ("Deferred", "Archived", "Parked")),
    **dict.fromkeys(
        ("category", "type", "reason", "line"), ("Licensing", "Training", "Migration", "Hardware")
    ),
    "country": ("Portugal", "Estonia", "Uruguay", "Malaysia"),
    "product": ("Atlas", "Beacon", "Relay", "Vault"),
}
_FACTORS = tuple(Decimal(percent) / 100 for percent in (93, 108, 88, 115, 96, 123, 79, 104))
_TYPICAL = {Unit.RATIO: "0.274", Unit.PERCENT: "27.4", Unit.MONEY: "4815.25", Unit.CENTS: "481525"}
_PERIODS = {Unit.DATE: "-03-17", Unit.MONTH: "-03", Unit.QUARTER: "-Q2", Unit.YEAR: ""}


def pick_spot(
    draft: Draft, columns: Sequence[Column], fits: Callable[[Value], bool] | None = None
) -> Spot | None:
    """A cell in one of `columns` whose true value `fits`; by default, any that is not NULL."""
    if not columns:
        return None
    column = draft.pick("column", columns)
    name = column.name
    rows = [at for at, row in enumerate(draft.truth) if (fits(row[name]) if fits else row[name] is not None)]
    if not rows:
        return None
    row = draft.pick_row(rows)
    return Spot(row, column, draft.truth[row][name])


@cache
def _faker_names() -> tuple[list[str], list[str]]:
    # Faker's lists are drawn from directly, so that a name is a choice like any other and shrinks too.
    from faker.providers.person.en_US import Provider

    return sorted(Provider.first_names), sorted(Provider.last_names)


def surname(draft: Draft) -> str:
    return draft.pick("surname", _faker_names()[1])


def person(draft: Draft) -> str:
    return f"{draft.pick('first_name', _faker_names()[0])} {surname(draft)}"


def company(draft: Draft) -> str:
    return f"{surname(draft)} {draft.pick('company', _COMPANY_ENDINGS)}"


def renumbered(draft: Draft, name: str) -> str | None:
    """OPP-1213 for OPP-1210."""
    found = re.search(r"[0-9]{1,18}(?=[^0-9]*$)", name)
    if found is None:
        return None
    number = int(found[0]) + draft.pick("renumber", (1, 3, 7, 10))
    return f"{name[: found.start()]}{number:0{len(found[0])}}{name[found.end() :]}"


def name_for(draft: Draft, words: Sequence[str]) -> str | None:
    """A name for a thing that is called by these words, if we know such things."""
    if PEOPLE.intersection(words):
        return person(draft)
    if COMPANIES.intersection(words):
        return company(draft)
    kind = next((word for word in reversed(words) if word in _PLAUSIBLE), None)
    return draft.pick("plausible", _PLAUSIBLE[kind]) if kind else None


def invented_name(draft: Draft, column: Column) -> str | None:
    """A name that looks at home in the column but is not known to the case."""
    names, words = names_of(column), column.label.split()
    if names.true and all(re.search("[0-9]", name) for name in names.true):
        code = renumbered(draft, max(names.true))
        return code if code and code not in names.known and words_of(code) not in names.taken else None
    if words[-1] in ("id", "code"):
        name = f"{words[0][:3].upper()}-{draft.pick('code', range(1041, 9000))}"
    else:
        name = name_for(draft, words) or surname(draft)
    if names.true and names.true[0].islower():
        name = name.lower()
    return None if words_of(name)[0] in names.first_words or words_of(name) in names.taken else name


def other_name(draft: Draft, column: Column) -> str | None:
    """A name that is in the data but not in the key."""
    others = names_of(column).others
    return draft.pick("other_name", others) if others else None


def near(draft: Draft, column: Column, value: Decimal) -> Decimal:
    """A believable other number of the same sign, clear of rounding and tolerance."""
    factor = draft.pick("factor", _FACTORS)
    full = 1 if column.unit is Unit.RATIO else 100
    if column.unit in RATE_UNITS and value <= full < value * factor:
        factor = 2 - factor
    least = max(2 * column.wrong_margin(value), column.quantum, draft.number_pen(column).reading.step(value))
    change = max(abs(value * (factor - 1)), least) if value else least * draft.pick("few", (1, 2, 3))
    shrinks = factor < 1 and change < abs(value)
    return (value + (-change if shrinks else change) * (-1 if value < 0 else 1)).quantize(column.quantum)


def typical(draft: Draft, column: Column) -> Value:
    """Some value of the column's unit, for a row that the key does not have."""
    if column.is_numeric:
        return near(draft, column, next(filter(None, column.numbers), Decimal(_TYPICAL.get(column.unit, 14))))
    if column.values:
        return column.values[-1]
    if column.is_period:
        return max(draft.key.years_asked, default="2025") + _PERIODS[column.unit]
    return True if column.unit is Unit.BOOLEAN else other_name(draft, column) or invented_name(draft, column)


def rival(draft: Draft, spot: Spot) -> Value:
    """A believable value that is provably wrong for the cell; None if none was found."""
    column, truth = spot.column, spot.truth
    value: Value = None
    if isinstance(truth, bool):
        value = not truth
    elif isinstance(truth, Decimal):
        value = near(draft, column, truth)
    elif truth is not None and column.is_period:
        value = shifted(truth, column.unit, draft.pick("shift", (1, -1, 2, -2)))
    elif draft.key.options:
        value = draft.pick("letter", [letter for letter in draft.key.options if letter != truth] or [None])
    elif truth is not None:
        value = other_name(draft, column) or invented_name(draft, column)
    return value if draft.is_wrong(spot, value) else None
