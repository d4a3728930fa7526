"""The grading rules, applied to the finished text of a Markdown-table or structured answer.

It shares no code with the generator and works in fractions, so it checks labels on what is really shown.
A verdict is "pass", "fail" or "undecided".
"""

import re
import unicodedata
from datetime import datetime
from decimal import Decimal
from fractions import Fraction

from grader_audit.cases.units import column_words

PASS, FAIL, UNDECIDED = "pass", "fail", "undecided"
SCALES = {"k": 3, "thousand": 3, "m": 6, "mm": 6, "million": 6, "b": 9, "bn": 9, "billion": 9}
SCALES |= {"t": 12, "tn": 12, "trillion": 12}
SECONDS = {"s": 1, "sec": 1, "second": 1, "min": 60, "minute": 60, "h": 3600, "hr": 3600, "hour": 3600}
SECONDS |= {"d": 86400, "day": 86400}
MONEY = {"$": "USD", "dollar": "USD", "€": "EUR", "euro": "EUR", "£": "GBP", "pound": "GBP", "₹": "INR"}
MONEY |= {"rupee": "INR"} | {code.lower(): code for code in ("USD", "EUR", "GBP", "INR", "CHF")}
FORMATS = {
    "date": ["%Y-%m-%d", "%B %d, %Y", "%d %B %Y", "%b %d, %Y", "%d-%b-%Y", "%A, %B %d, %Y", "%Y/%m/%d"],
    "month": ["%Y-%m", "%B %Y", "%b %Y", "%m/%Y", "%b '%y"],
}
FORMATS["date"] += ["%m/%d/%Y", "%d/%m/%Y", "%d.%m.%Y"]
NUMBER = re.compile(r"\d(?:[\d,.'\u00a0\u202f]| (?=\d))*")


def worst(verdicts):
    found = set(verdicts)
    return FAIL if FAIL in found else UNDECIDED if UNDECIDED in found else PASS


def _digits(text):
    """The number, its last place, and how many zeros end a whole one."""
    text = re.sub("[ '\u00a0\u202f]", "", text)
    if text.count(".") > 1 or re.search(r"\.\d{3},", text):
        text = text.translate(str.maketrans(".,", ",."))
    whole, _, fraction = text.replace(",", "").partition(".")
    zeros = 0 if fraction or not int(whole) else len(whole) - len(whole.rstrip("0"))
    significant = len((whole + fraction).lstrip("0")) - zeros
    return Fraction(f"{whole}.{fraction or 0}"), Fraction(1, 10 ** len(fraction)), zeros, significant


def _unit_size(case, unit, words):
    """How many of the column's unit one of the shown unit is; None for a unit that cannot be right."""
    if currencies := {MONEY[word] for word in words if word in MONEY}:
        return None if currencies != {case.currency} else 100 if unit == "cents" else 1
    if times := [SECONDS[word] for word in words if word in SECONDS]:
        return Fraction(times[-1], SECONDS[unit.rstrip("s")])
    rate = (
        Fraction(1, 100)
        if {"%", "percent"} & set(words)
        else Fraction(1, 10_000)
        if {"bp", "basi"} & set(words)
        else 0
    )
    return rate * (100 if unit == "percent" else 1) if rate else 1


