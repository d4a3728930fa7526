"""Choosing the engine for an environment, and running a case's queries on it."""

import os
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from os import PathLike
from pathlib import Path

from grader_audit.cases import InputError, case_file, find_workspace
from grader_audit.cases.errors import at
from grader_audit.keys import sql
from grader_audit.keys.engine import Engine, Result
from grader_audit.keys.settings import Settings, read_settings, seconds

DATABASE_VARIABLE = "GRADER_AUDIT_DATABASE"
DATA_ENDINGS = (".csv", ".tsv", ".xlsx", ".parquet")
DATABASE_ENDINGS = (".duckdb", ".ddb", ".db", ".sqlite", ".sqlite3")


@dataclass(frozen=True)
class Database:
    engine: Engine
    settings: Settings

    def run(self, query: str, known_at: str | None = None) -> Result:
        """Run one read-only query. $known_at is the last instant of that day in the workspace's zone."""
        sql.check_query(query)
        if not sql.uses_known_at(query):
            return self.engine(query, None)
        if known_at is None:
            raise InputError("uses $known_at, but the case has no 'known_at'; add one, such as 2026-07-15")
        # Where clocks go back at midnight, the day ends at the second 23:59.
        end = time.max.replace(fold=1)
        return self.engine(
            query, datetime.combine(date.fromisoformat(known_at), end, self.settings.time_zone)
        )


@contextmanager
def open_database(
    environment: str | PathLike[str], database: str | None = None, *, timeout: float | None = None
) -> Iterator[Database]:
    """`database`, else the one in $GRADER_AUDIT_DATABASE or grader-audit.toml, else the data/ folder."""
    file = case_file(environment)
    workspace = find_workspace(file)
    settings = read_settings(workspace)
    if timeout is not None:
        with at("--timeout"):
            settings = replace(settings, timeout_seconds=seconds(timeout))
    if given := database or os.environ.get(DATABASE_VARIABLE):
        opening = _open(given, Path(), settings)
    elif settings.database:
        opening = _open(settings.database, workspace.root, settings)
    else:
        opening = _open_path(file.parent / "data", settings)
    with opening as engine:
        yield Database(engine, settings)


def _open(name: str, base: Path, settings: Settings) -> AbstractContextManager[Engine]:
    if name.startswith(("postgresql://", "postgres://")):
        try:
            from grader_audit.keys.postgres_engine import open_postgres
        except ImportError:
            raise InputError("PostgreSQL needs a driver; install 'grader-audit[postgres]'") from None
        return open_postgres(name, settings)
    path = base / os.path.expanduser(name)  # noqa: PTH111 (Path's version raises for an unknown user)
    if re.search("://|[@=]", name) and not os.path.exists(path):  # noqa: PTH110 (never raises)
        # Not repeated, since it may hold a password.
        raise InputError("the database is neither a file, a folder nor a postgresql:// URL; check it")
    return _open_path(path, settings)


def _open_path(path: Path, settings: Settings) -> AbstractContextManager[Engine]:
    if not path.exists():
        raise InputError(f"{path}: does not exist; put the data there, or name it with --database")
    if path.is_dir():
        path = _database_in(path) or path
    is_database = path.is_file() and path.suffix.lower() not in DATA_ENDINGS
    if is_database and _is_sqlite(path):
        from grader_audit.keys.sqlite_engine import open_sqlite

        return open_sqlite(path, settings)
    from grader_audit.keys.duckdb_engine import open_duckdb

    return open_duckdb(path, settings, is_database=is_database)


def data_files(folder: Path, endings: tuple[str, ...]) -> list[Path]:
    """The files in a folder and its subfolders, without hidden ones and spreadsheets' lock files."""
    return [
        path
        for path in sorted([*folder.glob("*"), *folder.glob("[!.]*/*")])
        if path.suffix.lower() in endings and not path.name.startswith((".", "~$")) and path.is_file()
    ]


def _database_in(folder: Path) -> Path | None:
    databases, tables = data_files(folder, DATABASE_ENDINGS), data_files(folder, DATA_ENDINGS)
    if not databases and not tables:
        raise InputError(f"{folder}: holds no data; add CSV, xlsx or Parquet files, or one database file")
    if len(databases) + bool(tables) > 1:
        first, second = (path.name for path in (databases + tables)[:2])
        raise InputError(f"{folder}: holds both {first} and {second}; keep one, or choose with --database")
    return next(iter(databases), None)


def _is_sqlite(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(16) == b"SQLite format 3\0"
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}); check the path") from None
