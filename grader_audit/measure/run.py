"""A finished run: every verdict, and everything else that a report needs, in one Parquet file."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
import polars as pl
from msgspec import Struct
from polars.io.plugins import register_io_source

from grader_audit.cases import InputError, atomic_write
from grader_audit.judging import Usage
from grader_audit.measure.findings import Cause, Example
from grader_audit.measure.shelf import BATCH, Shelf, batches
from grader_audit.measure.verdicts import Stability

FORMAT = 1
FILE_NAME = "verdicts.parquet"
_KEY = "grader_audit"


class Dispute(Struct, frozen=True):
    probe: str
    reason: str
    excluded: int = 0


class Setup(Struct, frozen=True, kw_only=True):
    """What was put to the graders, and what was left out."""

    version: str
    command: str | None = None
    environments: dict[str, int]
    seed: int
    rounds: int | None = None
    only: list[str] = []
    profile: list[str] = []
    cases_outside_profile: int = 0
    answers_outside_profile: int = 0
    disputes: list[Dispute] = []
    notes: list[str] = []


class GraderInfo(Struct, frozen=True, kw_only=True):
    name: str
    use: str
    fingerprint: str
    parts: dict[str, str]
    arguments: dict[str, str] = {}
    threshold: float | None = None
    template: str | None = None
    calls: int = 0
    reused: int = 0
    gave_up: bool = False
    usage: Usage | None = None
    stability: Stability = Stability()
    causes: list[Cause] = []
    search_budget: int = 0
    search: list[Example] = []


class _Header(Struct):
    format: int
    setup: Setup
    graders: list[GraderInfo]


@dataclass(frozen=True)
class Run:
    """Each grader's frame has the same answers in the same order. `shelf` has the texts that they lack."""

    setup: Setup
    graders: list[GraderInfo]
    frames: Mapping[str, pl.DataFrame]
    shelf: Shelf = field(default_factory=Shelf, compare=False)

    def save(self, folder: Path) -> None:
        header = msgspec.json.encode(_Header(FORMAT, self.setup, self.graders)).decode()

        def parts(*_: object) -> Iterator[pl.DataFrame]:
            for name, frame in self.frames.items():
                for part in batches(frame):
                    yield self.shelf.restore(part).with_columns(grader=pl.lit(name))

        rows = register_io_source(parts, schema=next(parts()).schema)
        with atomic_write(folder / FILE_NAME) as file:
            rows.sink_parquet(file, row_group_size=BATCH, metadata={_KEY: header})


def load_run(path: Path) -> Run:
    """From the folder that an audit wrote, or the Parquet file in it."""
    file = path / FILE_NAME if path.is_dir() else path
    try:
        data = file.read_bytes()
        text = pl.read_parquet_metadata(data)[_KEY]
        if msgspec.json.decode(text)["format"] > FORMAT:
            raise InputError(f"{file}: was written by a newer grader-audit; upgrade to read it")
        header = msgspec.json.decode(text, type=_Header)
        frame = pl.read_parquet(data)
        frames = {g.name: frame.filter(pl.col("grader") == g.name).drop("grader") for g in header.graders}
    except OSError as error:
        raise InputError(f"{file}: cannot be read ({error.strerror}); name the folder of an audit") from None
    except (KeyError, TypeError, msgspec.DecodeError, pl.exceptions.PolarsError):
        raise InputError(f"{file}: is not a saved run; name the folder of an audit") from None
    return Run(header.setup, header.graders, frames)
