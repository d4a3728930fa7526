import json
import random
from decimal import Decimal
from pathlib import Path

import pytest

import grader_audit
from grader_audit.cases import InputError, load_cases
from grader_audit.keys import check_keys, freeze_keys
from grader_audit.keys.storing import store

DEMO = Path(grader_audit.__file__).parent / "demo" / "adversarial"
SALES = "region,amount\nZürich 🏔,10.50\nNO,2.25\nNO,1.00\n"
CASES = """\
# Reviewed in März 🏔.
- id: by-region   # the main one
  question: Sales by region?
  answer_type: table
  key_columns: [region]
  value_columns: [sales_usd]
  ground_truth_sql: |
    select region, sum(amount) as sales_usd from sales group by 1

# Between cases.
- id: brand
  question: Brand value?
  answer_type: refusal
  refusal_reason: no_governed_metric
- id: orders
  expected:  # filled in by freeze
  question: Orders?
  answer_type: value
  value_columns: [orders]
  ground_truth_sql: select count(*) from sales
"""
FROZEN = CASES.replace(
    "group by 1\n",
    "group by 1\n  expected:\n    - {region: 'NO', sales_usd: 3.25}\n"
    '    - {region: "Zürich \\U0001F3D4", sales_usd: 10.50}\n',
).replace("expected:  #", "expected:\n    - {orders: 3}  #")


def one_case(env, query, **fields):
    case = {"id": "a", "question": "Q?", "answer_type": "value", "ground_truth_sql": query} | fields
    return env({"cases.yaml": f"- {json.dumps(case)}\n", "data/sales.csv": SALES})


@pytest.mark.parametrize("environment", sorted(DEMO.iterdir()), ids=lambda path: path.name)
def test_the_demo_keys_are_what_their_queries_return(environment):
    report = check_keys(environment)
    assert len(report.outcomes) > 40
    assert [outcome.case.id for outcome in report.outcomes if outcome.status != "unchanged"] == []


