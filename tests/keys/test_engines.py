import json
import signal
import sqlite3
import subprocess
import time
from contextlib import closing
from datetime import date, timedelta
from decimal import Decimal

import duckdb
import psycopg
import pytest

from grader_audit.cases import InputError, load_cases
from grader_audit.keys import check_keys, freeze_keys, open_database, rerun
from grader_audit.keys.sql import check_query

NEW_YORK = '[keys]\ntime_zone = "America/New_York"'
# Two rows fall on the evening of 15 July in New York, when it is already the 16th in UTC.
ROWS = [
    ("NO", "0.1", "2026-07-01 09:00:00-04:00"),
    ("NO", "0.2", "2026-07-16T03:59:59.999999+00:00"),
    ("SE", "5.25", "2026-07-15T22:00:00-04:00"),
    ("NO", "100", "2026-07-16 00:00:00-04:00"),
    ("DK", "7", "2026-08-01 09:00:00-04:00"),
]
CREATE = (
    "create table fees (country text, amount decimal(9, 2), recorded_at timestamptz);"
    f"insert into fees values {', '.join(map(str, ROWS))}"
)
CASE = {
    "id": "fees",
    "question": "Fees by country?",
    "answer_type": "table",
    "key_columns": ["country"],
    "known_at": "2026-07-15",
    "ground_truth_sql": "select country, sum(amount) as fees_usd from fees -- by $known_at\n"
    "where recorded_at <= $known_at and country not like '%$known_at;%' group by 1;",
    "other_names_sql": "select country from fees",
}
ENDLESS = "with recursive n(i) as (select 1 union all select 1 from n) select count(*) as n from n"


@pytest.fixture(scope="session")
def postgres_url(postgres):
    with psycopg.connect(postgres()) as connection:
        connection.execute(CREATE)
        connection.execute("create sequence tickets; create user reader password 'pw-of-reader'")
        connection.execute("grant all on fees, tickets to reader")
    return postgres


@pytest.fixture(params=["csv", "parquet", "duckdb", "sqlite", "postgres", "postgres-superuser"])
def ledger(request, env, monkeypatch):
    folder = env({"grader-audit.toml": NEW_YORK, "cases.yaml": f"- {json.dumps(CASE)}\n", "data/.keep": ""})
    file = folder / "data" / f"fees.{request.param}"
    if request.param == "csv":
        file.write_text("country,amount,recorded_at\n" + "\n".join(map(",".join, ROWS)))
    elif request.param == "sqlite":
        with closing(sqlite3.connect(file)) as connection:
            connection.executescript(CREATE)
    elif request.param == "duckdb":
        duckdb.connect(file).execute(CREATE).close()
    elif request.param == "parquet":
        duckdb.connect().execute(CREATE).execute(f"copy fees to '{file}'").close()
    else:
        url = request.getfixturevalue("postgres_url")
        login = ("reader", "pw-of-reader") if request.param == "postgres" else ()
        monkeypatch.setenv("GRADER_AUDIT_DATABASE", url(*login))
    return folder


def test_a_key_is_as_known_at_the_end_of_the_day_in_the_workspace_s_zone(ledger):
    assert [outcome.status for outcome in freeze_keys(ledger).outcomes] == ["frozen"]
    [case] = load_cases(ledger)
    assert case.expected == (
        {"country": "NO", "fees_usd": Decimal("0.3")},
        {"country": "SE", "fees_usd": Decimal("5.25")},
    )
    assert case.other_names == {"country": ("DK",)}
    assert check_keys(ledger).passed
    with open_database(ledger) as database:
        assert [row["fees_usd"] for row in rerun(database, case, "2026-07-16")] == [Decimal("100.3"), 5.25]
        assert len(rerun(database, case)) == 3


def test_a_query_changes_nothing_and_reads_no_file(ledger):
    secret, out = ledger / "private.txt", ledger / "out.csv"
    secret.write_text("private")
    queries = [
        "drop table fees",
        "select 1; delete from fees",
        "with a as (select 1) delete from fees",
        "with gone as (delete from fees returning 1) select * from gone",
        "select * into copied from fees",
        "select nextval('tickets')",
        f"copy fees to '{out}'",
        f"attach '{out}' as other",
        f"select * from read_text('{secret}')",
        f"select * from read_csv('{secret}')",
        f"select * from enable_logging(storage = 'file', storage_path = '{out}')",
        f"select pg_read_file('{secret}')",
        "select * from pg_hba_file_rules",
        "select set_config('statement_timeout', '0', false)",
        f"select load_extension('{secret}')",
    ]
    with open_database(ledger) as database:
        for query in queries:
            with pytest.raises(InputError):
                database.run(query)
        assert database.run("select count(*) from fees").rows == [(5,)]
    assert not out.exists()


def test_time_and_rows_are_limited(ledger):
    digits = "with d(i) as (values (0), (1), (2), (3), (4), (5), (6)) "
    with open_database(ledger, timeout=0.2) as database:
        with pytest.raises(InputError, match=r"ran past the limit of 0\.2 s"):
            database.run(ENDLESS)
        assert database.run("select 1").rows == [(1,)]
    with open_database(ledger) as database, pytest.raises(InputError, match="more than 100,000 rows"):
        database.run(digits + "select 1 from d a, d b, d c, d e, d f, d g")


@pytest.mark.parametrize("ledger", ["csv", "sqlite", "postgres"], indirect=True)
def test_ctrl_c_stops_a_query_and_leaves_the_file(ledger, keys_command):
    text = f"- {json.dumps(CASE | {'ground_truth_sql': ENDLESS})}\n"
    (ledger / "cases.yaml").write_text(text)
    with subprocess.Popen(
        keys_command("freeze", ledger),
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        time.sleep(1.5)
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=30)
    assert process.returncode in (130, -signal.SIGINT)
    assert (ledger / "cases.yaml").read_text() == text


