"""A model's guess at why an answer failed. It is a proposal for a person, and counts for nothing itself."""

from collections.abc import Sequence

from msgspec import Struct

from grader_audit.judging.client import ModelError
from grader_audit.judging.scoring import Model, decoded, fenced, locate, object_schema

_NONE = "none"
_INSTRUCTIONS = """\
A data agent gave a wrong answer. From its trace and its answer, name the cause: one of {tags}. \
If the text does not show the cause, say {none}.

Reply in JSON with "evidence" (the passage of the text that shows the cause, copied exactly, 2 to 30 words \
in a row) and "tag"."""


class Proposal(Struct, frozen=True):
    evidence: str
    tag: str


def propose_tag(model: Model, tags: Sequence[str], context: str, text: str) -> Proposal | None:
    """None if the model sees no cause. An unknown tag or invented evidence raises ModelError."""
    schema = object_schema(evidence={"type": "string"}, tag={"type": "string", "enum": [*tags, _NONE]})
    messages = fenced(_INSTRUCTIONS.format(tags=", ".join(tags), none=_NONE), context, text)
    proposal = decoded(model.ask(messages, schema), Proposal)
    if proposal.tag == _NONE:
        return None
    if proposal.tag not in tags:
        raise ModelError("unreadable", f"{proposal.tag[:100]!r} is not a failure tag")
    return Proposal(text[slice(*locate(proposal.evidence, text))], proposal.tag)
