import sqlite3
from contextlib import closing

import pytest

from grader_audit.cases import InputError
from grader_audit.keys import open_database

# In New York the first row is recorded late on 15 July, and the second early on 16 July.
FEES = """
create table fees (amount, epoch integer, loose, day real, iso text, mixed datetime, digits text, since text);
insert into fees values
  (1, 1784170800, 1784170800, 2461237.625, '2026-07-16T03:00:00Z', '2026-07-15', 1701011200000, '0001-01-01'),
  (10, 1784178000, 1784178000, 2461237.708, '2026-07-16T05:00:00Z', 1784178000, 1701011200000, '2027-01-01');
create view booked as select amount, epoch as at from fees;
"""
TOTAL = "select sum(amount) from fees where "


@pytest.fixture
def database(env):
    folder = env({"grader-audit.toml": '[keys]\ntime_zone = "America/New_York"'})
    with closing(sqlite3.connect(folder / "fees.db")) as connection:
        connection.executescript(FEES)
    with open_database(folder, str(folder / "fees.db")) as database:
        yield database


@pytest.mark.parametrize(
    "query",
    [
        TOTAL + "epoch <= $known_at",
        TOTAL + "$known_at >= loose",
        TOTAL + "not epoch > $known_at",
        TOTAL + "day < $known_at",
        TOTAL + "mixed <= $known_at",
        TOTAL + "digits <= $known_at",
        TOTAL + "epoch / 1000 between 0 and $known_at",
        TOTAL + "epoch <= date($known_at, '+1 day')",
        TOTAL + "epoch between DATETIME($known_at, '-7 days') and $known_at",
        TOTAL + "since <= $known_at and epoch <= $known_at",
        "select $known_at, sum(amount) from booked where at <= $known_at",
        "with p as (select $known_at as k) select sum(amount) from fees, p where epoch <= k",
    ],
)
def test_known_at_is_not_compared_with_a_number(database, query):
    with pytest.raises(InputError, match=r"compares \$known_at with a number.*unixepoch"):
        database.run(query, "2026-07-15")


@pytest.mark.parametrize(
    ("query", "value"),
    [
        (TOTAL + "strftime('%Y-%m-%d %H:%M:%fZ', epoch, 'unixepoch') <= $known_at", 1),
        (TOTAL + "iso <= $known_at and epoch > 0 -- epoch <= $known_at", 1),
        (TOTAL + "since <= $known_at", 1),
        (TOTAL + "since <= date($known_at)", 1),
        (TOTAL + "since <= substr($known_at, 1, 10)", 1),
        (TOTAL + "julianday(since) <= julianday($known_at)", 1),
        (TOTAL + "amount * 1000 <= cast(strftime('%Y', $known_at) as integer)", 1),
        ("select date($known_at)", "2026-07-15"),
        (
            "with recursive days(d) as (select '2026-07-15' union all select coalesce(date(d, '-1 day'), d) "
            "from days where d > date($known_at, '-6 days')) select count(*) from days",
            7,
        ),
    ],
)
def test_sound_uses_of_known_at_still_run(database, query, value):
    assert database.run(query, "2026-07-15").rows == [(value,)]
