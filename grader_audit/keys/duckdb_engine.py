"""DuckDB over a folder of data files or a database file, shut off from everything else."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb

from grader_audit.cases import InputError
from grader_audit.keys import sql
from grader_audit.keys.data_files import Unusable, load_data
from grader_audit.keys.engine import Engine, Result, failed, fetch, time_limit, too_slow
from grader_audit.keys.settings import Settings

# These change settings from inside a SELECT, or run SQL given as a string.
_OUTSIDE = re.compile(
    r"\b(enable_(logging|profiling)|\w+_external_resource\w*|json_execute_serialized_sql)\b"
    r'|\bquery"?\s*(?=\(|/\*|--)',
    re.IGNORECASE,
)


@contextmanager
def open_duckdb(source: Path, settings: Settings, *, is_database: bool) -> Iterator[Engine]:
    with TemporaryDirectory(prefix="grader-audit-") as scratch:
        config: dict[str, str | bool | int | float | list[str]] = {
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "allow_persistent_secrets": False,
            "python_enable_replacements": False,
            "temp_directory": scratch,
        }
        try:
            with _interruptible(), duckdb.connect(config=config) as connection:
                connection.execute(f"set global TimeZone = {sql.literal(settings.time_zone.key)}")
                connection.execute("set enable_progress_bar = false")
                if is_database:
                    _attach(connection, source)
                unusable = [] if is_database else load_data(connection, source, settings, Path(scratch))
                # One thread adds floats, and breaks ties, the same way on every machine.
                connection.execute("set threads = 1; set enable_external_access = false")
                connection.execute("set lock_configuration = true")
                yield lambda query, known_at: _run(connection, query, known_at, unusable, settings)
        except duckdb.Error as error:
            raise InputError(f"{source}: cannot be opened; {failed('DuckDB', error)}") from None


@contextmanager
def _interruptible() -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        # This is how DuckDB reports Ctrl-C.
        if str(error) == "Query interrupted":
            raise KeyboardInterrupt from None
        raise


def _attach(connection: duckdb.DuckDBPyConnection, file: Path) -> None:
    # Under its own name, a file such as certified.duckdb would clash with a schema called certified.
    connection.execute(f"attach {sql.literal(str(file.resolve()))} as key_data (read_only); use key_data")


def _without_noise(result: Result, types: list[str]) -> Result:
    """A REAL comes widened to a double, in which 0.1 is 0.10000000149."""
    if "FLOAT" not in types:
        return result
    from numpy import float32

    def shortest(cell: Any, kind: str) -> Any:
        return float(str(float32(cell))) if kind == "FLOAT" and cell is not None else cell

    return result._replace(rows=[tuple(map(shortest, row, types)) for row in result.rows])


def _run(
    connection: duckdb.DuckDBPyConnection,
    query: str,
    known_at: datetime | None,
    unusable: list[Unusable],
    settings: Settings,
) -> Result:
    sql.refuse_functions(query, _OUTSIDE)
    for table, column, reason in unusable:
        if sql.mentions(query, table) and sql.mentions(query, column):
            raise InputError(reason)
    connection.execute("begin transaction read only")
    try:
        statements = connection.extract_statements(query)
        if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
            raise InputError("is not a single SELECT; keys are read-only, so write one query")
        with time_limit(settings.timeout_seconds, connection.interrupt):
            result = fetch(connection.execute(query, {"known_at": known_at} if known_at else None))
        return _without_noise(result, [str(column[1]) for column in connection.description])
    except duckdb.PermissionException:
        raise InputError("reads a file or an address; put the file in data/ and name its table") from None
    except duckdb.Error as error:
        if isinstance(error, duckdb.InterruptException) or "INTERRUPT" in str(error):
            raise too_slow(settings.timeout_seconds) from None
        raise failed("DuckDB", error) from None
    finally:
        connection.execute("rollback")
