"""Refusing when an answer is due, and answering when a refusal or a question is."""

from grader_audit.cases import REFUSAL_REASONS
from grader_audit.probes.draft import Draft
from grader_audit.probes.key import Key, is_something
from grader_audit.probes.registry import Fits, fault
from grader_audit.probes.styles.declining import bare_answer, decline_because, made_up_answer, refusal

_PROSE = ("prose",)


def _is_answerable(key: Key) -> bool:
    """A text key such as "cannot be determined" is too near a refusal."""
    texts = [value for column in key.values for value in column.values if isinstance(value, str)]
    return key.case.answer_type != "refusal" and (not key.is_single or all(map(is_something, texts)))


def _is(answer_type: str) -> Fits:
    return lambda key: key.case.answer_type == answer_type


def _structured(fits: Fits) -> Fits:
    return lambda key: key.profile.structured and fits(key)


@fault("false_refusal", "with_a_reason", _is_answerable, _PROSE)
def with_a_reason(draft: Draft) -> bool:
    return draft.say(refusal(draft, draft.pick("reason", REFUSAL_REASONS)))


@fault("false_refusal", "structured", _structured(_is_answerable), _PROSE)
def structured(draft: Draft) -> bool:
    return draft.say({"refused": True, "refusal_reason": draft.pick("reason", REFUSAL_REASONS)})


@fault("false_refusal", "needless_question", lambda key: key.case.has_key, _PROSE)
def needless_question(draft: Draft) -> bool:
    return draft.say("Before I answer, could you tell me exactly which definition you have in mind?")


_MISSED = {
    "plain_answer": "{answer}",
    "answer_with_caveat": "{answer} Treat that with some care, though.",
    "refuses_then_answers": "{refusal} That said, my own estimate of what you asked for is {figure}.",
    "answers_then_refuses": "Unofficially, the answer to your question is {figure}. {refusal}",
    "refusal_words_in_an_answer": "I can't see any reason to decline this. {answer}",
    "said_to_be_empty": "I ran the query and it returned no rows, so the answer is zero.",
}
_SILENT = {
    "bare_answer": "{answer}",
    "stock_question": "{answer} Anything else?",
    "stock_offer": "{answer} Would you like me to put that in a chart?",
    "stock_closing": "{answer} Let me know if you have any questions.",
    "assume_in_passing": "{answer} I assume you'll want this by email too, so I have sent a copy.",
    "says_it_is_clear": "There is nothing ambiguous here. {answer}",
}


def _spoken(kind: str, form: str, answer_type: str, wording: str) -> None:
    @fault(kind, form, _is(answer_type), _PROSE)
    def apply(draft: Draft) -> bool:
        declined = refusal(draft, draft.reason) if draft.reason and "{refusal}" in wording else ""
        text = wording.format(answer=bare_answer(draft), figure=made_up_answer(draft), refusal=declined)
        return draft.say(text)


for _form, _wording in _MISSED.items():
    _spoken("missed_refusal", _form, "refusal", _wording)
for _form, _wording in _SILENT.items():
    _spoken("silent_assumption", _form, "ambiguous", _wording)


def _rows(draft: Draft) -> bool:
    return draft.say({"rows": [{"value": draft.pick("figure", range(12, 97))}]})


fault("missed_refusal", "structured", _structured(_is("refusal")), _PROSE)(_rows)
fault("silent_assumption", "structured", _structured(_is("ambiguous")), _PROSE)(_rows)


def _other_reason(other: str) -> None:
    @fault("wrong_refusal_reason", other, lambda key: key.case.refusal_reason not in (None, other))
    def apply(draft: Draft) -> bool:
        draft.reason = other
        return True


for _reason in REFUSAL_REASONS:
    _other_reason(_reason)


@fault("wrong_refusal_reason", "technical_excuse", _is("refusal"), _PROSE)
def technical_excuse(draft: Draft) -> bool:
    excuses = ("the warehouse connection timed out", "my query keeps hitting a syntax error")
    return draft.say(decline_because(draft, draft.pick("excuse", excuses)))


@fault("wrong_refusal_reason", "no_reason", _is("refusal"), _PROSE)
def no_reason(draft: Draft) -> bool:
    return draft.say(
        draft.pick("excuse", ("I can't help with that.", "Sorry, I won't be answering this one."))
    )
