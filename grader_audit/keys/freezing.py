"""Freezing keys into a case file, and checking the stored ones."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Literal

from grader_audit.cases import Case, InputError, build_case, case_file, fields, find_workspace
from grader_audit.cases.environment import case_place
from grader_audit.cases.errors import at, closest
from grader_audit.cases.records import Placed, Record, read_records
from grader_audit.cases.sheets import is_sheet
from grader_audit.cases.workspace import Metric
from grader_audit.keys import sql
from grader_audit.keys.computing import Computed, compute
from grader_audit.keys.database import open_database
from grader_audit.keys.drift import name_drift, row_drift
from grader_audit.keys.storing import Edits, read_exactly, store

MAX_ERRORS = 10

Status = Literal["unchanged", "frozen", "overwritten", "drifted", "missing"]


@dataclass(frozen=True)
class Outcome:
    """`case` holds what the query returns now; `drift` says how the stored key differed from that."""

    case: Case
    status: Status
    drift: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class KeyReport:
    file: Path
    outcomes: tuple[Outcome, ...]
    # Cases that were left alone because they have no query, such as refusals.
    without_query: int

    @property
    def passed(self) -> bool:
        """Whether every stored key now agrees with its query."""
        return all(outcome.status not in ("drifted", "missing") for outcome in self.outcomes)


def check_keys(
    environment: str | PathLike[str],
    *,
    database: str | None = None,
    only: Collection[str] = (),
    timeout: float | None = None,
) -> KeyReport:
    """Rerun the queries and compare; writes nothing. `only` names the cases to run."""
    return _survey(case_file(environment), database, only, timeout)[0]


def freeze_keys(
    environment: str | PathLike[str],
    *,
    database: str | None = None,
    only: Collection[str] = (),
    timeout: float | None = None,
    overwrite: bool = False,
) -> KeyReport:
    """Store the keys that are missing. One that drifted is replaced only with `overwrite`."""
    file = case_file(environment)
    text = "" if is_sheet(file) else read_exactly(file)
    report, edits = _survey(file, database, only, timeout)
    done: dict[Status, Status] = {"missing": "frozen", "drifted": "overwritten" if overwrite else "drifted"}
    outcomes = tuple(replace(o, status=done.get(o.status, o.status)) for o in report.outcomes)
    store(
        file, text, {o.case.id: edits[o.case.id] for o in outcomes if o.status in ("frozen", "overwritten")}
    )
    return replace(report, outcomes=outcomes)


def _survey(
    file: Path, database: str | None, only: Collection[str], timeout: float | None
) -> tuple[KeyReport, dict[str, Edits]]:
    metrics = find_workspace(file).metrics()
    queried, without_query = _queried(file, metrics, only)
    outcomes, edits, errors = [], {}, []
    with open_database(file, database, timeout=timeout) as opened:
        for place, record in queried:
            try:
                outcome, changes = _compare(record, compute(opened, record, metrics), metrics)
            except InputError as error:
                errors.append(f"{case_place(place, record)}: {error}")
                if len(errors) == MAX_ERRORS:
                    break
            else:
                outcomes.append(outcome)
                edits[outcome.case.id] = changes
    if errors:
        raise InputError("\n".join(errors))
    return KeyReport(file, tuple(outcomes), without_query), edits


def _queried(file: Path, metrics: Mapping[str, Metric], only: Collection[str]) -> tuple[list[Placed], int]:
    """The chosen records that have a query, and the number that have none."""
    if is_sheet(file):
        raise InputError(f"{file}: a sheet cannot hold queries and their rows; write cases.yaml")
    records: dict[str, Placed] = {}
    queried = set()
    for place, record in read_records(file):
        with at(case_place(place, record)):
            case_id = fields.required(record, "id", fields.text)
            if records.setdefault(case_id, (place, record))[1] is not record:
                raise InputError("field 'id': is used twice; give each case its own id")
            keyless = str(record.get("answer_type")).lower() in ("refusal", "ambiguous")
            if record.get("ground_truth_sql") and not keyless:
                queried.add(case_id)
            else:
                build_case(record, metrics)
    for name in only:
        if name not in queried:
            guess = closest(name, queried)
            fix = f"did you mean {guess!r}?" if guess else "use an id from the case file"
            raise InputError(f"{file}: no case with a query is called {name!r}; {fix}")
    if not queried:
        raise InputError(f"{file}: no case has a 'ground_truth_sql'; add the query that computes each key")
    chosen = set(only) or queried
    return [placed for case_id, placed in records.items() if case_id in chosen], len(records) - len(queried)


def _compare(record: Record, fresh: Computed, metrics: Mapping[str, Metric]) -> tuple[Outcome, Edits]:
    edits: Edits = {}
    drift: list[str] = []
    stored = None if record.get("expected") is None else build_case(record, metrics)
    if stored is None or (lines := row_drift(stored, stored.expected, fresh.case.expected)):
        edits["expected",] = fresh.expected
        drift += lines if stored else []
    if fresh.other_names is not None:
        names = fields.optional(record, "other_names", fields.lists_by_name)
        if lines := name_drift(names or {}, fresh.other_names):
            edits["other_names",] = fresh.other_names
            drift += [f"other_names: {line}" for line in lines if names is not None]
    for index, rows in enumerate(fresh.mistakes):
        mistake = stored.extra["known_mistakes"][index] if stored else {}
        unordered = replace(fresh.case, ordered=False)
        lines = row_drift(unordered, mistake["rows"], rows) if "rows" in mistake else []
        if lines or "rows" not in mistake:
            edits["known_mistakes", index, "rows"] = rows
            drift += [f"known mistake {mistake['tag']}: {line}" for line in lines]
    status: Status = "drifted" if drift else "missing" if edits else "unchanged"
    warnings = tuple(_warnings(record, fresh)) if edits else ()
    return Outcome(fresh.case, status, tuple(drift), warnings), edits


def _warnings(record: Record, fresh: Computed) -> Iterator[str]:
    case, query = fresh.case, record["ground_truth_sql"]
    if case.known_at and not sql.uses_known_at(query) and not sql.mentions(query, "timestamptz"):
        yield "the query does not use $known_at, so a later restatement will move this key"
    if sql.reads_clock(query):
        yield "the query reads the clock, so this key will drift; use $known_at"
    if all(cell is None for row in case.expected for cell in row.values()):
        yield f"the result is {'NULL' if case.expected else 'empty'}; check the filters if that is a surprise"
    for mistake, rows in zip(record.get("known_mistakes") or (), fresh.mistakes, strict=True):
        if not row_drift(case, case.expected, rows):
            yield f"known mistake {mistake['tag']} gives the right answer, so this case cannot catch it"
