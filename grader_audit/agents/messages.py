"""What an agent is sent, and what it sends back."""

import reprlib
from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

Count = Annotated[int, Meta(ge=0)]

_ENCODER = msgspec.json.Encoder(decimal_format="number", enc_hook=lambda value: _plain(value))
_OTHER_NAMES = {"prompt_tokens": "input_tokens", "completion_tokens": "output_tokens", "cost_usd": "cost"}
MAX_ERROR = 400


class Request(Struct, frozen=True):
    """`history` holds the earlier turns of a conversation, as {"role": ..., "content": ...}.

    `case_id` and `repeat` find an answer in a recorded file. No live agent is sent them.
    """

    question: str
    columns: tuple[str, ...] | None = None
    history: tuple[Mapping[str, Any], ...] = ()
    case_id: str = ""
    repeat: int = 0

    def visible(self) -> dict[str, Any]:
        extras = {"columns": self.columns, "history": self.history}
        return {"question": self.question} | {name: list(value) for name, value in extras.items() if value}


class Response(Struct, omit_defaults=True):
    """Either `answer` (text or a structured answer) or `error`. None elsewhere means not reported."""

    answer: str | dict[str, Any] | None = None
    error: str | None = None
    trace: list[Any] = []
    input_tokens: Count | None = None
    output_tokens: Count | None = None
    cost: Annotated[float, Meta(ge=0)] | None = None
    seconds: Annotated[float, Meta(ge=0)] | None = None


# Not strict, since a sheet's costs and token counts arrive as text.
_RESPONSE = msgspec.json.Decoder(Response, float_hook=Decimal, strict=False)


def _plain(value: Any) -> Any:
    """Pydantic models and NumPy values as data; anything else in a trace as its text."""
    if isinstance(value, Mapping):
        return dict(value)
    convert = getattr(value, "model_dump", None) or getattr(value, "tolist", None)
    return convert() if convert else str(value)


def encode(value: object) -> bytes:
    return _ENCODER.encode(value)


def decode_response(data: bytes) -> Response:
    return _RESPONSE.decode(data)


def failure(detail: str) -> Response:
    return Response(error=detail[:MAX_ERROR].encode(errors="replace").decode())


def _reply(value: Any) -> Any:
    if isinstance(value, list | tuple) and all(isinstance(row, Mapping) for row in value):
        return {"rows": value}
    return str(value) if isinstance(value, int | float | Decimal) else value


def _is_structured(value: Mapping[str, Any]) -> bool:
    # Imported here, so that a worker for an agent that answers in text never loads the grader.
    from grader_audit.grading.vocabulary.checking import READING_FIELDS

    return not value.keys().isdisjoint({"rows", "refused", *READING_FIELDS})


def read_response(value: Any) -> Response:
    """A bare answer, or an object with `answer` beside `trace`, tokens and `cost`."""
    if hasattr(value, "model_dump") or getattr(value, "shape", None) == ():
        value = _plain(value)
    is_wrapped = isinstance(value, Mapping) and ("answer" in value or value.get("error"))
    fields = dict(value) if is_wrapped else {"answer": value}
    if not is_wrapped and isinstance(value, Mapping) and _is_structured(value):
        fields = dict(value) | {"answer": {k: v for k, v in value.items() if k not in ("trace", "usage")}}
    if isinstance(fields.get("usage"), Mapping):
        fields = dict(fields["usage"]) | fields
    fields = {_OTHER_NAMES.get(name, name): field for name, field in fields.items() if field is not None}
    if not isinstance(fields.get("trace", []), list | tuple):
        fields["trace"] = [fields["trace"]]
    answer, error = _reply(fields.get("answer")), fields.get("error")
    if not error and not isinstance(answer, str | Mapping):
        error = f"returned {reprlib.repr(value)}, which is neither text nor a structured answer"
    fields |= (
        {"answer": None, "error": failure(str(error)).error} if error else {"answer": answer, "error": None}
    )
    try:
        return decode_response(encode({k: v for k, v in fields.items() if k in Response.__struct_fields__}))
    except (ValueError, TypeError, RecursionError) as problem:
        return failure(f"its reply cannot be read ({problem})")
