"""Removing Markdown, HTML, chat and LaTeX markup, keeping the structure it drew."""

import html
import re

from grader_audit.grading.layout.characters import UNSEEN, plain_characters
from grader_audit.grading.layout.source import Source
from grader_audit.grading.vocabulary.formats import BLOCK_TAGS, INLINE_TAGS
from grader_audit.grading.vocabulary.patterns import one_of

_TAG_TEXT = {
    "tr": "\n|",
    "/td": " |",
    "/th": " |",
    "li": "\n- ",
    "dt": "\n- ",
    "dd": ": ",
    "br": "\n",
    **dict.fromkeys(("td", "th", "/tr", "/li", "/dt", "/dd"), " "),
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "caption"), "\n\n# "),
}
_SYMBOLS = {
    ":first_place_medal:": "1. ", "🥇": "1. ", ":second_place_medal:": "2. ", "🥈": "2. ",
    ":third_place_medal:": "3. ", "🥉": "3. ", ":one:": "1. ", ":two:": "2. ", ":three:": "3. ",
    ":four:": "4. ", ":five:": "5. ", ":white_check_mark:": "✅", ":heavy_check_mark:": "✅", ":x:": "❌",
    ":small_red_triangle_down:": "▼", ":arrow_down:": "▼", ":chart_with_downwards_trend:": "📉",
    "\\times": "×", "\\cdot": "×", "\\div": "÷", "\\approx": "≈", "\\%": "%", "\\$": "$", "{,}": ",",
    "->": "→", "=>": "→", "\r": "\n", "\r\n": "\n", "…": "...",
}  # fmt: skip

# What the named groups of the pattern become; the others are dropped.
_GROUP_TEXT = {"times": "×", "bullet": "•", "minus": "-", "leader": ":"}

# A line break inside a cell of a drawn table does not end the row.
_REST_OF_ROW = re.compile(r"[^|\n]{0,200}\|")
_FIRST_CHARACTERS = rf"<&*`:\\{{}}\[\]_\r=—…🥇🥈🥉{UNSEEN}"
# A quick test that spares plain prose the full pattern.
_MAY_BE_MARKED_UP = re.compile(rf"[{_FIRST_CHARACTERS}>.](?<!\.(?!\.))(?<!:(?= ))")
_MARKUP = re.compile(
    rf"""(?=[{_FIRST_CHARACTERS}h.-])(?:
      <(?P<tag>/?(?:{one_of(INLINE_TAGS + BLOCK_TAGS)}))(?:\s[^<>]{{0,300}}|/)?>(?P<gap>\s*(?=<))?
    | (?P<entity>&(?:\w{{2,8}}|\#\d{{1,6}}|\#x[0-9a-fA-F]{{1,5}});)
    | (?P<times>(?<=[\d)%])\*(?=[\d($])|(?<=\S\ )\*(?=\ ))
    | (?P<bullet>(?<![^\s>])\*(?=\ ))
    | (?P<dash>(?<=\S)—|—(?![\d$€£]))
    | (?P<minus>—)
    | (?P<leader>\.{{4,}})
    | \\[dt]?frac\{{(?P<top>[^{{}}]{{0,80}})\}}\{{(?P<bottom>[^{{}}]{{0,80}})\}}
    | (?P<drop>
        \*+ | `+ | {UNSEEN}+ | (?<![^\W_])_+ | _+(?![^\W_])                         # emphasis
        | \\[a-z]{{2,12}}\{{ | \\[()\[\],!;] | \\(?=[_*|]) | \{{(?!,) | \}}         # LaTeX and escapes
        | \]\((?:https?:|\#|/)[^()\s]{{0,500}}\) | https?://[^\s)|>]+               # links
        | <[@#!][\w|^-]{{1,40}}> | (?<=[a-z.%])\ ?\[\^?\d{{1,2}}\^?\]               # mentions, footnotes
    )
    | (?<![\w:]):[a-z][a-z0-9_+-]{{0,40}}: | \\(?:times|cdot|div|approx|%|\$) | \{{,\}}
    | (?<!-)[-=]> | \r\n? | […🥇🥈🥉]
    )""",
    re.X,
)


def _replacement(match: re.Match[str]) -> str:
    if tag := match["tag"]:
        if tag.lstrip("/") in INLINE_TAGS:
            return " " if match["gap"] else ""
        if tag == "br" and _REST_OF_ROW.match(match.string, match.end()):
            return " "
        return _TAG_TEXT.get(tag, "\n\n")
    kind = match.lastgroup
    if kind == "entity":
        return plain_characters(html.unescape(match[0])).replace("—", " - ")
    if kind == "bottom":
        return f"({match['top']}) / ({match['bottom']})".replace("\\", "")
    if kind == "dash":
        return _spaced_dash(match.string, *match.span())
    if kind is None:
        return _SYMBOLS.get(match[0], "•")
    return _GROUP_TEXT.get(kind, "")


def _spaced_dash(text: str, start: int, end: int) -> str:
    before, after = text[start - 1 : start], text[end : end + 1]
    return f"{'' if before.isspace() else ' '}-{'' if after.isspace() else ' '}"


def without_markup(source: Source) -> Source:
    return source.sub(_MARKUP, _replacement) if _MAY_BE_MARKED_UP.search(source.text) else source
