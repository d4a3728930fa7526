"""Grading explanations: figures by code, narrative by a rubric judge."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from multiprocessing.pool import ThreadPool
from os import PathLike
from pathlib import Path
from typing import TypeVar

from grader_audit.cases import Answer, InputError, case_file, find_workspace, load_answers, load_cases
from grader_audit.cases.environment import ANSWER_FILES
from grader_audit.cases.errors import at
from grader_audit.graders.binding import as_text
from grader_audit.graders.judge import model_client
from grader_audit.graders.rubric import RubricGrader
from grader_audit.graders.spec import GraderSpec, Settings, resolve
from grader_audit.judging import Usage
from grader_audit.judging.explanations import assess, facts
from grader_audit.judging.judged import Judged, JudgedText
from grader_audit.judging.scoring import Model
from grader_audit.reporting.progress import Listener

T = TypeVar("T")
U = TypeVar("U")
PathName = str | PathLike[str]

MAX_LISTED = 20


def judge_spec(judge: str, subject: str) -> GraderSpec:
    """`judge` is rubric:RUBRICS@MODEL, a name from grader-audit.toml, or a model for the shipped rubrics."""
    workspace = find_workspace()
    named = judge.startswith("rubric:") or judge in workspace.table("graders")
    spec = resolve(judge if named else f"rubric:{subject}@{judge.removeprefix('judge:')}", workspace)
    if not spec.has_rubrics:
        raise InputError(f"grader {judge!r} is no rubric judge; set its use to rubric:RUBRICS@MODEL")
    return spec


def open_judge(judge: str, subject: str, cache: Path | None = None) -> RubricGrader:
    spec = judge_spec(judge, subject)
    with at(f"judge {spec.name}"):
        grader = RubricGrader(spec, cache)
        if grader.subject != subject:
            grader.close()
            raise InputError(f"its rubrics are for {grader.subject}s; name rubrics for {subject}s")
    return grader


def model_settings(model: str) -> Settings:
    """`model` names a model, or a judge in grader-audit.toml that lends its model and settings."""
    workspace = find_workspace()
    named = model in workspace.table("graders")
    spec = resolve(model if named else f"judge:{model.removeprefix('judge:')}", workspace)
    if spec.scheme != "judge":
        raise InputError(f"grader {model!r} names no model; set its use to judge:MODEL")
    return spec.settings


@contextmanager
def open_model(settings: Settings, cache: Path | None = None) -> Iterator[Model]:
    scheme, _, rest = settings.use.partition(":")
    name = rest.partition("@")[2] if scheme == "rubric" else rest
    # A kept reply would make every repeat of a sampled turn the same.
    with model_client(name.strip(), settings, None if settings.temperature else cache) as client:
        yield Model(client, settings.temperature or 0.0, settings.max_tokens)


def reply_cache(out: PathName | None, fresh: bool) -> Path | None:
    return None if out is None or fresh else Path(out).parent / ".verdicts" / "replies.sqlite"


def check_output(out: PathName | None, environment: PathName, answers: PathName | None) -> None:
    """Before any call is paid for."""
    file = case_file(environment)
    inputs = [file, *map(file.with_name, ANSWER_FILES), answers or file]
    if out is not None and Path(out).is_dir():
        raise InputError(f"{out}: is a folder; name a file for --out")
    if out is not None and Path(out).resolve() in (Path(path).resolve() for path in inputs):
        raise InputError(f"{out}: is an input of this command; name another file for --out")


def in_threads(work: Callable[[T], U], items: Sequence[T], threads: int, listener: Listener) -> Iterator[U]:
    """In order. This pool's threads are daemons, so Ctrl-C does not wait for requests under way."""
    with ThreadPool(threads) as pool, listener.progress("judge", len(items)) as advance:
        for result in pool.imap(work, items):
            advance(1)
            yield result


def record_of(grader: RubricGrader | None, texts: list[JudgedText]) -> Judged:
    if grader is None:
        return Judged(judge=None, rubrics=[], usage=None, texts=texts)
    return Judged(judge=grader.use, rubrics=list(grader.judge.rubrics), usage=grader.usage, texts=texts)


def judge_answers(
    environment: PathName,
    answers: PathName,
    judge: str | None = None,
    *,
    out: PathName | None = None,
    fresh: bool = False,
    listener: Listener | None = None,
) -> Judged:
    """Grade a file of answers. With no `judge`, an explanation whose figures hold has `passed` None."""
    check_output(out, environment, answers)
    cases = {case.id: case for case in load_cases(environment)}
    given = load_answers(answers, cases)
    with open_judge(judge, "explanation", reply_cache(out, fresh)) if judge else nullcontext() as grader:

        def one(answer: Answer) -> JudgedText:
            case = cases[answer.case_id]
            result = assess(case, answer.answer, grader.judge if grader else None)
            context = facts(case) if case.answer_type == "explanation" else case.question
            text = as_text(answer.answer)
            return JudgedText(
                answer.id, case.id, context, text, result.passed, result.reasons, result.judgements
            )

        texts = (
            in_threads(one, given, grader.concurrency, listener or Listener()) if grader else map(one, given)
        )
        judged = record_of(grader, list(texts))
    if out is not None:
        judged.save(Path(out))
    return judged


def usage_line(usage: Usage) -> str:
    cost = "" if usage.cost is None else f", cost {usage.cost:,.4f}"
    tokens = f"{usage.input_tokens:,} tokens in, {usage.output_tokens:,} out{cost}"
    return f"Model calls: {usage.requests:,} made, {usage.cached:,} reused; {tokens}"


def judged_lines(judged: Judged) -> list[str]:
    others = [text for text in judged.texts if not text.passed]
    lines = []
    for text in others[:MAX_LISTED]:
        why = next((reason.message for reason in text.reasons if reason.passed is text.passed), "")
        lines.append(f"{'NOT JUDGED' if text.passed is None else 'FAIL'} {text.id}: {why:.300}")
    lines += [f"... and {len(others) - MAX_LISTED:,} more"] * (len(others) > MAX_LISTED)
    for rubric in judged.rubrics:
        tally = judged.tally(rubric.name)
        levels = ", ".join(f"{level}: {tally[level]}" for level in range(1, len(rubric.levels) + 1))
        title = f"{rubric.name} v{rubric.version} (passes at {rubric.pass_at})"
        lines.append(f"{title}, by level: {levels}; errors: {tally[None]}")
    lines += [usage_line(judged.usage)] if judged.usage else []
    failed = sum(text.passed is False for text in others)
    passed = len(judged.texts) - len(others)
    return [*lines, f"{passed:,} passed, {failed:,} failed, {len(others) - failed:,} not judged"]