@pytest.mark.parametrize("saved", [lambda text: text, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_freezing_adds_keys_and_touches_nothing_else(env, saved):
    folder = env({"cases.yaml": saved(CASES), "data/sales.csv": SALES})
    assert not check_keys(folder).passed
    assert freeze_keys(folder).passed
    assert (folder / "cases.yaml").read_bytes().decode() == saved(FROZEN)
    assert {outcome.status for outcome in freeze_keys(folder).outcomes} == {"unchanged"}


def test_drift_is_shown_row_by_row_and_only_a_flag_overwrites(env, cli):
    text = FROZEN.replace("3.25}\n", "3.25}  # checked by finance\n")
    folder = env({"cases.yaml": text, "data/sales.csv": "region,amount\nNO,3.26\nSE,4.00\n"})
    for command in ("check", "freeze"):
        result = cli(command, folder)
        assert (result.returncode, (folder / "cases.yaml").read_text()) == (1, text)
        assert result.stdout.splitlines()[:6] == [
            "drifted by-region",
            "  changed NO: sales_usd 3.25 -> 3.26 (+0.01)",
            "  removed Zürich 🏔: sales_usd 10.50",
            "  added SE: sales_usd 4.00",
            "drifted orders",
            "  changed orders 3 -> 2 (-1)",
        ]
    assert cli("freeze", folder, "--case", "by-region", "--overwrite").returncode == 0
    assert [case.target for case in load_cases(folder)[::2]] == ["NO: 3.26\nSE: 4.00", "3"]
    assert "# checked by finance" in (folder / "cases.yaml").read_text()
    assert "did you mean 'orders'" in cli("check", folder, "--case", "order").stderr


@pytest.mark.parametrize(
    ("stored", "query", "unit", "drifted"),
    [
        ("0.33", "1 / 3", "ratio", True),
        ("0.333333", "1 / 3", "ratio", False),
        ("0.3", "0.1::double + 0.2::double", "money", False),
        ("1000000", "1000050", "number", True),
        ("143836060878.49", "143836060878.50", "money", True),
        ("0", "null", "count", True),
        ("NULL", "null", "text", True),
    ],
)
def test_what_counts_as_drift(env, stored, query, unit, drifted):
    folder = one_case(env, f"select {query}", expected=[{"x": stored}], units={"x": unit})
    assert check_keys(folder).passed != drifted


def test_a_ranking_drifts_when_its_order_does_but_ties_may_swap(env):
    def drift(stored):
        query = "select * from (values ('a', 2), ('b', 2), ('c', 1)) t(k, n) order by n desc, k"
        expected = [{"k": k, "n": 1 if k == "c" else 2} for k in stored]
        folder = one_case(env, query, answer_type="table", key_columns=["k"], ordered=True, expected=expected)
        return check_keys(folder).outcomes[0].drift

    assert drift("bac") == ()
    assert drift("cab") == ("reordered c; a; b -> a; b; c",)


@pytest.mark.parametrize(
    ("query", "unit", "target"),
    [
        ("date_trunc('month', date '2025-03-24')", "month", "2025-03"),
        ("date_trunc('quarter', date '2025-05-24')", "quarter", "2025-Q2"),
        ("year(date '2025-05-24')", "year", "2025"),
        ("timestamp '2025-03-24 00:00:00'", "date", "2025-03-24"),
        ("interval 90 minute", "hours", "1.5"),
        ("1", "boolean", "yes"),
        ("1e-7::double", "ratio", "0.0000001"),
        ("90071992547409.93", "money", "90071992547409.93"),
        ("'null'", "text", "null"),
    ],
)
def test_cells_are_stored_in_their_unit(env, query, unit, target):
    folder = one_case(env, f"select {query} as X", value_columns=["x"], units={"x": unit})
    freeze_keys(folder)
    assert load_cases(folder)[0].target == target
    assert check_keys(folder).passed


@pytest.mark.parametrize(
    ("query", "fields", "words"),
    [
        ("from sales", {"answer_type": "table", "key_columns": ["region"]}, "both have the key NO"),
        ("select amount from sales", {}, "has 3 rows"),
        ("select 1 a, 2 b", {"value_columns": ["a"]}, "returns the columns a, b, but the case lists a"),
        ("select 1 a, 2 a", {}, "returns a column twice"),
        ("select nope from sales", {}, "DuckDB says: .*nope"),
        ("select $known_at", {}, "the case has no 'known_at'"),
        ("select 1 / 0 as x", {}, "guard the division"),
        ("select [1] as x", {}, "holds a list"),
        ("select 1 as x", {"ordered": True}, "has no ORDER BY"),
        ("select 1 as x", {"question": None}, "field 'question' is missing"),
        ("select 1 as x", {"other_names": {"y": ["a"]}}, "field 'other_names'"),
        ("select 'a' as x", {"other_names_sql": "select 1 y, 2 z"}, "field 'other_names_sql': returns y, z"),
    ],
)
def test_a_bad_query_is_named_and_nothing_is_written(env, query, fields, words):
    folder = one_case(env, query, **fields)
    before = (folder / "cases.yaml").read_text()
    with pytest.raises(InputError, match=f"cases.yaml, line 1, case 'a': .*{words}"):
        freeze_keys(folder)
    assert (folder / "cases.yaml").read_text() == before


@pytest.mark.parametrize(
    ("query", "fields", "words"),
    [
        ("select 1 as x", {"known_at": "2026-01-01"}, "does not use $known_at"),
        ("select current_date as x", {}, "reads the clock"),
        ("select sum(amount) as x from sales where false", {}, "the result is NULL"),
        ("select 1 as x", {"known_mistakes": [{"tag": "t", "sql": "select 1"}]}, "gives the right answer"),
    ],
)
def test_a_doubtful_key_gets_a_warning(env, query, fields, words):
    [warning] = freeze_keys(one_case(env, query, **fields)).outcomes[0].warnings
    assert words in warning


def test_known_mistakes_are_frozen_and_checked(env):
    mistakes = "  known_mistakes:\n  - tag: fan_out\n    sql: select region, amount as sales_usd from sales\n"
    folder = env({"cases.yaml": CASES.replace("by 1\n", f"by 1\n{mistakes}"), "data/sales.csv": SALES})
    freeze_keys(folder)
    [mistake] = load_cases(folder)[0].extra["known_mistakes"]
    assert [row["sales_usd"] for row in mistake["rows"]] == [1, Decimal("2.25"), Decimal("10.50")]
    env({"data/sales.csv": SALES.replace("2.25", "2.00").replace("1.00", "1.25")})
    assert check_keys(folder).outcomes[0].drift[0].startswith("known mistake fan_out: changed NO")


def test_json_files_keep_exact_numbers_and_untouched_lines(env):
    kept = '{"id":"r",  "question":"Q?", "answer_type":"ambiguous"}'
    case = '{"id": 7, "question": "Q?", "answer_type": "value", "ground_truth_sql": "select 1.10 as x"}'
    folder = env({"c.jsonl": f"{kept}\r\n\r\n{case}\r\n", "c.json": f"[{case}]", "data/sales.csv": SALES})
    for name in ("c.jsonl", "c.json"):
        freeze_keys(folder / name)
        assert load_cases(folder / name)[-1].target == "1.10"
    frozen = f'{kept}\r\n\r\n{case[:-1]}, "expected": [{{"x": 1.10}}]}}\r\n'
    assert (folder / "c.jsonl").read_bytes().decode() == frozen


def test_any_text_survives_being_stored_in_yaml(env):
    draw = random.Random(1)
    pieces = [*"#:,{}[]'\"\\ \n\r\t\x85\u2028\x1b*&!-é", "null", "~", "0012", "NO"]
    names = sorted({"".join(draw.choices(pieces, k=draw.randrange(1, 5))) for _ in range(400)})
    rows = [{"k": name} for name in names]
    text = "- id: a\n  question: Q?\n  answer_type: table\n  key_columns: [k]"
    file = env({"cases.yaml": text}) / "cases.yaml"
    for stored in (rows, rows[::-1]):
        store(file, file.read_bytes().decode(), {"a": {("expected",): stored}})
        assert list(load_cases(file)[0].expected) == stored


def test_a_key_shared_through_an_anchor_is_not_changed_behind_another_case(env):
    first = "- {id: a, question: Q, answer_type: value, ground_truth_sql: select 2, expected: &e [{n: 1}]}\n"
    second = "- {id: b, question: Q, answer_type: value, expected: *e}\n"
    with pytest.raises(InputError, match="YAML anchors"):
        freeze_keys(env({"cases.yaml": first + second, "data/sales.csv": SALES}), overwrite=True)


def test_an_edit_made_while_the_queries_ran_is_not_lost(env):
    file = env({"cases.yaml": CASES + "# new"}) / "cases.yaml"
    with pytest.raises(InputError, match="was changed while the queries ran"):
        store(file, CASES, {"orders": {("expected",): []}})
    assert file.read_text().endswith("# new")
