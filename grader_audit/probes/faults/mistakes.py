"""Rows that a real slip would return: a known wrong query's, or the prior period's."""

from collections.abc import Sequence

from grader_audit.cases import Row
from grader_audit.probes.draft import Draft, Spot
from grader_audit.probes.faults.rows import is_missed
from grader_audit.probes.key import Key, is_something
from grader_audit.probes.registry import MEDIA, Fault, fault


def _state(draft: Draft, rows: Sequence[Row]) -> bool:
    """Assert these rows, if they provably differ from the key."""
    key = draft.key
    if not key.keys and len(rows) > 1:
        return False
    draft.rows = [dict(row) for row in rows]
    draft.features.pop("row_order", None)
    draft.takes_aside = False
    true, stated = (
        {tuple(row[column.name] for column in key.keys): row for row in side} for side in (draft.truth, rows)
    )
    if len(stated) < len(rows):
        return True
    if len(stated) != len(true):
        alone = [
            row for one, other in ((true, stated), (stated, true)) for k, row in one.items() if k not in other
        ]
        return all(is_missed(key, row) for row in alone)
    for name, row in stated.items():
        if name not in true:
            # A name that is not in the key may still be a spelling of one that is.
            return is_missed(key, row) and all(_differs(draft, old, row, keys=True) for old in draft.truth)
        if _differs(draft, true[name], row, keys=False):
            return True
    return False


def _differs(draft: Draft, truth: Row, row: Row, *, keys: bool) -> bool:
    for column in draft.key.keys if keys else draft.values:
        old, new = truth[column.name], row[column.name]
        if draft.is_wrong(Spot(0, column, old), new) or (None in (old, new) and is_something(old or new)):
            return True
    return False


fault("wrong_number", "prior_period", lambda key: key.case.prior and key.numeric)(
    lambda draft: _state(draft, draft.case.prior)
)


def known_mistakes(key: Key) -> list[Fault]:
    """A fault for each entry of the case's `known_mistakes` that has rows, with its tag as the form."""
    entries = key.case.extra.get("known_mistakes") or ()
    return [
        _known(entry["tag"], entry["rows"])
        for entry in entries
        if key.case.has_key and entry.get("rows") is not None
    ]


def _known(tag: str, rows: Sequence[Row]) -> Fault:
    return Fault("known_mistake", tag, lambda draft: _state(draft, rows), bool, MEDIA)
