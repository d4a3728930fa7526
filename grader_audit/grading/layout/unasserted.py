"""Removing what an answer shows but does not assert: reasoning, queries, code and struck-out text."""

import re
from collections.abc import Iterable, Iterator

from grader_audit.cases import Span
from grader_audit.grading.layout.source import Source
from grader_audit.grading.vocabulary import formats
from grader_audit.grading.vocabulary.measures import SCALES
from grader_audit.grading.vocabulary.patterns import one_of

_OPENING = re.compile(
    rf"<(?:{one_of(formats.UNASSERTED_TAGS)})>|\[(?:{one_of(formats.UNASSERTED_BRACKETS)})\]|<!--|~~(?=\S)",
    re.I,
)
_CLOSINGS = {"<!--": "-->", "~~": "~~"}
_REASONING_LABEL = re.compile(
    rf"\A[\W_]{{0,9}}(?:{formats.REASONING_LABELS})\b[*_ ]{{0,4}}(?::|\.\.\.|…|\n)", re.I
)
_ANSWER_LABEL = re.compile(
    rf"(?:^[ *_#>]{{0,9}}(?:{formats.ANSWER_LABELS})|final answer)[*_ ]{{0,4}}[:\n]", re.I | re.M
)
_FENCE = re.compile(r"(?:```+|~~~+)(?:([\w+-]{1,20})[ \t]*(?=\r?\n))?")
_QUERY_START = re.compile(
    r"(?:^[ \t>]{0,20}(?:\w{1,12}[=>#$:]{1,2} ?)?|(?<=[`:] )|(?<=[`\"]))"
    r"(?:SELECT\b|WITH \w+ AS\b|(?i:select\b(?=[^.?!]{0,400}?\bfrom\s+[\w.\"(]+)|with \w+ as \())",
    re.M,
)
_QUERY_LINE = re.compile(rf"[ \t]*(?:{formats.QUERY_CLAUSES}|\)|--|,)(?![a-z])|[ \t]+\S", re.I)
_CODE_LINE = re.compile(
    r"^[ \t]{0,20}(?:(?:>>>|In ?\[\d*\]:|import \w|from \w+ import|print\(|-- \w|%%?sql|"
    rf"\$ (?!(?:in )?(?:{one_of(SCALES)})\b|change\b|per\b)[a-z]|"
    r"(?:\w{1,40} = )?\(?(?!i\.e\.|e\.g\.|[ap]\.m\.)"
    r"[a-z_]\w{0,40}(?:\.[a-z_]\w{0,40}[(\[.]|\[[\"'(a-z])).*|Out ?\[\d*\]:|"
    r"(?:Name: \w+, )?dtype: \w+|(?:SQL|EOF)$)",
    re.M,
)
_BACKTICKED = re.compile(r"`[^`\n]*`")
_INLINE_CODE = re.compile(
    r"(?<!`)`[^`\n]{0,200}?(?:[<>!]=|[<>]|= ?'|\w\(|\b(?:LIMIT|WHERE|BETWEEN)\b)[^`\n]{0,200}`(?!`)"
)
_LITERAL = re.compile(r"""\s*[\[{(]+\s*["']""")
_DRAWN_TABLE = re.compile(r"^[ \t]*[-+|┌─]{5}", re.M)


def _without(source: Source, spans: Iterable[Span], filler: str = "\n\n") -> Source:
    return source.replaced((start, end, ((filler, start, end),)) for start, end in spans)


def _enclosed(text: str) -> Iterator[Span]:
    lower = text.lower()
    unclosed: set[str] = set()
    position = 0
    while match := _OPENING.search(text, position):
        opening = match[0].lower()
        closing = _CLOSINGS.get(opening, f"{opening[0]}/{opening[1:]}")
        end = -1 if closing in unclosed else lower.find(closing, match.end())
        position = match.end() if end < 0 else end + len(closing)
        if end >= 0:
            yield match.start(), position
        elif "think" in opening:
            yield match.start(), len(text)
            return
        else:
            unclosed.add(closing)


def _labelled_reasoning(text: str) -> Iterator[Span]:
    if _REASONING_LABEL.match(text) and (answer := _ANSWER_LABEL.search(text)):
        yield 0, answer.start()
    elif (end := text.find("</think>")) >= 0:
        yield 0, end + len("</think>")


def _fenced_code(text: str) -> Iterator[Span]:
    fences = _FENCE.finditer(text)
    for opening in fences:
        closing = next(fences, None)
        end = closing.start() if closing else len(text)
        is_code = (opening[1] or "").lower() in formats.CODE_LANGUAGES
        if is_code and not _holds_output(text, opening.end(), end):
            yield opening.start(), closing.end() if closing else end
        else:
            yield opening.span()
            if closing:
                yield closing.span()


def _holds_output(text: str, start: int, end: int) -> bool:
    """A block marked as code may still hold what the code printed."""
    is_data = _DRAWN_TABLE.search(text, start, end) or _LITERAL.match(text, start, end)
    return bool(is_data) or ">>>" in text[start:end]


def _queries(text: str) -> Iterator[Span]:
    position = 0
    while match := _QUERY_START.search(text, position):
        quote = text[match.start() - 1] if match.start() and text[match.start() - 1] in '`"' else ";"
        position = _query_end(text, match.end(), re.compile(rf"[;\n{quote}]"))
        yield match.start(), position - (quote != ";" and text[position - 1] == quote)


def _query_end(text: str, position: int, stops: re.Pattern[str]) -> int:
    while stop := stops.search(text, position):
        position = stop.end()
        if stop[0] != "\n" or not _QUERY_LINE.match(text, position):
            return position
    return len(text)


def without_unasserted(source: Source) -> Source:
    text = source.text
    if "<" in text or "[" in text or "~~" in text:
        source = _without(source, _enclosed(text), " ")
    source = _without(source, _labelled_reasoning(source.text))
    if "```" in text or "~~~" in text:
        source = _without(source, _fenced_code(source.text))
    return source


def without_code(source: Source) -> Source:
    """Without the queries and code that stand outside a marked block."""
    text = source.text
    if "SELECT" in text or "select" in text:
        source = _without(source, _queries(text), "\n")
    if "`" in text:
        source = _without(source, _inline_code(source.text), " ")
    return source.sub(_CODE_LINE, lambda _: "") if "\n" in text else source


def _inline_code(text: str) -> Iterator[Span]:
    spans = _BACKTICKED.finditer(text)
    return (span.span() for span in spans if _INLINE_CODE.fullmatch(span[0]))


def without_echo(source: Source, question: str) -> Source:
    """Without the question, where the answer repeats it as a question or a quotation, in bold or not."""
    text, question = source.text.lower(), question.lower().strip()
    plain, asked = text.replace("*", ""), question.replace("*", "")
    start = plain.find(asked) if " " in asked else -1
    if start < 0:
        return source
    is_quoted = plain[:start].rstrip(" ").endswith((">", '"'))
    if not (question.endswith("?") or is_quoted or plain.strip() == asked):
        return source
    places = [place for place, character in enumerate(text) if character != "*"]
    return _without(source, [(places[start], places[start + len(asked) - 1] + 1)], " ")
