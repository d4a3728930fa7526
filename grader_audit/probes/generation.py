"""The fixed probes: rounds of two right answers and one near miss, seeded case by case."""

from collections.abc import Iterable, Iterator
from decimal import localcontext
from itertools import count
from random import Random
from typing import TypeVar

from grader_audit.cases import Case, InputError
from grader_audit.probes.choices import Choices, Draw
from grader_audit.probes.composing import Composer
from grader_audit.probes.probe import Probe
from grader_audit.probes.profile import Profile
from grader_audit.probes.registry import Fault

T = TypeVar("T")

# A case with few kinds of fault goes on to their other forms, up to this many rounds.
ENOUGH_ROUNDS = 22
# How often a form may decline before the next one is tried, and the last before its kind is given up.
TRIES = 6
LAST_TRIES = 30


def generate(
    cases: Iterable[Case], *, seed: int = 0, rounds: int | None = None, profile: Profile | None = None
) -> Iterator[Probe]:
    """The probes of each case that the profile covers.

    Without `rounds`, each case gets enough for every style and every kind of fault that applies to it.
    A case's probes depend only on itself, the seed and the profile, and more rounds only add probes.
    """
    if rounds is not None and rounds < 1:
        raise InputError(f"rounds is {rounds}; use 1 or more")
    profile = profile or Profile()
    return (probe for case in cases if profile.covers(case) for probe in _probes(case, seed, rounds, profile))


def _probes(case: Case, seed: int, rounds: int | None, profile: Profile) -> Iterator[Probe]:
    schedule = _Schedule(Composer(case, profile), Random(f"{seed}/{case.id}"))
    for number in count(1):
        with localcontext(schedule.composer.key.context):
            probes = schedule.round(f"{case.id}~{number}")
        yield from probes
        if number == rounds or (rounds is None and schedule.is_covered(number)):
            return


class _Schedule:
    """Deals the styles and the faults of a case like cards, so that each comes up before any repeats."""

    def __init__(self, composer: Composer, rng: Random) -> None:
        self.composer = composer
        random = rng.random
        self.draw: Draw = lambda options: int(random() * options)
        self.rng = rng
        frames = composer.frames
        self.short_frames = [0] * 4 + [at for at, frame in enumerate(frames) if not frame.is_long]
        self.framable = [at for at, x in enumerate(composer.layouts) if x.medium not in ("key", "structured")]
        # A style is a layout in a short frame, or a long frame around any layout.
        self.styles = [("layout", at) for at in range(len(composer.layouts))]
        self.styles += [("frame", at) for at, frame in enumerate(frames) if frame.is_long]
        self.unused_styles: list[tuple[str, int]] = []
        self.last_style = ("", 0)
        self.kinds: dict[str, list[Fault]] = {}
        for fault in self._shuffled(composer.faults):
            # Every known mistake is worth a probe of its own.
            name = fault.kind + (f"/{id(fault)}" if fault.kind == "known_mistake" else "")
            self.kinds.setdefault(name, []).append(fault)
        # Near misses come before controls, whatever number of forms each kind has.
        self.due = sorted(
            self._shuffled(list(self.kinds)), key=lambda name: not self.kinds[name][0].is_control
        )
        self.passes = 0
        self.unseen = {fault for fault in composer.faults if not fault.is_control}

    def _shuffled(self, items: list[T]) -> list[T]:
        # Only random() is promised to stay the same across Python versions.
        return sorted(items, key=lambda _: self.rng.random())

    def is_covered(self, rounds: int) -> bool:
        if 2 * rounds < len(self.styles) or (self.due and not self.passes):
            return False
        return rounds >= ENOUGH_ROUNDS or not self.unseen

    def round(self, name: str) -> list[Probe]:
        probes = [self._right(f"{name}a"), self._right(f"{name}b"), self._wrong(f"{name}x")]
        return [probe for probe in probes if probe]

    def _choices(self, style: tuple[str, int]) -> Choices:
        kind, at = style
        if kind == "layout":
            frame = self.short_frames[self.draw(len(self.short_frames))]
            return Choices({"layout": at, "frame": frame}, self.draw)
        return Choices({"layout": self.framable[self.draw(len(self.framable))], "frame": at}, self.draw)

    def _right(self, name: str) -> Probe | None:
        for _ in range(len(self.styles)):
            if not self.unused_styles:
                # The style just used goes to the bottom, so that the two of a round differ.
                self.unused_styles = sorted(self._shuffled(self.styles), key=lambda s: s != self.last_style)
            self.last_style = self.unused_styles.pop()
            if probe := self.composer.compose(name, None, self._choices(self.last_style)):
                return probe
        return None

    def _wrong(self, name: str) -> Probe | None:
        while self.kinds:
            if not self.due:
                self.passes += 1
                self.due = self._next_pass()
            kind = self.due.pop()
            forms = self.kinds[kind]
            while forms:
                fault = forms.pop(0)
                self.unseen.discard(fault)
                if probe := self._attempt(name, fault, TRIES if forms else LAST_TRIES):
                    forms.append(fault)
                    return probe
            del self.kinds[kind]
        return None

    def _next_pass(self) -> list[str]:
        """The kinds with forms not yet shown; once there are none, all kinds."""
        fresh = [name for name, forms in self.kinds.items() if forms[0] in self.unseen]
        return self._shuffled(fresh or list(self.kinds))

    def _attempt(self, name: str, fault: Fault, tries: int) -> Probe | None:
        layouts = self.composer.layouts
        for _ in range(tries * len(self.styles)):
            # Drawn from the same styles as right answers, with the same weights.
            choices = self._choices(self.styles[self.draw(len(self.styles))])
            if layouts[choices.recipe["layout"]].medium in fault.media:
                probe = self.composer.compose(name, fault, choices)
                tries -= 1
                if probe or not tries:
                    return probe
        return None
