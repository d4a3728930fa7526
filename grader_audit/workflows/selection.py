"""Leaving answers out of an audit: by profile, by --only and by dispute. Each exclusion is counted."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import polars as pl
from msgspec import Struct

from grader_audit.cases import Case, Environment, InputError
from grader_audit.cases.errors import closest
from grader_audit.cases.model import ANSWER_TYPES
from grader_audit.measure.run import Dispute
from grader_audit.probes import Profile

Only = Mapping[str, set[str]]

_FACETS = {
    "type": "type",
    "answer_type": "type",
    "tag": "tag",
    "kind": "kind",
    "fault": "kind",
    "style": "kind",
}
_PREFIX = re.compile(rf"({'|'.join(_FACETS)})[:=](.*)")


class DisputeEntry(Struct, forbid_unknown_fields=True):
    probe: str
    reason: str


def within(environment: Environment, profile: Profile, only: Only) -> Environment:
    cases = tuple(case for case in environment.cases if profile.covers(case) and _is_chosen(case, only))
    ids = {case.id for case in cases}
    answers = (a for a in environment.answers if profile.structured or isinstance(a.answer, str))
    return replace(environment, cases=cases, answers=tuple(a for a in answers if a.case_id in ids))


def _is_chosen(case: Case, only: Only) -> bool:
    of_type = "type" not in only or case.answer_type in only["type"]
    return of_type and ("tag" not in only or not only["tag"].isdisjoint(case.tags))


def parse_only(terms: Sequence[str], environments: Sequence[Environment]) -> Only:
    """A bare word is an answer type, else a tag, else a kind. Words of one facet add up; facets narrow."""
    tags = {tag for environment in environments for case in environment.cases for tag in case.tags}
    chosen = defaultdict(set)
    for term in terms:
        prefixed = _PREFIX.fullmatch(term)
        words = prefixed[2] if prefixed else term
        for word in [words] if words in tags else map(str.strip, words.split(",")):
            guess = "type" if word in ANSWER_TYPES else "tag" if word in tags else "kind"
            chosen[_FACETS[prefixed[1]] if prefixed else guess].add(word)
    _check(chosen.get("type", set()), set(ANSWER_TYPES), "answer type")
    _check(chosen.get("tag", set()), tags, "tag")
    return dict(chosen)


def _check(words: set[str], known: set[str], what: str) -> None:
    for word in sorted(words - known):
        guess = closest(word, known)
        fix = f"did you mean {guess!r}?" if guess else f"use one of: {', '.join(sorted(known))}"
        raise InputError(f"--only: there is no {what} {word!r} in this audit; {fix}")


def of_kinds(answers: pl.DataFrame, only: Only) -> pl.DataFrame:
    if "kind" not in only:
        return answers
    known = {*answers["kind"].unique(), *answers["answer_type"].unique()}
    _check(only["kind"], known.union(*answers["tags"].unique().to_list()), "answer type, tag or kind")
    return answers.filter(pl.col("kind").is_in(sorted(only["kind"])))


def undisputed(answers: pl.DataFrame, entries: Sequence[DisputeEntry]) -> tuple[pl.DataFrame, list[Dispute]]:
    """A dispute names an answer by its ref or its id."""
    disputes = []
    for entry in entries:
        kept = answers.filter(pl.col("ref") != entry.probe, pl.col("id") != entry.probe)
        disputes.append(Dispute(entry.probe, entry.reason, answers.height - kept.height))
        answers = kept
    return answers, disputes
