"""PostgreSQL by URL, in read-only transactions. No message repeats the URL."""

import os
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from math import ceil
from typing import Any, NoReturn

import psycopg
from psycopg.abc import Buffer
from psycopg.adapt import Loader
from psycopg.conninfo import conninfo_to_dict

from grader_audit.cases import InputError
from grader_audit.keys import sql
from grader_audit.keys.engine import Engine, Result, failed, fetch, too_slow
from grader_audit.keys.settings import Settings

CONNECT_SECONDS = 10

# What a read-only transaction still allows: files, other servers, other sessions, settings, SQL in a
# string, and names spelt with escapes.
_OUTSIDE = re.compile(
    r"\b(pg_(read|stat|ls|file|logdir)_(binary_)?(file|\w*dir|ls|write|rename|unlink)|lo_(import|export)"
    r"|dblink\w*|pg_(terminate|cancel)_backend|pg_reload_conf|pg_notify|set_config"
    r'|query_to_xml\w*|ts_stat|ts_rewrite|crosstab\d?|connectby|xpath_table)\b|\bU&"',
    re.IGNORECASE,
)
_BAD_URL = (
    "the database URL is not valid; write postgresql://user:password@host:5432/name, "
    "with any @ / or % in the password percent-encoded"
)


class _Unpadded(Loader):
    """char(n) comes padded with spaces, which PostgreSQL itself holds to mean nothing."""

    def load(self, data: Buffer) -> str:
        return bytes(data).decode().rstrip(" ")


class _Money(Loader):
    def load(self, data: Buffer) -> NoReturn:
        raise InputError(
            "returns the type money, which is text in the server's locale; cast it with ::numeric"
        )


@contextmanager
def open_postgres(url: str, settings: Settings) -> Iterator[Engine]:
    with closing(_connect(url)) as connection:
        connection.read_only = True
        connection.adapters.register_loader("bpchar", _Unpadded)
        connection.adapters.register_loader("money", _Money)
        yield lambda query, known_at: _run(connection, query, known_at, settings)


def _connect(url: str) -> psycopg.Connection[Any]:
    # libpq would take the rest of such a password for a host or database name, and print it.
    credentials = url.partition("://")[2].rpartition("@")[0]
    if ":" in credentials and re.search("[@/]", credentials):
        raise InputError(_BAD_URL)
    try:
        options: dict[str, Any] = {"connect_timeout": CONNECT_SECONDS, **conninfo_to_dict(url)}
        # Otherwise the text of a SQL_ASCII database comes as bytes.
        options["client_encoding"] = "utf8"
    except (psycopg.Error, UnicodeError):
        raise InputError(_BAD_URL) from None
    try:
        return psycopg.connect(**options)
    except psycopg.Error as error:
        words = str(error)
        for password in filter(None, (options.get("password"), os.environ.get("PGPASSWORD"))):
            words = words.replace(password, "***")
        raise InputError(f"cannot connect to the database; {failed('PostgreSQL', words)}") from None


def _restrict(connection: psycopg.Connection[Any], settings: Settings) -> None:
    local = {
        "TimeZone": settings.time_zone.key,
        "DateStyle": "ISO",
        # The only style that psycopg reads.
        "IntervalStyle": "postgres",
        # At 0 or less, floats are sent rounded.
        "extra_float_digits": "1",
        "statement_timeout": str(ceil(settings.timeout_seconds * 1000)),
    }
    if connection.info.parameter_status("is_superuser") == "on":
        # With row security off, a policy that would hide rows from the lesser role is an error instead.
        local |= {"row_security": "off", "role": "pg_read_all_data"}
    calls = ", ".join(["set_config(%s, %s, true)"] * len(local))
    connection.execute(f"select {calls}", [part for pair in local.items() for part in pair])


def _run(
    connection: psycopg.Connection[Any], query: str, known_at: datetime | None, settings: Settings
) -> Result:
    sql.refuse_functions(query, _OUTSIDE)
    try:
        with connection.transaction(force_rollback=True):
            _restrict(connection, settings)
            # A cursor can only be declared for one query, and rows past the limit stay on the server.
            with psycopg.RawServerCursor(connection, "key") as cursor:
                cursor.execute(
                    sql.with_placeholder(query, "($1::timestamptz)"), [known_at] if known_at else None
                )
                result = fetch(cursor)
    except psycopg.errors.QueryCanceled:
        raise too_slow(settings.timeout_seconds) from None
    except psycopg.Error as error:
        raise failed("PostgreSQL", error) from None
    return result