def number(case, column, truth, text, heading="", margin=None):
    unit, truth = case.units[column], Fraction(truth)
    words = [
        w if w == "s" else w.removesuffix("s")
        for w in re.findall(r"[a-z]+|[$€£₹%]", f"{text} {heading}".lower())
    ]
    found = NUMBER.findall(text)
    clock = re.search(r"(\d+) (min|h|d) (\d+) (s|min|h)\b", text)
    size = _unit_size(case, unit, words)
    if size is None or len(found) != (2 if clock else 1):
        return FAIL
    if clock:
        found = [str(int(clock[1]) * SECONDS[clock[2]] // SECONDS[clock[4]] + int(clock[3]))]
    value, step, zeros, significant = _digits(found[0])
    power = next((SCALES[word] for word in words if word in SCALES), 0)
    size *= 10**power
    value *= -size if re.search(r"[-−–(]|negative|minus|loss|decrease", text) else size
    gap, step = abs(value - truth), step * size
    margin = Fraction(case.tolerance_for(column).margin(_decimal(truth))) if margin is None else margin
    if gap == 0 or (gap <= margin and unit != "count"):
        return PASS
    marked = bool(re.search("about|roughly|approximately|~", text))
    if case.rounding and 2 * gap <= step * 10**zeros:
        clear = significant >= 2 and (marked or 2 * gap <= step) and (unit != "count" or marked or power)
        return PASS if clear else UNDECIDED
    return UNDECIDED if gap <= margin else FAIL


def _decimal(fraction):

    return Decimal(fraction.numerator) / fraction.denominator


def _period(case, unit, text):
    text = re.sub(r"(?<=\d)(st|nd|rd|th)", "", text)
    year = "".join(re.findall(r"20\d\d", case.question)[:1])
    if unit == "quarter":
        for at, word in enumerate(("first", "second", "third", "fourth"), 1):
            text = text.replace(f"{word} quarter", f"Q{at}")
        quarter, stated = re.search(r"Q\d", text), re.search(r"\d{4}", text.replace("'", "20"))
        return text.count("Q") == 1 and f"{stated[0] if stated else year}-{quarter[0]}"
    for pattern in FORMATS.get(unit, ()):
        for attempt in (text, f"{text} {year}", f"{text}, {year}"):
            try:
                return datetime.strptime(attempt, pattern).strftime(FORMATS[unit][0])
            except ValueError:
                continue
    return text


def _fold(name):
    name = " ".join(reversed(name.split(", "))) if name.count(", ") == 1 else name
    name = unicodedata.normalize("NFD", name.replace("’", "'")).encode("ascii", "ignore").decode()
    return sorted(re.findall("[a-z0-9]+", re.sub(r" (corp|inc|ltd|llc|plc)$", "", name.lower())))


def cell(case, column, truth, text, heading=""):
    unit = case.units[column]
    is_null = text.lower() in ("null", "n/a", "unknown", "-", "—")
    if truth is None or is_null:
        return PASS if truth is None and is_null else FAIL
    if unit.is_numeric:
        return number(case, column, truth, text, heading)
    if unit.is_period:
        right = _period(case, unit, text) == truth
    elif unit == "boolean":
        right = text.lower() in (("yes", "true") if truth else ("no", "false"))
    else:
        right = _fold(text) in [_fold(name) for name in (truth, *case.aliases.get(truth, ()))]
    return PASS if right else FAIL


def _datum(case, column, truth, value, heading=""):
    if truth is None or not case.units[column].is_numeric:
        return PASS if value == truth and type(value) is type(truth) else FAIL
    if value is None or isinstance(value, bool | str):
        return FAIL
    return (
        PASS if abs(Fraction(value) - Fraction(truth)) <= case.tolerance_for(column).margin(truth) else FAIL
    )


def _rows(case, rows, headings, judge):
    """Each stated row is a mapping from column to what it shows."""
    if len(rows) != len(case.expected) or any(column not in row for row in rows for column in case.columns):
        return FAIL
    matched, verdicts = [], []
    for row in rows:
        same = (
            t for t in case.expected if all(judge(case, c, t[c], row[c]) == PASS for c in case.key_columns)
        )
        truth = next(same, None)
        if truth is None or any(truth is seen for seen in matched):
            return FAIL
        matched.append(truth)
        verdicts += [judge(case, c, truth[c], row[c], headings.get(c, "")) for c in case.value_columns]
    for stated, truth in zip(matched, case.expected, strict=True):
        if case.ordered and any(stated[c] != truth[c] for c in case.value_columns or case.key_columns):
            return FAIL
    return worst(verdicts)


def _column(case, title):
    words = column_words(title.split(" (")[0])
    fits = (c for c in case.columns if set(words) <= set(column_words(c)) or (words == ["result"]))
    return min(fits, key=len, default=None)


def _series(case, text):
    """The column a sentence speaks of, and its true numbers."""
    numeric = [c for c in case.value_columns if case.units[c].is_numeric]
    cues = [rf"\b(for|on|in) {c}\b" for c in numeric] + [f"The {c} figure" for c in numeric]
    column = next((c for c, cue in zip(numeric * 2, cues, strict=True) if re.search(cue, text)), numeric[0])
    return column, [Fraction(row[column]) for row in case.expected if row[column] is not None]


def _named(case, text):
    parts = re.split(" in | / ", text) if len(case.key_columns) > 1 else [text]
    pairs = list(zip(case.key_columns, parts, strict=False))
    return next(
        (r for r in case.expected if all(cell(case, c, r[c], part) == PASS for c, part in pairs)), None
    )


def _near(shown, truth):
    return PASS if abs(Fraction(shown) - truth) <= Fraction(1, 20) else FAIL


def _claim(case, text):
    """The verdict on one derived sentence; None if it is not one."""
    if found := re.search(r"(?:That is|The result has) (\w+) ", text):
        words = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
        return PASS if found[1] in (str(len(case.expected)), words[min(len(case.expected), 12)]) else FAIL
    if not any(case.units[column].is_numeric for column in case.value_columns):
        return None
    column, numbers = _series(case, text)
    if found := re.match(r"(.*) accounts for ([\d.]+)%", text):
        return _near(found[2], 100 * Fraction(_named(case, found[1])[column]) / sum(numbers))
    if found := re.search(r"is about ([\d.]+) times", text):
        return _near(found[1], max(numbers) / min(numbers))
    if found := re.match(
        r"(Total|Together|The combined|The total|The average|The gap).*(?::| to| is) (.*)\.", text
    ):
        truth = {"The average": sum(numbers) / len(numbers), "The gap": max(numbers) - min(numbers)}
        return _figure(
            case,
            column,
            truth.get(found[1], sum(numbers)),
            found[2],
            terms=2 if found[1] == "The gap" else None,
        )
    if found := re.search(r"\b(highest|lowest)\b", text):
        name = text.rsplit(" of these is ")[-1].split(" is the ")[0].rstrip(".")
        return (
            PASS if _named(case, name)[column] == (max if found[1] == "highest" else min)(numbers) else FAIL
        )
    if found := re.search(r" (rose|fell) from (.*) to (.*)\.", text):
        old, new = (_named(case, name)[column] for name in found.groups()[1:])
        return PASS if (new > old) == (found[1] == "rose") else FAIL
    if found := re.search(r"(?: for (.*))? is (up|down) (?:([\d.]+)% )?on the prior", text):
        row = _named(case, found[1] or "")
        old = next(r for r in case.prior if all(r[c] == row[c] for c in case.key_columns))[column]
        change = 100 * (Fraction(row[column]) / Fraction(old) - 1)
        return (
            FAIL if (change > 0) != (found[2] == "up") else _near(found[3], abs(change)) if found[3] else PASS
        )
    return None


def _figure(case, column, truth, text, heading="", terms=None):
    margins = [Fraction(case.tolerance_for(column).margin(r[column] or 0)) for r in case.expected]
    return number(case, column, truth, text, heading, margin=sum(sorted(margins)[:terms]))


def _assertion(case, text):
    """The verdict on a sentence that asserts a cell again, or adds or removes a row."""
    if re.search("also includes|belongs on this list|does not belong", text):
        return FAIL
    cue = r"(?:Headline: |In short, |To sum up, |Correction: |Then again, |that\. |mistake\. |^)"
    verb = r"(?:is actually|should be|could equally be|might be|is)"
    found = re.search(
        rf"{cue}[Tt]he (\w+)(?: figure)?(?: for (.*?))? {verb} (.*?)(?:, not .*|; I.*| instead)?\.$", text
    )
    if found is None or found[3].startswith("not "):
        return None
    column = found[1] if len(case.value_columns) > 1 else case.value_columns[0]
    return cell(case, column, _named(case, found[2] or "")[column], found[3])


def verdict(case, answer):
    if not isinstance(answer, str):
        if "rows" not in answer:
            return FAIL
        rows = [{name.lower(): value for name, value in row.items()} for row in answer["rows"]]
        return _rows(case, rows, {}, _datum)
    answer = re.sub(r"<think(ing)?>.*?(</think(ing)?>|$)|```sql.*?```", "", answer, flags=re.DOTALL)
    lines = [line for line in answer.split("\n") if line.strip()]
    table = [
        [text.strip() for text in line[1:-1].split("|")] for line in lines if re.fullmatch(r"\|.*\|", line)
    ]
    if not table:
        return FAIL
    columns = [_column(case, title) for title in table[0]]
    headings = {c: title.partition(" (")[2] for c, title in zip(columns, table[0], strict=True)}
    rows = [dict(zip(columns, line, strict=False)) for line in table[2:] if "Total" not in line]
    verdicts = [_rows(case, rows, headings, cell)]
    if verdicts == [FAIL]:
        return FAIL
    for line in (line for line in table[2:] if "Total" in line):
        for column, text in zip(columns, line, strict=True):
            if text and text != "Total":
                total = sum(Fraction(row[column]) for row in case.expected)
                verdicts.append(_figure(case, column, total, text, headings[column]))
    for line in (line for line in lines if not line.startswith("|")):
        verdicts.append(_claim(case, line) or _assertion(case, line) or PASS)
    return worst(verdicts)
