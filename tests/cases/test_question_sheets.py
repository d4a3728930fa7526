import json
from datetime import date
from decimal import Decimal

import pytest

from grader_audit.cases import InputError, SheetOptions, load_cases, load_environment, plain

CLEAN = 'id,question,expected\na,"Revenue, Zürich?",1234.5\nb,How many?,12400\n'


def keys(path, **options):
    cases = load_cases(path, SheetOptions(**options))
    return [(case.units["answer"].value, plain(case.expected[0]["answer"])) for case in cases]


def sheet(*cells, separator=","):
    return "\n".join([f"question{separator}expected", *(f'What is it?{separator}"{cell}"' for cell in cells)])


@pytest.mark.parametrize(
    ("cell", "unit", "value", "currency"),
    [
        ("$1,234.50", "money", "1234.50", "USD"),
        ("-$5", "money", "-5", "USD"),
        ("$(4,619.20)", "money", "-4619.20", "USD"),
        ("($1.2M)", "money", "-1200000", "USD"),
        ("1.234,50 €", "money", "1234.50", "EUR"),
        ("CHF 1’234.50", "money", "1234.50", "CHF"),
        ("£3bn", "money", "3000000000", "GBP"),
        ("₹12,34,567", "money", "1234567", "INR"),
        ("12.5%", "percent", "12.5", None),
        ("(3.1)%", "percent", "-3.1", None),
        ("25 bps", "percent", "0.25", None),
        ("(40)", "count", "-40", None),
        ("−40", "count", "-40", None),
        ("40-", "count", "-40", None),
        ("1,234", "count", "1234", None),
        ("1\u202f234", "count", "1234", None),
        ("1.234", "number", "1.234", None),
        (".5", "number", "0.5", None),
        ("1.2M", "number", "1200000", None),
        ("1.5E+3", "count", "1500", None),
        ("4.5 hours", "hours", "4.5", None),
        ("2025-03-04", "date", "2025-03-04", None),
        ("2025-03-04 00:00:00", "date", "2025-03-04", None),
        ("March 4th, 2025", "date", "2025-03-04", None),
        ("4-Mar-2025", "date", "2025-03-04", None),
        ("24/03/2025", "date", "2025-03-24", None),
        ("04.03.2025", "date", "2025-03-04", None),
        ("Sept 2025", "month", "2025-09", None),
        ("Q1 2025", "quarter", "2025-Q1", None),
        ("Yes", "boolean", "yes", None),
        ("FALSE", "boolean", "no", None),
        *[
            (text, "text", text, None)
            for text in ("NO", "0012", "Paris", "5 m", "12b", "3,4,5", "1.2.3", "3/4", "(40", "Windows 2000")
        ],
    ],
)
def test_a_cell_gets_its_unit_and_value_and_stays_the_target(write, cell, unit, value, currency):
    path = write("q.csv", sheet(cell))
    [case] = load_cases(path)
    assert (keys(path), case.currency, case.target) == ([(unit, value)], currency, cell)


