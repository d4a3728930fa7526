"""The file of what a judge scored: each text, with the rubrics as they stood."""

from collections import Counter
from pathlib import Path

import msgspec
from msgspec import Struct

from grader_audit.cases import InputError, Reason, atomic_write, to_json
from grader_audit.cases.text import open_text
from grader_audit.judging.client import Usage
from grader_audit.judging.rubrics import Rubric
from grader_audit.judging.scoring import Judgement

FORMAT = 1


class JudgedText(Struct, frozen=True):
    """`passed` is None where the narrative was not judged."""

    id: str
    case_id: str
    context: str
    text: str
    passed: bool | None
    reasons: tuple[Reason, ...] = ()
    judgements: tuple[Judgement, ...] = ()


class Judged(Struct, frozen=True, kw_only=True):
    format_version: int = FORMAT
    judge: str | None
    rubrics: list[Rubric]
    usage: Usage | None
    texts: list[JudgedText]

    @property
    def status(self) -> int:
        """The exit status: 3 if some text has no verdict, else 1 if some text fails."""
        verdicts = {text.passed for text in self.texts}
        return 3 if None in verdicts else 1 if False in verdicts else 0

    def tally(self, dimension: str) -> Counter[int | None]:
        """How many texts got each level; None counts errors."""
        return Counter(j.level for text in self.texts for j in text.judgements if j.dimension == dimension)

    def save(self, path: Path) -> None:
        with atomic_write(path) as file:
            file.write(msgspec.json.format(to_json(self), indent=1) + b"\n")


class _Header(Struct):
    format_version: int


def load_judged(path: Path) -> Judged:
    with open_text(path) as file:
        text = file.read()
    try:
        if msgspec.json.decode(text, type=_Header).format_version > FORMAT:
            raise InputError(f"{path}: was written by a newer grader-audit; upgrade to read it")
        return msgspec.json.decode(text, type=Judged)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(
            f"{path}: holds no judged texts ({error}); "
            "give the --out file of 'judge grade', or the .judged.json file of 'agent converse'"
        ) from None
