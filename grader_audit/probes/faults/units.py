"""The right digits under the wrong unit or currency."""

from collections.abc import Callable
from decimal import Decimal

from grader_audit.cases import Unit
from grader_audit.probes.draft import Draft, Verbatim
from grader_audit.probes.inventing import pick_spot
from grader_audit.probes.key import MONEY_UNITS, RATE_UNITS, SECONDS_IN, Column, Key
from grader_audit.probes.registry import fault

# For each unit shown: another that the same digits could be given, and how much larger it is.
_MISLABELS: dict[str, list[tuple[str, Decimal]]] = {
    "percent": [("bps", Decimal("0.01"))],
    "bps": [("percent", Decimal(100))],
    "seconds": [("minutes", Decimal(60))],
    "minutes": [("hours", Decimal(60)), ("seconds", Decimal("0.0167"))],
    "hours": [("minutes", Decimal("0.0167")), ("days", Decimal(24))],
    "days": [("hours", Decimal("0.0417"))],
}


def _unit_fault(form: str, fits: Callable[[Column], object]) -> None:
    def columns(key: Key) -> list[Column]:
        return [column for column in key.numeric if any(column.numbers) and fits(column)]

    @fault("wrong_unit", form, columns, ("prose", "table", "pivot"))
    def apply(draft: Draft) -> bool:
        spot = pick_spot(draft, columns(draft.key), bool)
        if spot is None or not isinstance(spot.truth, Decimal):
            return False
        pen, currency = draft.number_pen(spot.column), draft.case.currency
        unit = pen.reading.conversion.unit
        if form == "other_currency":
            currency = draft.pick("currency", [code for code in ("EUR", "GBP") if code != currency])
        elif form == "cents_as_dollars":
            return unit == "money" and draft.put(spot, spot.truth * 100)
        elif unit or spot.column.unit is Unit.RATIO:
            unit, size = draft.pick("mislabel", _MISLABELS.get(unit, [("percent", Decimal("0.01"))]))
            if abs(spot.truth * (size - 1)) <= 2 * spot.column.wrong_margin(spot.truth):
                return False
        if pen.reading.mode in ("clock", "asked") or unit in ("", "cents"):
            return False
        wrong = pen.relabelled(unit, currency)
        draft.blame(spot.row, spot.column)
        if draft.key.size > 1 and not pen.has_heading and draft.pick("one_cell", (False, True)):
            draft.rows[spot.row][spot.column.name] = Verbatim(wrong.write(spot.truth))
        else:
            draft.pens[spot.column.name] = wrong
            draft.features.pop("fault_row", None)
        return True


_unit_fault("other_currency", lambda column: column.unit in MONEY_UNITS and column.key.case.currency)
_unit_fault("cents_as_dollars", lambda column: column.unit is Unit.CENTS and column.key.case.currency)
_unit_fault("other_rate_unit", lambda column: column.unit in RATE_UNITS)
_unit_fault("other_time_unit", lambda column: column.unit in SECONDS_IN)
