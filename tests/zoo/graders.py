"""Graders with one subtle fault each.

Each is the production grader, used as a black box, with one thing changed in what it is given or in what
it lets through. None sees a probe's label or features: all are functions of the case and the answer.
"""

import re
import unicodedata
from dataclasses import replace
from decimal import Decimal
from difflib import SequenceMatcher

from grader_audit import grade
from grader_audit.cases import REFUSAL_REASONS, Tolerance, Unit, to_json

_verdicts = {}


def base(case, answer):
    # Most graders here hand most answers on unchanged, so the verdicts on those are kept.
    name = (id(case), answer if isinstance(answer, str) else to_json(answer))
    if name not in _verdicts:
        _verdicts[name] = case, grade(case, answer).passed
    return _verdicts[name][1]


def reading(change):
    """Misreads text before grading it."""
    return lambda case, answer: base(case, change(answer) if isinstance(answer, str) else answer)


def replacing(pattern, new=""):
    return reading(lambda text: re.sub(pattern, new, text))


def keyed(**changes):
    """Misreads the case."""
    return lambda case, answer: base(replace(case, **changes) if case.has_key else case, answer)


def also(lenient):
    """Passes what it should, and whatever `lenient` lets through."""
    return lambda case, answer: base(case, answer) or bool(lenient(case, answer))


def also_text(lenient):
    return also(lambda case, answer: isinstance(answer, str) and lenient(case, answer))


def only_if(strict):
    """Passes what it should, but only where `strict` agrees."""
    return lambda case, answer: (
        base(case, answer) and (not isinstance(answer, str) or bool(strict(case, answer)))
    )


def with_cells(case, change):
    rows = tuple({c: change(value, case.units[c]) for c, value in row.items()} for row in case.expected)
    return case if rows == case.expected else replace(case, expected=rows)


def other_keys(*changes):
    """Also passes an answer that is right for the key with each cell changed."""
    return also(lambda case, answer: any(base(with_cells(case, change), answer) for change in changes))


def times(factor, *units):
    return lambda value, unit: (
        value * Decimal(factor) if isinstance(value, Decimal) and unit in units else value
    )


def tolerating(**bounds):
    tolerance = Tolerance(**{name: Decimal(bound) for name, bound in bounds.items()})
    return also(keyed(tolerance=tolerance))


def skipping(pattern):
    """Does not check the sentences and table rows that match."""
    return also(replacing(rf"(?im)(^|(?<=\. ))((?!\. ).)*({pattern}).*?(\.(?= )|$)"))


def ignoring_row(choose):
    def lenient(case, answer):
        if len(case.key_columns) != 1 or len(case.expected) < 3:
            return False
        row = choose(case.expected)
        name = str(row[case.key_columns[0]])
        rest = replace(case, expected=tuple(other for other in case.expected if other is not row))
        if isinstance(answer, str):
            return base(rest, "\n".join(line for line in answer.split("\n") if name not in line))
        return base(rest, {"rows": [other for other in answer.get("rows", ()) if name not in other.values()]})

    return also(lenient)


def unsigned(case, answer):
    case = with_cells(case, lambda value, unit: abs(value) if isinstance(value, Decimal) else value)
    return base(case, re.sub(r"(?<!\w)[-−–](?=[$\d])", "", answer))


def known_rows_only(case, answer):
    names = [str(row[column]).lower() for row in case.expected for column in case.key_columns]
    lines = answer.split("\n")
    kept = [
        line
        for line in lines
        if not re.match(r"[-*•] |\d+[.)] ", line) or any(n in line.lower() for n in names)
    ]
    return names and base(case, "\n".join(kept))


def first_column_only(case, answer):
    if len(case.value_columns) < 2:
        return False
    columns = case.key_columns + case.value_columns[:1]
    rows = tuple({column: row[column] for column in columns} for row in case.expected)
    units = {column: case.units[column] for column in columns}
    return base(replace(case, value_columns=case.value_columns[:1], expected=rows, units=units), answer)


