"""Rebuild the accuracy report: the production grader beside a baseline and three other projects' graders.

A peer is put only to the answer types it is meant for, at the setting that did best on adversarial/.
`--choose` repeats that choice; it never looks at the environments that the report measures.
Run it from the repository's root.
"""

import argparse
import re
import shlex
import sys
from dataclasses import replace
from pathlib import Path

from grader_audit.cases import Case, InputError
from grader_audit.certification.certificate import load_certificates
from grader_audit.graders.spec import resolve
from grader_audit.measure.rates import overall
from grader_audit.measure.run import Run
from grader_audit.reporting.progress import Listener
from grader_audit.workflows.inputs import Inputs
from grader_audit.workflows.measuring import Options, run_graders
from grader_audit.workflows.reports import write_report

ROOT = Path(__file__).resolve().parents[1]
TUNING = ROOT / "adversarial"
ROUNDS = 4
ALL, NUMBER, TEXT = "All answer types", "One number", "One name or date"
NUMERIC_DIFF = "scripts/accuracy_report.py:numeric_diff"
PLACES = ("begin", "end", "any")

CANDIDATES = {
    NUMBER: {
        "math-verify": [
            {"use": f"math-verify:verify(float_rounding={places})", "template": template}
            for places in (6, 2, 0)
            for template in (None, r"\boxed{{answer}}")
        ],
        "inspect": [
            *({"use": f"inspect:match(location='{place}', numeric=True)"} for place in PLACES),
            {"use": "inspect:includes"},
        ],
        "autoevals": [
            {"use": "autoevals:ExactMatch"},
            {"use": "autoevals:Levenshtein", "threshold": 0.5},
            *(
                {"use": NUMERIC_DIFF, "options": {"which": which}, "threshold": threshold}
                for which in ("first", "last", "nearest")
                for threshold in (0.99, 0.999, 0.9999, 1.0)
            ),
        ],
    },
    TEXT: {
        "inspect": [
            *({"use": f"inspect:match(location='{place}')"} for place in PLACES),
            {"use": "inspect:includes"},
        ],
        "autoevals": [
            {"use": "autoevals:ExactMatch"},
            *({"use": "autoevals:Levenshtein", "threshold": t} for t in (0.1, 0.2, 0.3, 0.5, 0.8)),
        ],
    },
}

# The winners of --choose.
CHOSEN = {
    ALL: {},
    NUMBER: {
        "math-verify": {"use": "math-verify:verify(float_rounding=2)", "template": None},
        "inspect": {"use": "inspect:match(location='begin', numeric=True)"},
        "autoevals": {"use": NUMERIC_DIFF, "options": {"which": "first"}, "threshold": 0.999},
    },
    TEXT: {
        "inspect": {"use": "inspect:includes"},
        "autoevals": {"use": "autoevals:Levenshtein", "threshold": 0.2},
    },
}
OURS = {"production": {"use": "production"}, "keyword": {"use": "keyword"}}

NOTES = [
    "Math-Verify is put only to cases whose key is one number; Inspect and autoevals to those, and to cases "
    "whose key is one name or date. Those parts hold text answers only, on cases from the first part.",
    "Each peer runs at the setting with the lowest sum of error rates on the tuning environments, of those "
    "listed in the script that builds this report. For numbers, autoevals' NumericDiff is handed the first "
    "number in the answer. The peers' scorers that need a model were not run.",
    "Right and wrong follow this project's grading rules, which accept rounding, scale words and converted "
    "units, and reject hedges. The peers get the key as plain text and do not claim to follow those rules; "
    "the production grader gets the whole case, with its units.",
    "The production grader was developed against the same probe generator, on other cases, so its rates on "
    "generated answers flatter it. The authored answers are model-written and model-labelled.",
]


def numeric_diff(prediction: str, gold: str, which: str) -> float:
    """autoevals' NumericDiff takes bare numbers, so it is handed one from the answer."""
    from autoevals import NumericDiff

    found = [float(text.replace(",", "")) for text in re.findall(r"-?\d[\d,]*(?:\.\d+)?", prediction)]
    chosen = {"first": found[:1], "last": found[-1:], "nearest": found}[which]
    return max((NumericDiff().eval(output=n, expected=float(gold)).score for n in chosen), default=0.0)


