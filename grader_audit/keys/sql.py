"""What is checked in a query's text before any engine sees it."""

import re
from collections.abc import Iterator

from grader_audit.cases import InputError

_TOKENS = re.compile(
    r"(?P<comment>--[^\n]*|/\*.*?(?:\*/|\Z))"
    r"|(?P<string>\b[eE]'(?:[^'\\]|\\.|'')*'?|'(?:[^']|'')*'?"
    r"|(?P<tag>(?<![\w$])\$(?:[^\W\d]\w*)?\$).*?(?:(?P=tag)|\Z))"
    r'|(?P<name>"(?:[^"]|"")*"?)'
    r"|(?P<parameter>(?<![\w$])\$known_at\b)",
    re.DOTALL,
)
_NAIVE = r"(?:timestamp(?:_m?s|_ns)?|datetime)\b(?:\s*\(\d\))?(?:\s+without\s+time\s+zone)?"
_ZONED = r"'\s*(\d{4}-\d\d?-\d\d?(?:[ T]+\d\d?:\d\d(?::[\d.]+)?\s*(?![ap]m\s*')[-+a-z]|\s+[a-z])[^']*)'"
_DROPS_ZONE = re.compile(
    rf"\b{_NAIVE}\s*{_ZONED}|{_ZONED}\s*(?:::|as\s)\s*{_NAIVE}(?!\s*(?:\(\d\)\s*)?with\s)", re.IGNORECASE
)
_CLOCK = re.compile(r"\b(current_date|current_timestamp|localtimestamp|(now|today)\s*\()", re.IGNORECASE)
_DAY_OF_PARAMETER = re.compile(
    r"\bdate(?:time)?\s*\(\s*(?P<parameter>\$known_at)(?:\s*,\s*'[^']*')*\s*\)", re.IGNORECASE
)
_QUERY_WORDS = ("select", "with", "from", "values", "table")


def _blank(sql: str, *kinds: str) -> str:
    return _TOKENS.sub(lambda token: " " if token.lastgroup in kinds else token[0], sql)


def _code(sql: str) -> str:
    return _blank(sql, "comment", "string", "name")


def check_query(sql: str) -> None:
    """Refuse what is not one query, or what an engine would run and get silently wrong."""
    code = _code(sql).strip().rstrip("; \t\r\n")
    first = re.search(r"\w+", code)
    if not first or first[0].lower() not in _QUERY_WORDS or ";" in code:
        raise InputError("is not a single SELECT; keys are read-only, so write one query (WITH is fine)")
    if found := _DROPS_ZONE.search(_blank(sql, "comment")):
        raise InputError(
            f"engines silently drop the zone in {found[0]}; write timestamptz '{found[1] or found[2]}'"
        )


def refuse_functions(sql: str, names: re.Pattern[str]) -> None:
    """Strings and comments count too, since engines differ on where they end."""
    if found := names.search(sql):
        raise InputError(f"uses {found[0]}, which can reach outside the data; remove it from the query")


def uses_known_at(sql: str) -> bool:
    return any(token.lastgroup == "parameter" for token in _TOKENS.finditer(sql))


def with_placeholder(sql: str, placeholder: str) -> str:
    """The query with an engine's own placeholder for each $known_at."""
    return _TOKENS.sub(lambda token: placeholder if token.lastgroup == "parameter" else token[0], sql)


def with_one_replaced(sql: str, replacement: str, *, with_day: bool = True) -> Iterator[str]:
    """The query once for each $known_at, with that one replaced, or the date() or datetime() made of it."""
    calls = {call.start("parameter"): call.span() for call in _DAY_OF_PARAMETER.finditer(sql) if with_day}
    for token in _TOKENS.finditer(sql):
        if token.lastgroup == "parameter":
            start, end = calls.get(token.start(), token.span())
            yield sql[:start] + replacement + sql[end:]


def has_subquery(sql: str) -> bool:
    return len(re.findall(r"\b(?:select|values)\b", _code(sql), re.IGNORECASE)) > 1


def is_sorted(sql: str) -> bool:
    """Whether the outermost query has an ORDER BY."""
    depth = 0
    for token in re.findall(r"[()]|\border\s+by\b", _code(sql), re.IGNORECASE):
        if token not in "()" and depth == 0:
            return True
        depth += (token == "(") - (token == ")")
    return False


def reads_clock(sql: str) -> bool:
    return bool(_CLOCK.search(_code(sql))) or "'now'" in sql.lower()


def mentions(sql: str, name: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", _blank(sql, "comment", "string"), re.I))


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