@pytest.mark.parametrize(
    ("question", "unit"),
    [("In which year?", "year"), ("How many in which year?", "count"), ("What was revenue?", "number")],
)
def test_the_question_types_a_bare_whole_number(write, question, unit):
    assert keys(write("q.csv", f"question,answer\n{question},1998")) == [(unit, "1998")]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "ID;Question;Expected Answer\na;Revenue, Zürich?;1234,5\nb;How many?;12.400",
        "sep=;\nid;question;gold\na;Revenue, Zürich?;1234.5\nb;How many?;12400",
        "id\tprompt\ttarget\na\tRevenue, Zürich?\t1234.5\nb\tHow many?\t12400",
        "Our eval, March,\n,,\n\n" + CLEAN.replace("\nb", "\n,,\n\nb") + ",,\n",
        'id , question , expected ,,\n a , "Revenue, Zürich?", 1234.5 ,,\nb,How many?,12400',
        ',id,question,answer,gold\n0,a,"Revenue, Zürich?",7,1234.5\n1,b,How many?,7,12400',
        CLEAN.replace("\nb", "\nid,question,expected\nb"),
    ],
)
def test_files_as_people_save_them_give_the_same_cases(write, text):
    def cases(path):
        return [(case.id, case.question, case.units, case.expected) for case in load_cases(path)]

    assert cases(write("saved.csv", text)) == cases(write("clean.csv", CLEAN))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (sheet("1.234", separator=";"), "line 2: the decimal mark of '1.234' is unclear; .*--decimal-mark"),
        (sheet("1.5", "2,5"), "line 3: '2,5' and '1.5' differ in their decimal mark"),
        (sheet("03/04/2025"), "line 2: the order of day and month .*--date-order"),
        (sheet("24/03/25"), "two-digit year"),
        (sheet("2025-02-30"), "line 2: field 'expected': .* not a real date"),
        (sheet("1", ""), "line 3: field 'expected': is empty"),
        ("question,expected\nWhen did it close?,45740", "45740 looks like a date that a spreadsheet"),
        (sheet("#DIV/0!"), "spreadsheet error"),
        ("question,expected\nHow many?,1,234", "line 2: has 3 cells but the header names 2 .* quote"),
        ('question,expected\nA?,1\n"B?,2\nC?,3', "line 3: is not valid CSV"),
        ("question,expected,Expected\nA?,1,2", "column 'expected' appears twice"),
        ("question,gold,expected\nA?,1,2", "could each be the expected column; .*--expected-column"),
        ("frage,antwort\nA?,1", "--question-column .the columns are: 'frage', 'antwort'"),
        ("id,question,expected\na,A?,1\na,B?,2", "line 3, case 'a': field 'id': is used twice"),
        ("question,A,B,answer\nWhich?,x,y,C", "'C' is not among the options"),
        ("question,A,B,answer\nWhich?,x,y,1", "'1' is not among the options"),
        ("question,expected\n", "holds no cases"),
        ("", "is empty"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(write, text, words):
    with pytest.raises(InputError, match=words):
        load_cases(write("q.csv", text))


def test_options_settle_what_is_unclear(write):
    assert keys(write("q.csv", sheet("1.234", separator=";")), decimal_mark="comma") == [("count", "1234")]
    assert keys(write("q.csv", sheet("03/04/2025")), date_order="month-first") == [("date", "2025-03-04")]
    assert keys(write("q.csv", sheet("12.5%", "0.5")), unit="ratio") == [("ratio", "0.125"), ("ratio", "0.5")]
    assert keys(write("q.csv", sheet("1.5", "2,5")), unit="text") == [("text", "1.5"), ("text", "2,5")]
    path = write("q.csv", "Titel\nNr,Frage,Antwort\n7,A?,1")
    assert load_cases(path, SheetOptions("frage", "Antwort", "nr"))[0].id == "7"
    with pytest.raises(InputError, match="is percent, not money"):
        keys(write("q.csv", sheet("5%")), unit="money")


def test_one_sure_cell_settles_the_others(write):
    assert keys(write("q.csv", sheet("03/04/2025", "03/24/2025")))[0] == ("date", "2025-03-04")
    assert keys(write("q.csv", sheet("1,234", "2,5")))[0] == ("number", "1.234")


def test_notes_give_columns_and_types(write):
    text = "Prompt,Gold,Unit,Category\nA?,5,money,x; y\nB?,$6,kg,\nC?,refuse: not_entitled,,"
    environment = load_environment(write("mine.csv", text))
    assert "question = 'Prompt', expected = 'Gold', id = q1" in environment.notes[0]
    assert "types: 2 money, 1 refusal" in environment.notes[1]
    assert (environment.name, environment.cases[0].tags) == ("mine", ("x", "y"))
    assert environment.cases[2].refusal_reason == "not_entitled"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("q.csv", "question,A,B,C,answer\nRed planet?,Venus,Mars,Pluto,B"),
        ("q.csv", "question,option_a,option_b,option_c,answer\nRed planet?,Venus,Mars,Pluto,(b)"),
        ("q.csv", "question,answer\nRed planet? (A) Venus (B) Mars (C) Pluto,B) Mars"),
        ("q.csv", 'question,answer\n"Red planet?\nA. Venus\nB. Mars\nC. Pluto\nGive a letter.",B'),
        ("q.jsonl", '{"input": "Red planet?", "choices": ["Venus", "Mars", "Pluto"], "target": "B"}'),
    ],
)
def test_multiple_choice(write, name, text):
    [case] = load_cases(write(name, text))
    assert (case.expected, case.other_names) == (({"answer": "B"},), {"answer": ("A", "C")})
    assert case.aliases == {"A": ("Venus",), "B": ("Mars",), "C": ("Pluto",)}
    assert "Pluto" in case.question


def test_letters_are_choices_only_if_every_key_is_one(write):
    assert load_cases(write("q.csv", sheet("A", "C")))[0].other_names == {"answer": ("B", "C", "D")}
    assert load_cases(write("q.csv", sheet("A", "Paris")))[0].other_names == {}


def test_json_numbers_are_never_regrouped(write):
    answers = [1.234, "2,5", True, ["Oslo"]]
    lines = [json.dumps({"question": "Q?", "answer": cell, "answer_type": "any"}) for cell in answers]
    assert [value for _, value in keys(write("q.jsonl", "\n".join(lines)))] == ["1.234", "2.5", "yes", "Oslo"]


def test_a_workbook_s_formats_say_what_was_typed(workbook):
    cells = {
        (1234.5, '"$"#,##0.00'): "$1,234.50",
        (1234.5, "#,##0.00\\ [$€-407]"): "€1,234.50",
        (0.125, "0.0%"): "12.5%",
        (0.12345, "0%"): "12.345%",
        (0.5, "0%"): "50%",
        (-40, "#,##0;(#,##0)"): "(40)",
        (12, "0000"): "0012",
        (0.1 + 0.2, "General"): "0.3",
        (date(2025, 3, 4), "m/d/yy"): "2025-03-04",
        (date(2025, 3, 1), "mmm-yy"): "2025-03",
    }
    rows = [["Our eval"], [], [None, "Question", "Answer"], *([None, "Q?", cell] for cell in cells)]
    cases = load_cases(workbook("q.xlsx", Notes=[["Read me"]], Eval=rows))
    assert [case.target for case in cases] == list(cells.values())
    assert cases[0].expected == ({"answer": Decimal("1234.5")},)


def test_workbooks_that_would_lose_rows_or_values_are_refused(workbook, write):
    rows = [["question", "expected"], ["Q?", 1]]
    with pytest.raises(InputError, match=r"several worksheets \('A', 'B'\)"):
        load_cases(workbook("q.xlsx", A=rows, B=rows))
    assert len(load_cases(workbook("q.xlsx", A=rows, B=[*rows, ["R?", 2]]), SheetOptions(worksheet="B"))) == 2
    with pytest.raises(InputError, match="cell B3: holds a formula that was never computed"):
        load_cases(workbook("q.xlsx", A=[*rows, ["R?", "=1+1"]]))
    with pytest.raises(InputError, match="is not a readable xlsx file"):
        load_cases(write("q.xlsx", "question,expected"))