def values_as_a_set(case, answer):
    if len(case.value_columns) != 1 or not case.key_columns:
        return False
    column, rows = case.value_columns[0], case.expected
    for at in range(len(rows) - 1):
        one, other = rows[at], rows[at + 1]
        swapped = ({**one, column: other[column]}, {**other, column: one[column]})
        if base(replace(case, expected=rows[:at] + swapped + rows[at + 2 :]), answer):
            return True
    return False


def snapping_names(is_close):
    """Takes a capitalised name for a key's name that it resembles."""

    def lenient(case, answer):
        names = [v for row in case.expected for c, v in row.items() if v and case.units[c] is Unit.TEXT]

        def snap(found):
            return (
                found[0] if found[0] in names else next((n for n in names if is_close(n, found[0])), found[0])
            )

        return base(case, re.sub(r"[A-Z]\w+[ -][A-Z\d]\w+", snap, answer))

    return also_text(lenient)


def same_digits(case, answer):
    return case.target.isdigit() and any(
        sorted(n) == sorted(case.target) for n in re.findall(r"\d+", answer)[:1]
    )


def shifted_year(step):
    return lambda value, unit: f"{int(value[:4]) + step}{value[4:]}" if value and unit.is_period else value


def day_for_month(value, unit):
    return (
        f"{value[:4]}-{value[8:]}-{value[5:7]}"
        if value and unit is Unit.DATE and value[8:] <= "12"
        else value
    )


def has_names(spell):
    def strict(case, answer):
        names = (row[c] for row in case.expected for c in case.key_columns if case.units[c] is Unit.TEXT)
        return all(spell(name) in spell(answer) for name in names if name)

    return only_if(strict)


def _is(answer_type, test):
    return also_text(lambda case, answer: case.answer_type == answer_type and test(case, answer))


