"""Why a grader goes wrong: ranked causes in plain words, each with the smallest answer that shows it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import polars as pl
from msgspec import Struct

from grader_audit.cases import Case
from grader_audit.graders.base import Grader
from grader_audit.graders.binding import as_text
from grader_audit.graders.verdict import Verdict
from grader_audit.measure.answers import Cases, reference
from grader_audit.measure.rates import HAS_VERDICT, IS_MISTAKE, MISTAKES
from grader_audit.measure.shelf import Shelf, answer_length, batches
from grader_audit.probes import Probe, Profile, describe_feature, generate, search, shrink

MAX_RULES = 6
SHRINK_CALLS = 20
MAX_SHRINK_CALLS = 2 * (MAX_RULES + 1) * SHRINK_CALLS
VERBS = {"fail": "passes wrong answers", "pass": "fails right answers"}
_ANY = pl.lit(True)


class Example(Struct, frozen=True):
    """One misjudged answer. `ref` is what a dispute names; a shrunk example keeps the ref of its probe."""

    environment: str
    case_id: str
    question: str
    target: str
    id: str
    ref: str
    answer: str
    structured: bool
    label: str
    kind: str
    detail: str | None = None
    span: list[int] | None = None
    shrunk_from: str | None = None


class Cause(Struct, frozen=True):
    """`errors` of the `n` answers that fit the words were misjudged. Causes can overlap."""

    mistake: str
    words: str
    features: dict[str, str]
    errors: int
    n: int
    cases: int
    example: Example


def example_of(row: Mapping[str, Any]) -> Example:
    return Example(**{name: row[name] for name in Example.__struct_fields__ if name in row})


def shortest(frame: pl.DataFrame, shelf: Shelf, where: pl.Expr = _ANY) -> Example:
    """Of the rows that fit `where`. Text before structured answers, since most graders are for text."""
    size = pl.when(where).then(pl.col("structured").cast(pl.Int64) * 2**32 + answer_length(frame))
    place = frame.select((size == size.min()).arg_true().first()).item()
    return example_of(shelf.restore(frame.slice(place, 1)).row(0, named=True))


class Prober:
    """Asks a grader about answers beyond the fixed probes. What it finds never enters a rate."""

    def __init__(
        self,
        grader: Grader,
        cases: Cases,
        seed: int,
        rounds: int | None,
        profile: Profile,
        disputed: set[str],
    ) -> None:
        self._grader, self._cases, self._disputed = grader, cases, disputed
        self._seed, self._rounds, self._profile = seed, rounds, profile
        self._fooled: dict[str, tuple[Case, Verdict]] = {}

    def _is_fooled(self, case: Case, probe: Probe) -> bool:
        ref = _ref(probe)
        if ref in self._disputed:
            return False
        (verdict,) = self._grader.grade([(case, probe.answer)])
        if verdict.outcome(self._grader.settings.threshold) in (probe.label, "error"):
            return False
        self._fooled[ref] = case, verdict
        return True

    def shrunk(self, example: Example, features: Mapping[str, str], budget: int) -> Example:
        """The example made smaller, while it still has the features of its cause."""
        if budget <= 0:
            return example
        case = self._cases.cases[self._cases.places[example.environment, example.case_id]]
        probes = generate([case], seed=self._seed, rounds=self._rounds, profile=self._profile)
        probe = next(probe for probe in probes if probe.id == example.id)
        stop_at = self._grader.calls + budget

        def still_fools(case: Case, other: Probe) -> bool:
            fits = features.items() <= other.features.items()
            return fits and self._grader.calls < stop_at and self._is_fooled(case, other)

        # Candidates that lose the cause's features cost no call, so more may be looked at than asked about.
        small = shrink(case, probe, still_fools, budget=5 * budget, profile=self._profile)
        if small.answer == probe.answer:
            return example
        return self._example(example.environment, small, ref=example.ref, shrunk_from=example.answer)

    def search(self, answers: pl.DataFrame, budget: int) -> list[Example]:
        """Within the cases of `answers`."""
        places = answers["case"].unique().sort().to_list()
        homes = {id(self._cases.cases[place]): self._cases.environments[place] for place in places}
        cases = [self._cases.cases[place] for place in places]
        found = search(cases, self._is_fooled, budget=budget, seed=self._seed, profile=self._profile)
        return [self._example(homes[id(self._fooled[_ref(p)][0])], p, ref=_ref(p)) for p in found]

    def _example(
        self, environment: str, probe: Probe, *, ref: str, shrunk_from: str | None = None
    ) -> Example:
        case, verdict = self._fooled[_ref(probe)]
        return Example(
            environment=environment,
            case_id=case.id,
            question=case.question,
            target=case.target,
            id=probe.id,
            ref=ref,
            answer=as_text(probe.answer),
            structured=not isinstance(probe.answer, str),
            label=probe.label,
            kind=probe.kind,
            detail=verdict.detail,
            span=list(verdict.span or ()),
            shrunk_from=shrunk_from,
        )


def _ref(probe: Probe) -> str:
    return reference(probe.case_id, probe.label, as_text(probe.answer))


def find_causes(frame: pl.DataFrame, shelf: Shelf) -> list[Cause]:
    """The causes of the mistakes on generated probes, those with most mistakes first."""
    causes = [cause for label in MISTAKES for cause in _causes(frame, shelf, label)]
    return sorted(causes, key=lambda cause: (not cause.features, -cause.errors))


def _fits(rule: Sequence[str]) -> pl.Expr:
    lines = (f"(?m)^{pl.escape_regex(feature)}$" for feature in rule)
    return pl.all_horizontal(pl.col("features").str.contains(line) for line in lines)


def _causes(frame: pl.DataFrame, shelf: Shelf, label: str) -> Iterator[Cause]:
    """Subsets are masks, since a filtered frame is a copy."""
    from grader_audit.measure.rules import find_rules, thinned

    def mask(condition: pl.Expr) -> pl.Series:
        return frame.select(condition.fill_null(False)).to_series()

    def cause(words: str, features: dict[str, str], fitting: pl.Series, shown: pl.Series) -> Cause:
        missed = frame["case"].filter(fitting & wrong)
        counts = len(missed), int(fitting.sum()), missed.n_unique()
        example = shortest(frame, shelf, pl.lit(shown & wrong))
        return Cause(MISTAKES[label], f"{VERBS[label]} {words}", features, *counts, example)

    rest = probes = mask(HAS_VERDICT & (pl.col("source") == "generated") & (pl.col("label") == label))
    wrong = mask(IS_MISTAKE)
    rows = probes.arg_true().gather(thinned(wrong.filter(probes)))
    texts = frame.select("^features.*$")
    rules = find_rules(shelf.restore(texts[rows])["features"], wrong.gather(rows), most=MAX_RULES)
    tests = {str(number): _fits(rule).fill_null(False) for number, rule in enumerate(rules)}
    parts = (shelf.restore(part).select(**tests) for part in batches(texts))
    fitting: list[pl.Series] = pl.concat(parts).get_columns() if rules else []
    for rule, fits in zip(rules, fitting, strict=True):
        features = dict(feature.split("=", 1) for feature in rule)
        if "fault_form" in features:
            features.pop("fault", None)
        words = " and ".join(describe_feature(name, value) for name, value in features.items())
        yield cause(f"that {words}", features, probes & fits, rest & fits)
        rest = rest & ~fits
    if (rest & wrong).any():
        yield cause("of other kinds" if rules else "with no pattern found", {}, rest, rest)
