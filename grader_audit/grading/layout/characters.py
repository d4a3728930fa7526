"""One plain character for each of its look-alikes, so that offsets do not move."""

import unicodedata
from functools import lru_cache

_LOOK_ALIKES = {
    "‐‑‒–−﹣": "-",
    "―": "—",
    "‘’‚‛ʼ′´": "'",
    "“”„‟″«»": '"',
    "│┃║¦┆┊": "|",
    "•◦▪▫‣●○■□▸►➤∙↳⤷": "•",
    "⇒➜➔➡⟶": "→",
    "\u2028\u2029\x85": "\n",
    "øØ": "o",
    "łŁ": "l",
    "đĐ": "d",
    "ıİ": "i",
}
_PLAIN = {character: plain for characters, plain in _LOOK_ALIKES.items() for character in characters}
# Dropped later with the markup: invisible characters, loose accents and footnote marks.
UNSEEN = "\u200b"


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    if character in _PLAIN:
        return _PLAIN[character].upper() if character.isupper() else _PLAIN[character]
    category = unicodedata.category(character)
    if category in ("Cf", "Mn", "Me", "Cs") or character in "⁰¹²³⁴⁵⁶⁷⁸⁹†‡™®":
        return UNSEEN
    if category == "Zs":
        return " "
    if category == "Nd":
        return str(unicodedata.digit(character))
    base = [c for c in unicodedata.normalize("NFKD", character) if not unicodedata.combining(c)]
    return base[0] if len(base) == 1 and len(base[0].lower()) == 1 else character


def plain_characters(text: str) -> str:
    """Without accents or typographic spaces, dashes and quotes; as long as `text`."""
    if text.isascii():
        return text
    text = text.replace("m²", "m2").replace("m³", "m3").replace("ft²", "ft2")
    return text.translate({ord(c): _plain(c) for c in set(text) if not c.isascii()})
