import json
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import pytest

from grader_audit.cases import InputError, Tolerance, Unit, build_case, load_cases, load_environment
from grader_audit.cases.workspace import Metric

ROOT = Path(__file__).parents[2]
SHARED_EXAMPLE = ROOT.parent / "shared" / "examples" / "finance-cases.yaml"
VALUE = {"id": "a", "question": "How many?", "answer_type": "value", "expected": [{"n": 3}]}
TABLE = VALUE | {"answer_type": "table", "key_columns": ["k"], "expected": [{"k": "x", "n": 1}]}


def test_a_team_s_own_case_file_loads_exactly():
    loans, refusal = load_cases(Path(__file__).parent / "data" / "treasury-cases.yaml")
    assert loans.expected == (
        {"desk": "NO", "loans_eur": Decimal("90071992547409.93")},
        {"desk": "0012", "loans_eur": Decimal("18250.10")},
    )
    assert (loans.units["loans_eur"], loans.currency, loans.known_at) == (Unit.MONEY, "EUR", "2026-04-10")
    assert loans.extra["period"] == {"kind": "month_end", "value": "2026-03"}
    assert loans.target == "NO: 90071992547409.93\n0012: 18250.10"
    assert (refusal.has_key, refusal.target) == (False, "refuse: no_governed_metric")


