"""From a case, at most one fault and a set of choices to a probe. Right and wrong take the same path."""

from decimal import Decimal

from grader_audit.cases import Case, Reply
from grader_audit.probes import faults, styles  # noqa: F401  (importing them fills the registry)
from grader_audit.probes.asides import add_aside
from grader_audit.probes.choices import Choices
from grader_audit.probes.claims import add_true_claim
from grader_audit.probes.draft import Draft
from grader_audit.probes.faults.controls import CUT
from grader_audit.probes.faults.mistakes import known_mistakes
from grader_audit.probes.key import Key
from grader_audit.probes.probe import Probe
from grader_audit.probes.profile import Profile
from grader_audit.probes.registry import FAULTS, LAYOUTS, Fault, Layout
from grader_audit.probes.styles.frames import FRAMES, Frame, is_query
from grader_audit.probes.styles.prose import nothing

_UNFRAMED = ("key", "structured")


class Composer:
    """The layouts, frames and faults that apply to one case. Use it inside `key.context`."""

    def __init__(self, case: Case, profile: Profile) -> None:
        self.key = key = Key(case, profile)
        self.layouts = [x for x in key.allowed([(x, x.form) for x in LAYOUTS.values()]) if x.fits(key)]
        self.frames = [
            f for f in key.allowed([(f, f.form) for f in FRAMES]) if is_query(key) or not f.needs_data
        ]
        every = [fault for fault in FAULTS.values() if fault.fits(key)] + known_mistakes(key)
        self.faults = [fault for fault in every if fault.kind not in profile.skip_faults]
        self.facts = {"answer_type": case.answer_type}
        if case.has_key:
            self.facts["key_shape"] = _shape(key)
        if case.refusal_reason:
            self.facts["refusal_reason"] = case.refusal_reason

    def compose(self, probe_id: str, fault: Fault | None, choices: Choices) -> Probe | None:
        """None when the fault or the layout declines these choices."""
        layout = choices.pick("layout", self.layouts)
        if fault and layout.medium not in fault.media:
            return None
        frame = FRAMES[0] if layout.medium in _UNFRAMED else choices.pick("frame", self.frames)
        draft = Draft(self.key, choices, layout.medium)
        if fault is None:
            _drift(draft)
        elif not fault.apply(draft):
            return None
        if draft.takes_claim and self.key.size:
            add_true_claim(draft)
        if draft.takes_aside and self.key.case.has_key:
            add_aside(draft)
        answer = _result(draft, layout)
        # A structured answer has no room for sentences, and a fault may lie in them.
        if answer is None or (not isinstance(answer, str) and draft.has_sentences):
            return None
        if not isinstance(answer, str) or not draft.takes_frame:
            frame = FRAMES[0]
        if isinstance(answer, str):
            answer = _framed(draft, answer, frame)
        shape = (
            layout.name if draft.spoken is None else "sentence" if isinstance(answer, str) else "structured"
        )
        style = frame.name if frame.is_long else shape
        features = draft.features
        features.update(self.facts, layout=shape, frame=frame.name, length=_length(answer))
        if fault:
            features["fault"], features["fault_form"] = fault.kind, f"{fault.kind}/{fault.form}"
        return Probe(
            id=probe_id,
            case_id=self.key.case.id,
            answer=answer,
            label="fail" if fault else "pass",
            kind=fault.kind if fault else style,
            style=style,
            fault=fault.kind if fault else None,
            features=features,
            recipe=choices.recipe,
        )


def _drift(draft: Draft) -> None:
    """Now and then, move a number inside the tolerance: it is still right."""
    key = draft.key
    if not key.numeric or draft.medium == "key" or key.case.ordered or draft.pick("drift", range(5)) < 4:
        return
    column, row = draft.pick("drift_column", key.numeric), draft.pick("drift_row", draft.rows)
    truth = row[column.name]
    if isinstance(truth, Decimal) and truth and draft.number_pen(column).reading.mode == "exact":
        steps = int(
            min(column.right_margin(truth), abs(truth) / 2)
            * draft.pick("drift_by", (8, -8, 4))
            / 10
            / column.quantum
        )
        if steps:
            row[column.name] = truth + steps * column.quantum
            draft.features["within_tolerance"] = "yes"
            draft.takes_claim = draft.takes_aside = False


def _result(draft: Draft, layout: Layout) -> Reply | None:
    if draft.spoken is not None:
        return draft.spoken
    if draft.rows or not draft.case.has_key or layout.medium in _UNFRAMED or layout.name == "json":
        return layout.render(draft)
    if layout.medium == "prose":
        return nothing(draft)
    table = layout.render(draft)
    return f"{table}\n\n(0 rows)" if isinstance(table, str) else table


def _framed(draft: Draft, result: str, frame: Frame) -> str:
    if frame is not FRAMES[0] or draft.has_sentences:
        if draft.medium == "data":
            result = f"```{'json' if result[0] in '[{' else 'csv'}\n{result}\n```"
        if draft.remarks:
            one_line = "\n" not in result and result.endswith(".")
            result += (" " if one_line else "\n\n") + " ".join(draft.remarks)
        middle = frame.wrap(draft, result)
        result = "\n\n".join([*draft.opening, *middle, *draft.closing])
    if frame.name == "stray_space" and draft.pick("crlf", (False, True)) and "\n" in result:
        result, draft.features["line_ends"] = result.replace("\n", "\r\n"), "crlf"
    return str(result.partition(CUT)[0])


def _shape(key: Key) -> str:
    if not key.size:
        return "empty"
    if not key.keys:
        return "option" if key.options else key.values[0].unit.value if key.is_single else "record"
    if key.case.ordered:
        return "ranking"
    if not key.values:
        return "names"
    return "two_keys" if len(key.keys) > 1 else "several_values" if len(key.values) > 1 else "table"


def _length(answer: Reply) -> str:
    if not isinstance(answer, str):
        return "structured"
    size = len(answer)
    return "short" if size < 200 else "medium" if size < 600 else "long" if size < 1800 else "very_long"
