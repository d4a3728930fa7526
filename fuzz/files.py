"""The file readers: any bytes are read, or refused with an InputError. The first byte picks the reader."""

import io
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from grader_audit.cases import InputError, load_answers, load_cases, to_json, workbooks
from grader_audit.cases.text import from_json

# The readers import these on first use, too late for their coverage to count.
for _module in ("plain_yaml", "questions"):
    import_module(f"grader_audit.cases.{_module}")

ADVERSARIAL = Path(__file__).resolve().parents[1] / "adversarial"
_SHEET = "xl/worksheets/sheet1.xml"
_QUESTIONS = [
    ["id", "question", "expected"],
    ["a", "Revenue?", "$1,204.50"],
    ["b", "Share?", "12.5%"],
    ["c", "When?", "2026-03-04"],
    ["d", "Who?", "Acme: 3\nBolt: 4"],
]
_ANSWERS = [["id", "case_id", "answer", "label"], ["1", "a", 'It is "3"', "pass"], ["2", "a", "{}", "fail"]]


def _cases(path: Path) -> object:
    return [case.target for case in load_cases(path)]


READERS: list[tuple[Callable[[Path], object], str]] = [
    (read, ending)
    for read in (_cases, load_answers)
    for ending in ("jsonl", "json", "yaml", "csv", "tsv", "xlsx")
]


def _workbook(rows: list[list[str]]) -> dict[str, bytes]:
    workbooks.write(file := io.BytesIO(), rows[0], rows[1:])
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


_PARTS = _workbook(_QUESTIONS)


def _samples(ending: str, name: str, rows: list[list[str]]) -> list[bytes]:
    lines = (ADVERSARIAL / "crm" / f"{name}.jsonl").read_bytes().splitlines()[:40]
    if ending == "xlsx":
        return [_workbook(rows)[_SHEET]]
    if ending in ("csv", "tsv"):
        separator = "," if ending == "csv" else "\t"
        quoted = (['"' + cell.replace('"', '""') + '"' for cell in row] for row in rows)
        return ["\n".join(map(separator.join, quoted)).encode()]
    if ending == "yaml" and name == "cases":
        entries = (ADVERSARIAL / "sales-crm" / "cases.yaml").read_bytes().split(b"\n- ")[1:30]
        return [b"- " + entry for entry in entries]
    return lines if ending == "jsonl" else [to_json([from_json(line)]) for line in lines[:10]]


def seeds() -> Iterator[bytes]:
    for place, (read, ending) in enumerate(READERS):
        name, rows = ("cases", _QUESTIONS) if read is _cases else ("answers", _ANSWERS)
        yield from (bytes([place]) + sample for sample in _samples(ending, name, rows))


def check(data: bytes) -> None:
    read, ending = READERS[int.from_bytes(data[:1]) % len(READERS)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"input.{ending}")
        if ending == "xlsx":
            # A mutated archive fails its checksum at once, so the bytes become the worksheet inside one.
            with zipfile.ZipFile(path, "w") as archive:
                for name, part in (_PARTS | {_SHEET: data[1:]}).items():
                    archive.writestr(name, part)
        else:
            path.write_bytes(data[1:])
        with suppress(InputError):
            read(path)
