import sqlite3
import time
from contextlib import closing

import pytest

from grader_audit.cases import InputError
from grader_audit.keys import open_database, sqlite_dates
from tests.keys.test_sqlite_numbers import FEES, TOTAL, database  # noqa: F401

# ruff: noqa: F811
ALIASED = "with p as (select $known_at as k) select sum(amount) from fees, p where "


@pytest.mark.parametrize(
    ("query", "words"),
    [
        (TOTAL + "date(epoch) <= $known_at", r"gives date\(\) the number 1784170800.*'unixepoch'"),
        ("select strftime('%Y', epoch) from fees", r"gives strftime\(\) the number"),
        ("select date(epoch, 'localtime') from fees", "the number 1784170800"),
        ("select date(digits, 'unixepoch') from fees", "divide milliseconds"),
        (TOTAL + "epoch <= unixepoch($known_at)", r"unixepoch\(\$known_at, 'utc'\)"),
        (TOTAL + "epoch <= strftime('%s', $known_at)", r"unixepoch\(\$known_at, 'utc'\)"),
        (ALIASED + "epoch <= unixepoch(k)", r"unixepoch\(\$known_at, 'utc'\)"),
        (TOTAL + "datetime(epoch, 'unixepoch') <= $known_at", "add 'localtime'"),
        (TOTAL + "date(iso) <= date($known_at)", "add 'localtime'"),
        (TOTAL + "julianday(iso) <= julianday($known_at)", "add 'localtime'"),
        (ALIASED + "iso <= k", "in the comparison itself"),
        (ALIASED.replace("sum", "k, sum") + "iso <= k", "in the comparison itself"),
        (ALIASED + "since <= $known_at and iso <= k", "in the comparison itself"),
        (TOTAL + "iso <= (select $known_at)", "in the comparison itself"),
    ],
)
def test_what_sqlite_would_get_silently_wrong_is_refused(database, query, words):
    with pytest.raises(InputError, match=words):
        database.run(query, "2026-07-15")
    assert database.run(TOTAL + "iso <= $known_at", "2026-07-15").rows == [(1,)]


@pytest.mark.parametrize(
    ("query", "value"),
    [
        (TOTAL + "epoch <= unixepoch($known_at, 'utc')", 1),
        (TOTAL + "unixepoch(iso) <= unixepoch($known_at, 'utc')", 1),
        (TOTAL + "datetime(epoch, 'unixepoch', 'localtime') <= $known_at", 1),
        (TOTAL + "date(iso, 'localtime') <= date($known_at)", 1),
        (TOTAL + "julianday(iso) <= julianday($known_at, 'utc')", 1),
        (TOTAL + "iso <= $known_at and julianday(iso) - day < 1 and date(iso) = '2026-07-16'", 1),
        (ALIASED + "k >= iso", 1),
        (ALIASED + "since <= date(k)", 1),
        ("with p as (select date($known_at) as d) select sum(amount) from fees, p where since <= d", 1),
        ("with known as (select * from fees where iso <= $known_at) select sum(amount) from known", 1),
        ("select (select $known_at)", "2026-07-15 23:59:59.999"),
        ("select datetime('2026-01-15 12:00', 'utc', '+1 hour')", "2026-01-15 18:00:00"),
    ],
)
def test_sound_conversions_are_in_the_workspace_s_zone(database, monkeypatch, query, value):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "Asia/Tokyo")
        time.tzset()
        rows = database.run(query, "2026-07-15").rows
    time.tzset()
    assert rows == [(value,)]


def test_in_utc_no_conversion_is_needed(env):
    file = env({}) / "fees.db"
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(FEES + "create index by_day on fees (date(iso))")
    with open_database(file.parent, str(file)) as database:
        for condition in ("epoch <= unixepoch($known_at)", "date(iso) <= date($known_at)"):
            assert database.run(TOTAL + condition, "2026-07-16").rows == [(11,)]


def test_other_calls_give_what_sqlite_does(database):
    query = (
        "select date(null), date('n/a'), date(2461237.625), date('2026-01-31', '+1 month', 'weekday 0'), "
        "time('12:30'), strftime('%j', '2026-03-01'), strftime(null, 1), julianday('2026-03-01 06:00Z'), "
        "date('2026-03-01', 'no such modifier'), unixepoch('2026-03-01'), date(x'00'), length(date())"
    )
    with closing(sqlite3.connect(":memory:")) as plain:
        assert database.run(query).rows == plain.execute(query).fetchall()


def test_ctrl_c_inside_a_date_function_is_ctrl_c(database, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(sqlite_dates.Dates, "_native", interrupted)
    with pytest.raises(KeyboardInterrupt):
        database.run("select date(iso) from fees")