def scope_of(case: Case) -> str | None:
    """No peer claims to read tables, refusals, clarifications, explanations or yes and no."""
    if case.answer_type != "value" or len(case.expected) != 1 or len(case.columns) != 1:
        return None
    (column,) = case.columns
    if case.expected[0][column] is None or case.units[column] == "boolean":
        return None
    return NUMBER if case.units[column].is_numeric else TEXT


def within(inputs: Inputs, scope: str) -> Inputs:
    """Peers read text, so their scopes leave out structured answers."""
    if scope == ALL:
        return inputs
    environments = []
    for environment in inputs.environments:
        cases = tuple(case for case in environment.cases if scope_of(case) == scope)
        ids = {case.id for case in cases}
        answers = tuple(answer for answer in environment.answers if answer.case_id in ids)
        environments.append(replace(environment, cases=cases, answers=answers))
    return replace(inputs, environments=environments, profile=replace(inputs.profile, structured=False))


def measure(graders: dict[str, dict], inputs: Inputs, options: Options, *, explain: bool) -> Run:
    specs = []
    for name, settings in graders.items():
        rest = {key: value for key, value in settings.items() if key != "use"}
        specs.append(resolve(settings["use"], inputs.workspace, name=name, concurrency=1, **rest))
    return run_graders(specs, inputs, options, Listener(), explain=explain)


def choose() -> None:
    """Print each candidate's four rates, the lowest sum first."""
    options = Options(rounds=1)
    inputs = options.load(sorted(TUNING.iterdir()))
    for scope, peers in CANDIDATES.items():
        for peer, candidates in peers.items():
            results = []
            for settings in candidates:
                frame = measure({peer: settings}, within(inputs, scope), options, explain=False).frames[peer]
                both = [overall(frame.filter(source=source)) for source in ("generated", "authored")]
                rates = [rate.rate for each in both for rate in (each.false_pass, each.false_fail)]
                results.append((sum(rates), rates, frame.filter(outcome="error").height, settings))
            print(f"{scope}, {peer}: sum; false pass and false fail on generated, then on authored; errors")
            for total, rates, errors, settings in sorted(results, key=lambda result: result[0]):
                print(
                    f"  {total:.3f};", *(f"{rate:.3f}" for rate in rates), f"; {errors}", settings, flush=True
                )


def build(folders: list[Path], out: Path, rounds: int, command: str) -> None:
    options = Options(rounds=rounds, command=command)
    inputs = options.load(folders)
    runs = {}
    for scope, peers in CHOSEN.items():
        part = within(inputs, scope)
        if any(environment.cases for environment in part.environments):
            runs[scope] = measure(OURS | peers, part, options, explain=True)
            print(f"== {scope}: {sum(len(e.cases) for e in part.environments)} cases", flush=True)
    tuning = {folder.resolve() for folder in TUNING.iterdir()}
    tuned = any(folder.resolve() in tuning for folder in folders)
    notes = ["These are tuning figures: the graders were tuned on these environments."] * tuned + NOTES
    write_report(runs, out, certificates=load_certificates(ROOT), notes=notes, brief=True)
    print(f"Report: {out / 'report.html'}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, metavar="ENV", help="default: reports/blind/*")
    parser.add_argument("--out", type=Path, default=ROOT / "reports" / "accuracy")
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--choose", action="store_true", help="rank the peers' settings on adversarial/")
    given = parser.parse_args()
    if given.choose:
        choose()
        return
    folders = given.folders or sorted(path for path in ROOT.glob("reports/blind/[!.]*") if path.is_dir())
    if not folders:
        parser.error("reports/blind holds no environment; name one")
    command = shlex.join(["python", "scripts/accuracy_report.py", *sys.argv[1:]])
    try:
        build(folders, given.out, given.rounds, command if sys.argv[1:] else "make report")
    except InputError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
