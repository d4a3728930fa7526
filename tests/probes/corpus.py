"""Cases to probe: the real environments, and seeded odd ones that cover every option of a case."""

from decimal import Decimal
from functools import cache
from pathlib import Path
from random import Random

from grader_audit.cases import build_case, load_cases

ROOT = Path(__file__).parents[2]
NUMERIC = ["count", "number", "money", "cents", "ratio", "percent", "seconds", "minutes", "hours", "days"]
NAMES = [
    "Zoë Müller",
    "Daniel Kim",
    "Danielle Kim",
    "Acme Corp",
    "web_form",
    "Pod 1",
    "Pod 12",
    "Core",
    "Core Plus",
]
CELLS = {
    "text": NAMES,
    "date": ["2025-03-04", "2025-12-31", "2026-01-11", "2024-02-29", "2026-07-24", "2025-05-05"],
    "month": ["2025-01", "2025-02", "2025-12", "2026-01", "2026-03", "2026-04"],
    "quarter": ["2025-Q1", "2025-Q2", "2025-Q4", "2026-Q1", "2026-Q2", "2026-Q3"],
    "year": ["2019", "2020", "2024", "2025", "2026", "1999"],
    "boolean": [True, False],
}


@cache
def demo_cases():
    folders = sorted((ROOT / "grader_audit/demo/adversarial").iterdir())
    return tuple(case for folder in folders for case in load_cases(folder))


@cache
def all_cases():
    tuning = (load_cases(ROOT / "adversarial" / name) for name in ("crm", "ledger", "reports"))
    return demo_cases() + tuple(case for cases in tuning for case in cases)


def value_case(value, unit, question="What is it?", **more):
    record = {"id": "c", "question": question, "answer_type": "value", "expected": [{"figure": value}]}
    return build_case(record | {"units": {"figure": unit}} | more)


def choice_case(**more):
    question = "Which planet is red?\nA) Venus\nB) Mars\nC) Jupiter\nD) Saturn"
    record = {"id": "choice", "question": question, "answer_type": "value", "expected": [{"answer": "B"}]}
    return build_case(record | more)


def _cell(rng, unit, size, signed):
    if rng.random() < 0.06:
        return None
    if unit in CELLS:
        return rng.choice(CELLS[unit])
    places = 0 if unit in ("count", "cents") else 2 if unit == "money" else rng.choice([1, 4, 9])
    number = Decimal(rng.choice([0, 1, 20, 26, 995, 10**size, *[rng.random() * 10**size] * 14]))
    number = number.quantize(Decimal(1).scaleb(-places))
    return -number if signed and number and rng.random() < 0.5 else number


def odd_case(seed):
    rng = Random(seed)
    keys = dict(rng.choice([[], [], [("rep", "text")], [("account", "text")], [("month", "month")],
                            [("team", "text"), ("quarter", "quarter")]]))  # fmt: skip
    names = ["figure", rng.choice(["change", "profit", "other"])][: rng.choice([1, 1, 2] + [0] * bool(keys))]
    units = {name: rng.choice(NUMERIC * 2 + ["count", "money", "cents"] * 3 + list(CELLS)) for name in names}
    sizes = {
        name: rng.choice([0, 1] if unit == "ratio" else [1, 2, 4, 6, 10]) for name, unit in units.items()
    }
    signed, count = rng.random() < 0.3, rng.choice([0, 1, 2, 3, 4, 5, 5] if keys else [0] + [1] * 9)
    labels = {name: rng.sample(CELLS[unit], count) for name, unit in keys.items()}

    def rows():
        found = [{n: _cell(rng, u, sizes[n], signed) for n, u in units.items()} for _ in range(count)]
        if count > 2 and rng.random() < 0.3:
            found[1] = found[0]
        return [{name: labels[name][at] for name in keys} | row for at, row in enumerate(found)]

    record = {
        "id": f"odd-{seed}",
        "question": rng.choice(["What is it?", "What was it in 2025?", "Figures, in USD millions?"]),
        "answer_type": rng.choice(["table" if keys else "value"] * 5 + ["explanation"]),
        "key_columns": list(keys),
        "value_columns": names,
        "units": keys | units,
        "expected": rows(),
        "currency": rng.choice(["USD", "USD", "EUR", "INR", "CHF", None]),
        "ordered": bool(keys) and rng.random() < 0.3,
        "rounding": rng.random() > 0.15,
        "tolerance": rng.choice([None] * 5 + [{"rel": "0.02"}, {"abs": "5"}, {"rel": "0", "abs": "0"}]),
        "prior": rows() if rng.random() < 0.3 else None,
        "aliases": {"Pod 1": ["First Pod"]},
        "other_names": {n: ["Harbor Life", "Daniel Craig"] for n, u in (keys | units).items() if u == "text"},
        "known_mistakes": [{"tag": "missed_filter", "rows": rows()[: rng.choice([9, 9, 2])]}],
    }
    return build_case(record)


@cache
def odd_cases():
    return tuple(map(odd_case, range(400)))