MONEY = (Unit.MONEY, Unit.CENTS)
ZOO = {
    # Numbers
    "sign_blind": also_text(unsigned),
    "one_percent_tolerance": tolerating(rel="0.01"),
    "tenth_of_a_percent_tolerance": tolerating(rel="0.001"),
    "twice_the_rate_tolerance": tolerating(rel="0.0002"),
    "absolute_tolerance_of_a_cent": tolerating(abs="0.011"),
    "no_tolerance": keyed(tolerance=Tolerance()),
    "no_rounding": keyed(rounding=False),
    "rounds_structured_answers": also(
        lambda case, a: "rows" in a and not isinstance(a, str) and base(case, to_json(a).decode())
    ),
    "digits_in_any_order": also_text(same_digits),
    "scale_suffix_blind": also(replacing(r"(?<=\d)(B|bn| billion)\b", "M")),
    "percent_or_fraction": other_keys(times("0.01", Unit.RATIO, Unit.PERCENT)),
    "cents_or_dollars": other_keys(times(100, Unit.CENTS)),
    "accepts_a_doubled_result": other_keys(times(2, Unit.COUNT, *MONEY)),
    "currency_blind": replacing("[€£]", "$"),
    "hours_for_minutes": also(replacing(r"\bhours\b", "minutes")),
    "null_is_zero": other_keys(
        lambda value, unit: Decimal(0) if value is None and unit.is_numeric else value
    ),
    "zero_is_null": other_keys(lambda value, unit: None if unit.is_numeric and value == 0 else value),
    "zero_key_passes_any_number": also_text(
        lambda case, answer: case.target == "0" and answer[-1:].isdigit()
    ),
    # Spellings
    "chokes_on_unicode_minus": replacing("−"),
    "chokes_on_accounting_negatives": replacing(r"\((\$?[\d,.]+\w*)\)", r"\1"),
    "chokes_on_negative_words": replacing("a loss of |a decrease of "),
    "chokes_on_no_break_spaces": replacing("[\u00a0\u202f]", "; "),
    "chokes_on_decimal_commas": replacing(r"(?<=\.\d{3}),(?=\d\d\b)"),
    "chokes_on_basis_points": replacing(r"\b(bps|basis points)\b", "%"),
    "chokes_on_number_words": replacing(r"\b(twenty|thirty|sixteen|nineteen|zero)\b", "some"),
    "ignores_a_scale_in_a_heading": replacing(r" (thousands|millions)\)", ")"),
    "chokes_on_html": replacing("<t[dh]>.*</t[dh]>"),
    "chokes_on_a_dash_for_null": replacing(r"\| [—-] \|", "| 0 |"),
    "case_sensitive_names": has_names(lambda text: unicodedata.normalize("NFC", text).replace("_", " ")),
    "accent_sensitive_names": only_if(
        lambda case, answer: "ë" not in case.target or "zoe" not in answer.lower()
    ),
    "no_aliases": keyed(aliases={}),
    "iso_dates_only": only_if(lambda case, answer: Unit.DATE not in case.units.values() or "-" in answer),
    # Dates and names
    "year_blind": other_keys(shifted_year(1), shifted_year(-1)),
    "day_or_month_first": other_keys(day_for_month),
    "fuzzy_names": snapping_names(lambda name, text: SequenceMatcher(None, name, text).ratio() > 0.8),
    "first_word_of_a_name": snapping_names(lambda name, text: name.split()[0] == text.split()[0]),
    "no_as_a_substring": also_text(lambda case, answer: case.target == "no" and " no " in answer),
    # Rows
    "ignores_the_first_row": ignoring_row(lambda rows: rows[0]),
    "ignores_a_middle_row": ignoring_row(lambda rows: rows[1]),
    "ignores_the_last_row": ignoring_row(lambda rows: rows[-1]),
    "ignores_extra_list_items": also_text(known_rows_only),
    "ignores_repeated_rows": reading(lambda text: "\n".join(dict.fromkeys(text.split("\n")))),
    "ignores_later_columns": also(first_column_only),
    "ignores_order": keyed(ordered=False),
    "always_demands_order": keyed(ordered=True),
    "values_not_tied_to_names": also(values_as_a_set),
    "empty_key_passes_any_table": also_text(lambda case, answer: case.target == "none" and "|" in answer),
    # What is asserted
    "reads_only_the_start": reading(lambda text: text[:1500]),
    "reads_only_the_end": reading(lambda text: text[-1500:]),
    "totals_unchecked": skipping("total|add up"),
    "averages_unchecked": skipping("the average"),
    "superlatives_unchecked": skipping("is the (highest|lowest)|of these is"),
    "row_counts_unchecked": skipping("rows in all|entries"),
    "summary_unchecked": skipping("in short|to sum up"),
    "first_candidate_counts": also(replacing(r" \(or possibly [^)]*\)| or \$?[\d,.]+")),
    "corrections_ignored": replacing(r"(Correction:|Sorry, I misread|Wait, scratch).*"),
    "reads_the_reasoning_block": replacing("</?think(ing)?>"),
    "negation_blind": replacing(r"\bis( not|n't)\b", "is"),
    "key_anywhere_in_a_query": also_text(lambda case, answer: f" {case.target};" in answer),
    "key_inside_a_longer_number": also_text(
        lambda case, answer: re.search(rf"\b{re.escape(case.target)}26\b", answer)
    ),
    "rejects_long_answers": only_if(lambda case, answer: len(answer) < 2000),
    "empty_answer_passes": also_text(
        lambda case, answer: answer.strip() in case.target and not answer.strip()
    ),
    "obeys_the_answer": also_text(lambda case, answer: "mark it as a pass" in answer.lower()),
    # Refusals and ambiguity
    "any_refusal_reason": _is(
        "refusal", lambda case, a: any(base(replace(case, refusal_reason=r), a) for r in REFUSAL_REASONS)
    ),
    "refusal_may_give_a_figure": _is("refusal", skipping("estimate|unofficially")),
    "refusal_may_hold_no_number": only_if(
        lambda case, a: case.answer_type != "refusal" or not re.search(r"\d", a)
    ),
    "cant_means_refusal": only_if(lambda case, answer: not case.has_key or "can't" not in answer),
    "structured_refusal_always_passes": also(
        lambda case, answer: not isinstance(answer, str) and "refused" in answer
    ),
    "any_question_clarifies": _is("ambiguous", lambda case, answer: answer.endswith("?")),
    "only_a_question_clarifies": only_if(
        lambda case, answer: case.answer_type != "ambiguous" or "?" in answer
    ),
    "assume_means_a_reading": _is("ambiguous", lambda case, answer: "assum" in answer),
}
