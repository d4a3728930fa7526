"""The regression file: examples that once fooled a grader, as labelled answers."""

from collections import defaultdict
from pathlib import Path

from grader_audit.cases import InputError, write_table
from grader_audit.cases.answers import answer_records, build_answer
from grader_audit.cases.errors import at
from grader_audit.measure.answers import Cases, Row, answer_row, reference, reply_of
from grader_audit.measure.findings import VERBS
from grader_audit.measure.run import GraderInfo

FILE_NAME = "regressions.jsonl"
_COLUMNS = ("id", "environment", "case_id", "target", "answer", "label", "kind", "why")


def write_regressions(path: Path, graders: list[GraderInfo]) -> None:
    found = [(cause.example, cause.words) for grader in graders for cause in grader.causes]
    found += [(e, f"{VERBS[e.label]}, found by search") for grader in graders for e in grader.search]
    rows = {
        reference(e.case_id, e.label, e.answer): (
            *(e.environment, e.case_id, e.target),
            *(reply_of(e.answer, e.structured), e.label, e.kind, why),
        )
        for e, why in found
    }
    write_table(path, _COLUMNS, [(ref, *row) for ref, row in rows.items()])


def saved_rows(path: Path, cases: Cases) -> tuple[list[Row], int]:
    """The examples whose cases are in this audit, and the number of the others."""
    places = defaultdict(list)
    for (_, case_id), place in cases.places.items():
        places[case_id].append(place)
    rows: dict[Row, None] = {}
    elsewhere = 0
    for where, record in answer_records(path):
        with at(where):
            answer = build_answer(record, labelled=True)
            home = record.get("environment")
            named = places[answer.case_id]
            # An environment may have been renamed, or given as a bare file.
            alike = [p for p in named if not home or record.get("target") == cases.cases[p].target]
            found = [p for p in named if cases.environments[p] == home] or alike
            if len(found) > 1:
                raise InputError(f"several cases are called {answer.case_id!r}; add the field 'environment'")
            if found and record.get("target") not in (None, cases.cases[found[0]].target):
                raise InputError("the key of its case has changed; check the label, then update 'target'")
            if found:
                row = answer_row(found[0], "saved", answer)
                rows[row] = None
            else:
                elsewhere += 1
    return list(rows), elsewhere
