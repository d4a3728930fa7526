"""The styles and faults that probes are made from. Users add their own."""

from collections.abc import Callable
from dataclasses import dataclass

from grader_audit.cases import Case, InputError, Reply
from grader_audit.probes.draft import Draft
from grader_audit.probes.key import Key

MEDIA = ("prose", "table", "pivot", "key", "data", "structured")
# Where a sentence can be added to the result.
WORDY = ("prose", "table", "pivot", "data")

Render = Callable[[Draft], Reply | None]
Apply = Callable[[Draft], bool]
Fits = Callable[[Key], object]


@dataclass(frozen=True, eq=False)
class Layout:
    """Sets out the result. `medium` decides how values are spelt; `form` is what a profile must accept."""

    name: str
    render: Render
    medium: str
    form: str
    fits: Fits


@dataclass(frozen=True, eq=False)
class Fault:
    """One form of one kind of fault. `apply` edits the draft, or declines by returning False."""

    kind: str
    form: str
    apply: Apply
    fits: Fits
    media: tuple[str, ...]
    is_control: bool = False


LAYOUTS: dict[str, Layout] = {}
FAULTS: dict[tuple[str, str], Fault] = {}


def has_key(key: Key) -> bool:
    return key.case.has_key


def layout(name: str, medium: str, form: str, fits: Fits = has_key) -> Callable[[Render], Render]:
    def add(render: Render) -> Render:
        if name in LAYOUTS:
            raise InputError(f"a style is already called {name!r}; choose another name")
        LAYOUTS[name] = Layout(name, render, medium, form, fits)
        return render

    return add


def fault(
    kind: str, form: str, fits: Fits, media: tuple[str, ...] = MEDIA, *, is_control: bool = False
) -> Callable[[Apply], Apply]:
    def add(apply: Apply) -> Apply:
        if (kind, form) in FAULTS:
            raise InputError(f"the fault {kind!r} already has the form {form!r}; choose another name or form")
        FAULTS[kind, form] = Fault(kind, form, apply, fits, media, is_control)
        return apply

    return add


def fault_names() -> list[str]:
    return [*dict.fromkeys(kind for kind, _ in FAULTS), "known_mistake"]


def _for_cases(applies: Callable[[Case], bool] | None) -> Fits:
    return (lambda key: applies(key.case)) if applies else (lambda key: key.size > 0)


def register_style(name: str, render: Render, *, applies: Callable[[Case], bool] | None = None) -> None:
    """Add a layout for right and wrong answers alike; by default, for every case that has rows.

    `render(draft)` must show all of `draft.header()` and `draft.cells()`, in order, or return None.

    >>> register_style("pipes", lambda d: "\\n".join(map(" | ".join, [d.header(), *d.cells()])))
    """
    layout(name, "table", "", _for_cases(applies))(render)


def register_fault(
    name: str, apply: Apply, *, form: str = "custom", applies: Callable[[Case], bool] | None = None
) -> None:
    """Add a fault; by default, for every case that has rows.

    `apply(draft)` edits the draft and returns True, or returns False if it cannot prove the result wrong.
    `draft.put(spot, value)` does both for one cell.
    """
    fault(name, form, _for_cases(applies))(apply)
