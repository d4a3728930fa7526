from datetime import date, datetime
from decimal import Decimal

import duckdb
import openpyxl
import pytest

from grader_audit.cases import InputError
from grader_audit.keys import open_database

CLEAN = "country,code,amount,qty,day,ok\nNO,0012,1234.5,1200,2025-03-24,true\nNA,7,-40.25,,2025-01-02,false\n"
ROWS = [
    ("NO", "0012", Decimal("1234.5"), 1200, date(2025, 3, 24), True),
    ("NA", "7", Decimal("-40.25"), None, date(2025, 1, 2), False),
]


def rows(folder, query="select country, code, amount, qty, day, ok from t"):
    with open_database(folder) as database:
        return database.run(query).rows


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeffSales export\r\n\r\n" + CLEAN.replace("\n", "\r\n\r\n"),
        "Exported:,today,,,,\n" + CLEAN.replace(",", " , ") + ",,,,,\n",
        "Country;Code;Amount;Qty;Day;OK\nNO;0012;1.234,50;1.200;24.03.2025;TRUE\nNA;7;-40,25;;02.01.2025;FALSE",
        'country,code,amount,qty,day,ok\nNO,0012,"$1,234.50","1,200",3/24/2025,True\n'
        "NA,7,($40.25),N/A,1/2/2025,False",
    ],
)
def test_files_as_people_save_them_give_the_same_table(env, text):
    assert rows(env({"data/t.csv": text})) == ROWS


def test_a_workbook_is_a_table_and_its_lock_file_is_not(env):
    folder = env({"data/~$t.xlsx": "lock"})
    book = openpyxl.Workbook()
    for row in [["Sales"], CLEAN.split()[0].split(","), *ROWS]:
        book.active.append(row)
    book.save(folder / "data/t.xlsx")
    assert rows(folder) == ROWS


def test_a_subfolder_is_a_schema_and_any_file_name_is_safe(env):
    folder = env({"data/certified/t.csv": CLEAN, 'data/it\'s "[x]".csv': 'a b\n"1\r\n2"'})
    duckdb.connect().execute(f"copy (select 5 as n) to '{folder}/data/p[1].parquet'").close()
    assert rows(folder, "select sum(amount) from certified.t") == [(Decimal("1194.25"),)]
    assert rows(folder, 'select "a b", n from "it\'s ""[x]""", "p[1]"') == [("1\r\n2", 5)]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["12.5%", "50%"], [Decimal("0.125"), Decimal("0.5")]),
        (["1.234", "2.345"], [Decimal("1.234"), Decimal("2.345")]),
        (["1e-3", "2"], [0.001, 2.0]),
        (["NO", "NO"], ["NO", "NO"]),
        (["5K", "10K"], ["5K", "10K"]),
        (["2025-03", "2025-04"], ["2025-03", "2025-04"]),
        (["1" * 25, "2"], ["1" * 25, "2"]),
        (["3/24/2025 1:05 PM", "3/4/2025 12:00 AM"], [datetime(2025, 3, 24, 13, 5), datetime(2025, 3, 4)]),
    ],
)
def test_column_types(env, cells, values):
    folder = env({"data/t.csv": "\n".join(["x", *cells])})
    assert [value for (value,) in rows(folder, "select x from t")] == values


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (["1.234", "2.345"], "line 2, column 'day': the decimal mark of '1.234' is unclear"),
        (["03/04/2025", "05/06/2025"], "line 2, column 'day': the order of day and month"),
        (["1", "2", "about 3"], "line 4, column 'day': 'about 3' is not a number"),
        (["2025-03-04", "2025-02-30"], "line 3, column 'day': .*not a real date"),
        (["2025-03-04 10:00", "2025-03-04 10:00:99"], "line 3, column 'day': .*is not a date"),
        (["$1", "€2"], "'€2' is not in USD"),
        (["45740", "45741"], "holds dates that a spreadsheet turned into numbers"),
    ],
)
def test_an_unclear_column_stops_only_the_queries_that_use_it(env, cells, words):
    folder = env({"data/t.csv": "k;day\n" + "".join(f"a;{cell}\n" for cell in cells)})
    assert rows(folder, "select count(k) from t") == [(len(cells),)]
    with pytest.raises(InputError, match=words):
        rows(folder, "select max(day) from t")
    env({"grader-audit.toml": '[keys]\ntext_columns = ["day"]'})
    assert rows(folder, "select day from t") == [(cell,) for cell in cells]


def test_settings_settle_unclear_columns(env):
    settings = '[keys]\ndecimal_mark = "comma"\ndate_order = "day-first"'
    folder = env({"data/t.csv": "n;day\n1.234;03/04/2025", "grader-audit.toml": settings})
    assert rows(folder, "select n, day from t") == [(1234, date(2025, 4, 3))]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CLEAN + "Total,,1194.25,1200,,", "line 4: 'Total' looks like a total or a note"),
        (CLEAN + "Generated on Monday,,,,,", "line 4: .* looks like a total or a note"),
        (CLEAN + "SE,9,12", "line 4: has 3 of the header's 6 cells"),
        (CLEAN + "SE,9,1,200.5,1,2025-01-01,true", "line 4: has 7 cells"),
        (CLEAN.partition("\n")[2], "its header holds the number"),
    ],
)
def test_rows_that_would_change_a_sum_silently_are_refused(env, text, words):
    with pytest.raises(InputError, match=words):
        rows(env({"data/t.csv": text}))
