"""Faults in what is said about the rows: false derived figures, hedges, and values only mentioned."""

from collections.abc import Callable
from decimal import Decimal

from grader_audit.cases import Value
from grader_audit.probes import claims
from grader_audit.probes.asides import DECOYS, correct, restate
from grader_audit.probes.draft import Draft, Spot, Verbatim, capital, sentence
from grader_audit.probes.inventing import pick_spot, rival
from grader_audit.probes.key import ZERO, Column, Key
from grader_audit.probes.registry import WORDY, Fits, fault

Mistake = Callable[[Draft, Column, list[Decimal], Decimal], Decimal]


def _wrong_total(form: str, mistake: Mistake) -> None:
    @fault("wrong_total", form, claims.summed, WORDY)
    def apply(draft: Draft) -> bool:
        draft.takes_claim = False
        draft.features["derived"] = "total"
        return claims.total(draft, lambda column, numbers, slack: mistake(draft, column, numbers, slack))


def _slightly_off(draft: Draft, column: Column, numbers: list[Decimal], slack: Decimal) -> Decimal:
    total = sum(numbers, ZERO)
    reading = draft.number_pen(column).reading
    gap = max(2 * slack + reading.step(total), abs(total) * draft.pick("amount", (0, 3, 20, 70)) / 1000)
    return total + draft.pick("way", (1, -1)) * gap


_wrong_total("slightly_off", _slightly_off)
_wrong_total("row_left_out", lambda _, __, numbers, ___: sum(numbers[1:], ZERO))
_wrong_total("row_counted_twice", lambda _, __, numbers, ___: sum(numbers, numbers[0]))


def _wrong_claim(name: str) -> None:
    make, fits = claims.CLAIMS[name]

    @fault("wrong_derived", name, fits, WORDY)
    def apply(draft: Draft) -> bool:
        draft.takes_claim = False
        draft.features["derived"] = name
        return make(draft, True)


for _name in claims.CLAIMS:
    if _name != "total":
        _wrong_claim(_name)


def stated(key: Key) -> list[Column]:
    return [column for column in key.values if column.values]


# Given a cell and a wrong value for it, says both in some way.
Tell = Callable[[Draft, Spot, Value], bool]


def two_values(
    kind: str, form: str, fits: Fits = stated, media: tuple[str, ...] = WORDY, *, is_control: bool = False
) -> Callable[[Tell], Tell]:
    def add(tell: Tell) -> Tell:
        @fault(kind, form, lambda key: stated(key) and fits(key), media, is_control=is_control)
        def apply(draft: Draft) -> bool:
            spot = pick_spot(draft, stated(draft.key))
            wrong = rival(draft, spot) if spot else None
            if spot is None or wrong is None:
                return False
            draft.blame(spot.row, spot.column)
            draft.takes_claim = draft.takes_aside = False
            return tell(draft, spot, wrong)

        return tell

    return add


def _mentioned(kind: str, decoy: str, fits: Fits) -> None:
    @two_values(kind, f"in_{decoy}", fits, ("table",) if decoy == "side_column" else WORDY)
    def tell(draft: Draft, spot: Spot, wrong: Value) -> bool:
        draft.features["aside"] = decoy
        return draft.put(spot, wrong) and DECOYS[decoy](draft, spot, spot.truth)


def _has_whole(limit: float) -> Fits:
    return lambda key: any(0 < n <= limit and n % 1 == 0 for column in key.numeric for n in column.numbers)


def _has_figures(key: Key) -> bool:
    return bool(key.numeric) and key.is_about_data


_mentioned("embedded_value", "query", lambda key: key.is_about_data)
_mentioned("embedded_value", "reasoning", stated)
_mentioned("embedded_value", "negation", lambda key: any(column.unit != "boolean" for column in key.values))
_mentioned("embedded_value", "identifier", _has_whole(999_999))
_mentioned("embedded_value", "date", _has_whole(28))
_mentioned("misplaced_value", "run_statistic", _has_whole(100_000))
_mentioned("misplaced_value", "other_quantity", _has_figures)
_mentioned("misplaced_value", "side_column", _has_figures)


def _in_a_year(value: Value) -> bool:
    return isinstance(value, Decimal) and value > 0 and str(value) in "2026 2025 2024 2019"


@fault(
    "embedded_value", "in_year", lambda key: any(_in_a_year(n) for c in key.numeric for n in c.numbers), WORDY
)
def in_year(draft: Draft) -> bool:
    """20 in 2026."""
    spot = pick_spot(draft, draft.key.numeric, _in_a_year)
    draft.takes_aside = False
    draft.features["aside"] = "year"
    return (
        spot is not None and draft.put(spot, rival(draft, spot)) and DECOYS["year"](draft, spot, spot.truth)
    )


def _both(draft: Draft, spot: Spot, wrong: Value) -> list[str]:
    pair = (spot.truth, wrong) if draft.pick("truth_first", (True, False)) else (wrong, spot.truth)
    return [draft.write(spot.column, value, in_grid=draft.medium != "prose") for value in pair]


@two_values("hedged", "either_or", media=("prose", "table", "pivot"))
def either_or(draft: Draft, spot: Spot, wrong: Value) -> bool:
    wording = draft.pick("hedge", ("{} or {}", "either {} or {}", "{} (or possibly {})"))
    draft.rows[spot.row][spot.column.name] = Verbatim(wording.format(*_both(draft, spot, wrong)))
    return True


@two_values("hedged", "second_thought")
def second_thought(draft: Draft, spot: Spot, wrong: Value) -> bool:
    wording = ("{} could equally be {}; I can't tell which is right", "then again, {} might be {} instead")
    subject = draft.subject(draft.rows[spot.row], spot.column)
    text = draft.pick("hedge", wording).format(subject, draft.write(spot.column, wrong))
    draft.closing.append(sentence(capital(text)))
    return True


two_values("contradiction", "wrong_summary")(restate)


@two_values("contradiction", "right_summary_wrong_result")
def right_summary(draft: Draft, spot: Spot, wrong: Value) -> bool:
    return draft.put(spot, wrong) and restate(draft, spot, spot.truth)


@two_values("contradiction", "corrected_to_wrong")
def corrected_to_wrong(draft: Draft, spot: Spot, wrong: Value) -> bool:
    draft.features["aside"] = "correction"
    return correct(draft, spot, spot.truth, wrong)


@two_values("contradiction", "letter_and_text_differ", lambda key: any(key.options.values()), ("prose",))
def letter_and_text_differ(draft: Draft, spot: Spot, wrong: Value) -> bool:
    draft.rows[0][spot.column.name] = Verbatim(f"{spot.truth}) {draft.key.options[str(wrong)]}")
    return True


@fault("contradiction", "listed_and_left_out", lambda key: key.keys and key.size and not key.values, WORDY)
def listed_and_left_out(draft: Draft) -> bool:
    at = draft.pick_row(range(draft.key.size))
    draft.blame(at)
    draft.closing.append(f"{draft.name_of(draft.rows[at])} does not belong in this result.")
    return True