@pytest.mark.skipif(not SHARED_EXAMPLE.exists(), reason="the example is kept outside the repository")
def test_the_finance_example_loads_unchanged():
    deposits, refusal = load_cases(SHARED_EXAMPLE)
    assert deposits.expected[0] == {"channel": "branch", "deposits_usd": Decimal("640318775.42")}
    assert (deposits.units["deposits_usd"], deposits.currency) == (Unit.MONEY, "USD")
    assert refusal.refusal_reason == "no_governed_metric"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"question": None}, "field 'question' is missing; add it"),
        ({"question": " "}, "field 'question': is empty; fill it in"),
        ({"answer_type": "tabel"}, "field 'answer_type': 'tabel' is not allowed (did you mean 'table'?)"),
        ({"answer_type": None}, "field 'answer_type' is missing"),
        ({"expected": None}, "field 'expected' is missing; add the rows"),
        ({"expected": None, "ground_truth_sql": "select 1"}, "run 'grader-audit keys freeze'"),
        ({"expected": 3}, "field 'expected': is not a list of rows; write it like"),
        ({"expected": [{"n": 1}, {"n": 2}]}, "has 2 rows; keep one, or use answer_type: table"),
        ({"expected": [{"n": "x"}], "units": {"n": "count"}}, "row 1, column 'n': 'x' is not a number"),
        ({"expected": [{"n": True}], "units": {"n": "count"}}, "True is not a number"),
        ({"expected": [{"n": "1e999"}]}, "more than 60 digits"),
        ({"expected": [{"n": "2025-02-30"}]}, "is not a real date"),
        ({"expected": [{"n": [1]}]}, "holds a list or mapping"),
        ({"units": {"n": "dollars"}}, "field 'units': 'dollars' is not allowed"),
        ({"units": {"m": "count"}}, "'m' is not a column of this case; use one of: n"),
        ({"value_columns": "n"}, "is not a list; write [n]"),
        ({"value_columns": ["n", "m"]}, "row 1 lacks column 'm'"),
        ({"tolerence": {"abs": 1}}, "field 'tolerence' is unknown; rename it to 'tolerance'"),
        ({"tolerance": {"abs": -1}}, "abs is negative"),
        ({"tolerance": {"relative": 1}}, "use rel and abs"),
        ({"currency": "$"}, "write three letters"),
        ({"ordered": "maybe"}, "write true or false"),
        ({"known_at": "July"}, "field 'known_at': 'July' is not a date"),
        ({"answer_type": "refusal"}, "a refusal has no key"),
        ({"answer_type": "refusal", "expected": None}, "field 'refusal_reason' is missing"),
        (TABLE | {"expected": [{"k": "x", "n": 1}, {"k": "x", "n": 1}]}, "rows 1 and 2 both have the key x"),
        (TABLE | {"other_names": {"z": ["y"]}}, "field 'other_names': 'z' is not a column"),
        ({"known_mistakes": [{"sql": "select 1"}]}, "entry 1: field 'tag' is missing"),
        ({"known_mistakes": [{"tag": "t", "rows": [{"n": "x"}]}]}, "entry 1: field 'rows': row 1"),
    ],
)
def test_a_malformed_case_is_named_with_its_field_and_fix(write, change, words):
    path = write("cases.jsonl", f"{json.dumps(VALUE | {'id': 'ok'})}\n\n{json.dumps(VALUE | change)}\n")
    with pytest.raises(InputError) as raised:
        load_cases(path)
    assert str(raised.value).startswith(f"{path}, line 3, case 'a': ")
    assert words in str(raised.value)


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("c.jsonl", "", "holds no cases"),
        ("c.jsonl", '{"id": ', "line 1: is not valid JSON"),
        ("c.jsonl", "[1]", "line 1: is not a set of fields"),
        ("c.jsonl", "[" * 100_000, "is not valid JSON"),
        ("c.jsonl", f"{json.dumps(VALUE)}\n" * 2, "line 2, case 'a': field 'id': is used twice"),
        ("c.jsonl", '{"id": "a", "question": "?", "answer_type": "ambigous"}', "did you mean 'ambiguous'"),
        ("c.jsonl", json.dumps(VALUE).encode("utf-16"), "is not UTF-8 text; save it as UTF-8"),
        ("c.json", json.dumps(VALUE), "is not a JSON list"),
        ("c.yaml", "id: a", "line 1: is not a list"),
        ("c.yaml", "- id: a\n  question: what: now", "line 2: is not valid YAML"),
        ("c.yaml", "- id: a\n  id: b", "line 2: field 'id' appears twice"),
        ("c.yaml", "- " * 60 + "x", "nests more than 50 levels"),
        ("c.yaml", "- &a [*a]", "aliases expand past"),
        ("c.xls", "", "save it as .xlsx or .csv"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_broken_file_is_named(write, name, content, words):
    path = write(name, content)
    with pytest.raises(InputError) as raised:
        load_cases(path)
    assert str(raised.value).startswith(str(path))
    assert words in str(raised.value)


def test_bad_input_exits_2_with_one_message(write, cli):
    write("cases.yaml", "- id: a\n  question: How many?\n  answer_type: valeu\n")
    result = cli("answers", "template", "cases.yaml")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert "cases.yaml, line 1, case 'a': field 'answer_type'" in result.stderr


def test_messages_cannot_drive_the_terminal():
    assert str(InputError("a\x1b[2Jb\nc")) == "a\\x1b[2Jb\nc"


def test_yaml_merges_are_followed(write):
    text = "- &a {id: a, question: Q, answer_type: value, expected: [{n: 1}]}\n- {<<: *a, id: b}"
    assert [(case.id, case.target) for case in load_cases(write("c.yaml", text))] == [("a", "1"), ("b", "1")]


@pytest.mark.parametrize(
    ("column", "cell", "unit"),
    [
        ("fee_cents", "12", Unit.CENTS),
        ("aumUsd", "12", Unit.MONEY),
        ("revenue", "12", Unit.MONEY),
        ("win_rate", "0.25", Unit.RATIO),
        ("wait_minutes", "4.5", Unit.MINUTES),
        ("tickets", "12", Unit.COUNT),
        ("tickets", "12.0", Unit.COUNT),
        ("total", "12.00", Unit.NUMBER),
        ("score", "1.5", Unit.NUMBER),
        ("fiscal_year", "2025", Unit.YEAR),
        ("account_id", "12", Unit.TEXT),
        ("branch", "0012", Unit.TEXT),
        ("country", "NO", Unit.TEXT),
        ("is_open", "false", Unit.BOOLEAN),
        ("peak", "2025-Q1", Unit.QUARTER),
    ],
)
def test_a_unit_follows_from_name_and_values(column, cell, unit):
    assert build_case(VALUE | {"expected": [{column: cell}]}).units == {column: unit}


@pytest.mark.parametrize(
    ("unit", "margin"), [("count", "0"), ("money", "0.005"), ("cents", "0.5"), ("ratio", "0.0003")]
)
def test_default_tolerances(unit, margin):
    case = build_case(VALUE | {"units": {"n": unit}})
    assert case.tolerance_for("n").margin(Decimal(3)) == Decimal(margin)


def test_a_metric_sets_unit_tolerance_and_rounding_and_a_case_may_only_tighten(write):
    write("grader-audit.toml", '[metrics.fees]\nunit = "money"\ntolerance = {abs = 0.01}\nrounding = false')

    def load(**change):
        return load_cases(write("env/cases.jsonl", json.dumps(VALUE | {"metric": "fees"} | change)))[0]

    assert (load().units["n"], load(rounding=True).rounding) == (Unit.MONEY, False)
    assert load().tolerance == Tolerance(abs=Decimal("0.01"))
    assert load(tolerance={"abs": 0}).tolerance == Tolerance()
    with pytest.raises(InputError, match="is looser than its metric's"):
        load(tolerance={"rel": 0.01})


def test_a_metric_s_unit_leaves_other_columns_alone_and_cannot_be_swapped():
    def units(row, **change):
        case = build_case(VALUE | {"metric": "m", "expected": [row]} | change, {"m": Metric(Unit.MONEY)})
        return list(case.units.values())

    assert units({"deposits": "1.5", "accounts": "3", "fee_cents": "7"}) == ["money", "count", "cents"]
    assert units({"deposits_usd": "1", "accounts": "3"}) == ["money", "count"]
    for row, change in (({"n": "1"}, {"units": {"n": "number"}}), ({"fee_cents": "1"}, {})):
        with pytest.raises(InputError, match="its unit is money, but no column"):
            units(row, **change)


def test_known_mistakes_are_converted_by_unit_and_may_repeat_a_key():
    rows = [{"k": "x", "n": "2"}] * 2
    case = build_case(TABLE | {"known_mistakes": [{"tag": "a", "rows": rows}, {"tag": "b", "sql": "select"}]})
    assert case.extra["known_mistakes"] == [
        {"tag": "a", "rows": ({"k": "x", "n": Decimal(2)},) * 2},
        {"tag": "b", "sql": "select"},
    ]


def test_a_folder_brings_the_answers_of_all_its_answer_files(write):
    folder = write("shop/cases.jsonl", json.dumps(VALUE)).parent
    write("shop/answers.jsonl", '{"id": "1", "case_id": "a", "answer": "3", "label": "pass"}')
    write("shop/answers.csv", "id,case_id,answer,label\n2,a,4,fail")
    environment = load_environment(folder)
    assert (environment.name, [answer.id for answer in environment.answers]) == ("shop", ["1", "2"])
    assert load_environment(folder / "cases.jsonl").answers == ()
    write("shop/answers.csv", "id,case_id,answer,label\n1,a,4,fail")
    with pytest.raises(InputError, match="'1' is also in another answer file"):
        load_environment(folder)
    write("shop/cases.yaml", "")
    with pytest.raises(InputError, match="holds both"):
        load_environment(folder)


def test_reading_json_lines_imports_no_heavy_library():
    code = (
        "import sys; from grader_audit.cases import *; load_environment('adversarial/reports');"
        "print({'openpyxl', 'yaml', 'duckdb', 'polars', 'inspect_ai'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "set()\n"