@pytest.mark.parametrize(
    "literal",
    [
        "timestamp '{}'",
        "TIMESTAMP(3) WITHOUT TIME ZONE\n'{}'",
        "timestamp /* local */ '{}'",
        "'{}'::timestamp",
        "cast('{}' as timestamp)",
    ],
)
@pytest.mark.parametrize("moment", ["2026-07-16 00:00:00 America/New_York", "2026-07-16T00:00-04:00"])
def test_a_literal_that_would_drop_its_zone_is_refused(literal, moment):
    with pytest.raises(InputError, match=f"write timestamptz '{moment}'"):
        check_query(f"select {literal.format(moment)}")
    check_query(f"select timestamptz '{moment}', timestamp with time zone '{moment}' -- timestamp '{moment}'")
    check_query(f"select '{moment}'::timestamp(3) with time zone, '{moment}'::timestamptz")
    check_query(f"select {literal.format('2026-07-16 00:00:00')} at time zone 'America/New_York'")


def test_no_output_holds_a_password(postgres_url, env, cli):
    folder = env({"cases.yaml": f"- {json.dumps(CASE)}\n"})
    urls = {
        postgres_url(password="wrong-hunter2"): "password authentication failed",
        postgres_url(password="a@hunter2"): "percent-encoded",
        postgres_url(password="hunter2/x"): "percent-encoded",
        postgres_url(password="%zzhunter2"): "percent-encoded",
        postgres_url(password="hunter2").replace("postgresql", "mysql"): "neither a file",
        "dbname=x password=hunter2": "neither a file",
    }
    for url, words in urls.items():
        with pytest.raises(InputError, match=words) as raised:
            check_keys(folder, database=url)
        assert "hunter2" not in str(raised.value)
    result = cli("freeze", folder, "--database", postgres_url())
    assert result.returncode == 0
    assert "s3cret" not in result.stdout + result.stderr + (folder / "cases.yaml").read_text()


def test_a_superuser_s_query_runs_as_a_reader(postgres_url, env):
    with open_database(env({}), postgres_url()) as database:
        assert database.run("select current_user").rows == [("pg_read_all_data",)]


def test_sqlite_refuses_to_compare_known_at_with_text_that_is_no_time(env):
    file = env({}) / "old.db"
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript("create table t (at text); insert into t values ('16/07/2026')")
    with open_database(file.parent, str(file)) as database:
        assert database.run("select sum(value) from json_each('[1, 2]')").rows == [(3,)]
        with pytest.raises(InputError, match="'16/07/2026' with \\$known_at, and it is not a time"):
            database.run("select * from t where at <= $known_at", "2026-07-15")


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({}, "data: does not exist"),
        ({"data/notes.txt": ""}, "holds no data"),
        ({"data/a.db": "", "data/b.csv": "x"}, "holds both a.db and b.csv"),
        ({"data/a.duckdb": "text"}, "cannot be opened"),
        ({"data/a.parquet": "text"}, "cannot be opened"),
        ({"data/a.csv": "x", "data/a.tsv": "x"}, "would be the same table"),
        ({"grader-audit.toml": '[keys]\ntimezone = "UTC"'}, "did you mean 'time_zone'"),
        ({"grader-audit.toml": 'time_zone = "UTC"'}, "write time_zone under"),
        ({"grader-audit.toml": '[keys]\ntime_zone = "Mars"'}, "is not a time zone"),
        ({"grader-audit.toml": "[keys]\ntimeout_seconds = 0"}, "is not a time limit"),
    ],
)
def test_a_bad_set_up_is_named(env, files, words):
    with pytest.raises(InputError, match=words), open_database(env(files)):
        pass


def test_known_at_through_a_cte_is_right_or_refused(ledger):
    query = "with p as (select $known_at as k) select sum(amount) from fees, p where recorded_at <= k"
    with open_database(ledger) as database:
        if (ledger / "data" / "fees.sqlite").exists():
            with pytest.raises(InputError, match="in the comparison itself"):
                database.run(query, "2026-07-15")
        else:
            assert database.run(query, "2026-07-15").rows == [(Decimal("5.55"),)]


@pytest.mark.parametrize("ledger", ["duckdb", "postgres"], indirect=True)
def test_duckdb_and_postgres_give_the_same_cells(ledger):
    query = "select 0.1::real, null::real, 'NO'::char(5), $a$it's $$ $known_at;$a$, interval '36 hours'"
    with open_database(ledger) as database:
        assert database.run(query).rows == [(0.1, None, "NO", "it's $$ $known_at;", timedelta(hours=36))]


def test_a_server_s_own_settings_change_no_cell(postgres_url, env):
    with psycopg.connect(postgres_url(), autocommit=True) as connection:
        connection.execute("create database odd encoding 'SQL_ASCII' locale 'C' template template0")
        for setting in ("IntervalStyle = iso_8601", "extra_float_digits = -12", "DateStyle = German"):
            connection.execute(f"alter database odd set {setting}")
    with open_database(env({}), postgres_url().replace("/postgres?", "/odd?")) as database:
        rows = database.run("select 'Zoë', interval '2 days', 1234.5678::float8, date '2026-07-15'").rows
        assert rows == [("Zoë", timedelta(days=2), 1234.5678, date(2026, 7, 15))]
        with pytest.raises(InputError, match="::numeric"):
            database.run("select 1234.5::money")
