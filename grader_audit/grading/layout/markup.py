"""Removing Markdown, HTML, chat and LaTeX markup, keeping the structure it drew."""

import html
import re

from grader_audit.grading.layout.characters import UNSEEN, plain_characters
from grader_audit.grading.layout.source import Source

_INLINE_TAGS = "b|i|u|em|strong|span|a|code|small|mark|font|sub|abbr|tt|thead|tbody|tfoot|answer|final_answer"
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
    ":third_place_medal:": "3. ", "🥉": "3. ", ":one:": "1. ", ":two:": "2. ", ":three:": "3. ", ":four:": "4. ",
    ":five:": "5. ", ":white_check_mark:": "✅", ":heavy_check_mark:": "✅", ":x:": "❌",
    ":small_red_triangle_down:": "▼", ":arrow_down:": "▼", ":chart_with_downwards_trend:": "📉",
    "\\times": "×", "\\cdot": "×", "\\div": "÷", "\\approx": "≈", "\\%": "%", "\\$": "$", "{,}": ",",
    "->": "→", "=>": "→", "\r": "\n", "\r\n": "\n", "…": "...",
}  # fmt: skip

_MARKUP = re.compile(
    rf"""(?=[<&*`:\\{{}}\[\]h_\r=\-.—…🥇🥈🥉{UNSEEN}])(?:
      <(?P<tag>/?(?:{_INLINE_TAGS}|p|div|table|t[rdh]|[uod]l|li|d[td]|br|hr|h[1-6]|caption|pre|blockquote|details|summary|
        html|body|section|output|result|response))(?:\s[^<>]{{0,300}}|/)?>(?P<gap>\s*(?=<))?
    | (?P<entity>&(?:\w{{2,8}}|\#\d{{1,6}}|\#x[0-9a-fA-F]{{1,5}});)
    | (?P<times>(?<=[\d)%])\*(?=[\d($])|(?<=\S\ )\*(?=\ ))
    | (?P<bullet>(?<![^\s>])\*(?=\ ))
    | (?P<dash>(?<=\S)—|—(?![\d$€£]))
    | (?P<minus>—)
    | (?P<leader>\.{{4,}})
    | \\[dt]?frac\{{(?P<top>[^{{}}]{{0,80}})\}}\{{(?P<bottom>[^{{}}]{{0,80}})\}}
    | (?P<drop>\*+|`+|{UNSEEN}+|\\[a-z]{{2,12}}\{{|\\[()\[\],!;]|\\(?=[_*|])|\]\((?:https?:|\#|/)[^()\s]{{0,500}}\)
        |<[@#!][\w|^-]{{1,40}}>|https?://[^\s)|>]+|(?<=[a-z.%])\ ?\[\^?\d{{1,2}}\^?\]|(?<![^\W_])_+|_+(?![^\W_])|\{{(?!,)|\}})
    | (?<![\w:]):[a-z][a-z0-9_+-]{{0,40}}: | \\(?:times|cdot|div|approx|%|\$) | \{{,\}} | (?<!-)[-=]> | \r\n? | […🥇🥈🥉]
    )""",
    re.X,
)


def _replacement(match: re.Match[str]) -> str:
    if tag := match["tag"]:
        inline = tag.lstrip("/") in _INLINE_TAGS.split("|")
        return (" " if match["gap"] else "") if inline else _TAG_TEXT.get(tag, "\n\n")
    kind = match.lastgroup
    if kind == "entity":
        return plain_characters(html.unescape(match[0])).replace("—", " - ")
    if kind == "bottom":
        return f"({match['top']}) / ({match['bottom']})".replace("\\", "")
    if kind == "dash":
        before, after = (
            match.string[match.start() - 1 : match.start()],
            match.string[match.end() : match.end() + 1],
        )
        return f"{'' if before.isspace() else ' '}-{'' if after.isspace() else ' '}"
    if kind is None:
        return _SYMBOLS.get(match[0], "•")
    return {"times": "×", "bullet": "•", "minus": "-", "leader": ":"}.get(kind, "")


def without_markup(source: Source) -> Source:
    return source.sub(_MARKUP, _replacement)
