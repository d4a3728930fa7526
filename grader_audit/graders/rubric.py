"""rubric:RUBRICS@MODEL, a model that scores explanations or transcripts against rubrics."""

import time
from collections.abc import Sequence
from pathlib import Path

from grader_audit.cases import Case, InputError, Reply
from grader_audit.graders.base import Grader, Item
from grader_audit.graders.binding import as_text
from grader_audit.graders.fingerprint import Fingerprint, hash_text
from grader_audit.graders.judge import JudgeGrader, model_client
from grader_audit.graders.spec import GraderSpec
from grader_audit.graders.verdict import Verdict, failed, read_result
from grader_audit.judging import Usage
from grader_audit.judging.explanations import Assessment, assess, by_code, judged
from grader_audit.judging.rubrics import SHIPPED, find_rubrics
from grader_audit.judging.scoring import Judge


class RubricGrader(Grader):
    """Without a `cache` every call reaches the model, as a measure of repeat stability needs."""

    default_timeout = JudgeGrader.default_timeout
    default_concurrency = JudgeGrader.default_concurrency

    def __init__(self, spec: GraderSpec, cache: Path | None = None) -> None:
        super().__init__(spec)
        settings = spec.settings
        names, _, model = settings.use.removeprefix("rubric:").partition("@")
        if not model.strip():
            raise InputError("names no model; write it like rubric:completeness,misleading-framing@MODEL")
        if settings.prompt_file or settings.verdict_pattern or settings.threshold is not None:
            raise InputError("takes no prompt file, verdict pattern or threshold; edit the rubric instead")
        found = find_rubrics(names.split(","), spec.folder)
        rubrics = list(found.values())
        self.subject = rubrics[0].subject
        client = model_client(model.strip(), settings, cache)
        self.judge = Judge(client, rubrics, settings.temperature or 0.0, settings.max_tokens)
        self._uses(["own:rubric", *(f"file:{path}" for path in found if not path.is_relative_to(SHIPPED))])
        if self.subject == "explanation":
            self._uses(["own:production"])
        self._parts |= {f"rubric:{r.name}": f"v{r.version} {r.digest}" for r in rubrics}
        self._parts["endpoint"] = hash_text(client.base_url)

    def asks_model(self, case: Case, answer: Reply) -> bool:
        return self.subject == "conversation" or by_code(case, answer).passed is None

    def assess(self, case: Case, answer: Reply) -> Assessment:
        """For a transcript, the case's question is the situation and the policy."""
        if self.subject == "conversation":
            return judged(self.judge.score(case.question, as_text(answer)))
        return assess(case, answer, self.judge)

    def _grade(self, items: Sequence[Item]) -> list[Verdict]:
        return [self._verdict(case, answer) for case, answer in items]

    def _verdict(self, case: Case, answer: Reply) -> Verdict:
        start = time.perf_counter()
        result = self.assess(case, answer)
        if result.passed is None:
            error = next(judgement.error for judgement in result.judgements if judgement.error)
            verdict = failed(error, result.reasons[0].message)
        else:
            verdict = read_result(result)
        verdict.seconds = time.perf_counter() - start
        return verdict

    def fingerprint(self) -> Fingerprint:
        with self._lock:
            if self.usage.models:
                self._parts["served model"] = ", ".join(self.usage.models)
        return super().fingerprint()

    @property
    def usage(self) -> Usage:
        return self.judge.client.usage

    def close(self) -> None:
        self.judge.client.close()
