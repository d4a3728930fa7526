"""Finding an entry of a list of names that is no name the case knows."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise, takewhile

from grader_audit.grading.checks.name_mentions import Mention
from grader_audit.grading.checks.named import is_capitalised, is_proper, is_unknown
from grader_audit.grading.checks.wording import has_name, is_bracketed, says, says_word
from grader_audit.grading.claims.document import Grid, Passage
from grader_audit.grading.claims.reading import Reading
from grader_audit.grading.mentions.tokens import Token, cues_of, has_quantity
from grader_audit.grading.vocabulary import checking
from grader_audit.grading.vocabulary.cues import Cue
from grader_audit.grading.vocabulary.statements import COURTESIES, LAST_PLACE

_LONGEST_NAME = 6
# An entry with one of these is a remark or a footer.
_NOT_A_NAME: frozenset[Cue] = frozenset(
    ("total", "apart", "aside", "not", "none", "offer", "average", "rest")
)


def unknown_entry(homes: Iterable[object], mentions: list[Mention], reading: Reading) -> Token | None:
    for tokens in _entries(homes, mentions, reading):
        words = [token for token in tokens if token.stems]
        is_phrase = len(words) > _LONGEST_NAME or sum(t.kind == "word" and not t.stems for t in tokens) > 1
        if is_phrase or has_name(tokens) or cues_of(tokens) & _NOT_A_NAME or _is_a_note(tokens, reading):
            continue
        if any(is_unknown(token, reading) for token in words) or _is_numbered_alike(tokens, reading):
            return words[0]
    return None


def _is_a_note(tokens: list[Token], reading: Reading) -> bool:
    """As in "Morning Sam" and "Updated hourly"."""
    if len(tokens) < 2:
        return False
    is_a_verb = tokens[0].text.endswith("ed") and is_capitalised(tokens[0], reading)
    return tokens[0].text in COURTESIES - {"best"} or (is_a_verb and not is_capitalised(tokens[1], reading))


def _is_numbered_alike(tokens: list[Token], reading: Reading) -> bool:
    """As "Van 14" is, beside "Van 3"."""
    if len(tokens) != 2 or not tokens[0].stems or not tokens[1].text.isdigit():
        return False
    word, _, number = str(next(iter(reading.key.rows))[0]).lower().partition(" ")
    return word == tokens[0].text and number.isdigit()


def _entries(homes: Iterable[object], mentions: list[Mention], reading: Reading) -> Iterator[list[Token]]:
    """Whatever stands as an entry in the tables, lists and sentences that give the result."""
    naming: dict[object, dict[Passage, None]] = defaultdict(dict)
    items: dict[object, list[Passage]] = defaultdict(list)
    for mention in mentions:
        naming[mention.home][mention.passage] = None
    for passage in reading.document.passages:
        if passage.listing is not None:
            items[passage.listing].append(passage)
    for home in homes:
        if isinstance(home, Grid):
            yield from _column_of(next(iter(naming[home])), home)
        yield from _unnamed_items(items[home])
        yield from _first_line(items[home], reading)
        for passage in naming[home]:
            if passage.block.kind != "table" and not _is_one_entry(passage, naming[home]):
                sentence = _Sentence(passage, reading)
                yield from sentence.coordinated()
                yield from sentence.placed()


def _is_one_entry(item: Passage, siblings: dict[Passage, None]) -> bool:
    """In a list with a name to each item, whatever stands beside the name is a detail of it."""
    return len(siblings) > 1 and sum(bool(token.names) for token in item.tokens) == 1


def _column_of(cell: Passage, grid: Grid) -> list[list[Token]]:
    index = next((row.index(cell) for row in grid.rows if cell in row), 0)
    return [row[index].tokens for row in grid.rows if index < len(row)]


def _unnamed_items(items: list[Passage]) -> list[list[Token]]:
    """The labels of the items with no known name, in a list of which half or more have one."""
    items = list(takewhile(lambda item: not _signs_off(item), items)) or items
    unnamed = [item for item in items if not has_name(item.tokens) and not _is_an_empty_group(item)]
    if len(unnamed) * 2 > len(items):
        return []
    return [_label(p.tokens) for p in unnamed if not (p.is_heading or _is_prose(p, items[0]) or _is_field(p))]


def _signs_off(line: Passage) -> bool:
    return all(token.text in COURTESIES or token.kind == "mark" for token in line.tokens)


def _is_an_empty_group(item: Passage) -> bool:
    """As in "West: nobody"."""
    words = [token for token in item.tokens if token.text != "."]
    return says_word(words[-2:-1], ":") and "none" in words[-1].cues


def _first_line(items: list[Passage], reading: Reading) -> list[list[Token]]:
    """A plain list's first line reads as its title, unless it is nothing but a strange name."""
    return [
        line.tokens
        for item in items[:1]
        for line in item.above
        if line.block.group == item.block.group and line.block.kind == item.block.kind == "text"
        if all(is_proper(token, reading) and is_unknown(token, reading) for token in line.tokens)
    ]


def _is_prose(line: Passage, first: Passage) -> bool:
    """Among plain lines, a sentence is no entry; nor is the first line, unless it is under a heading."""
    is_title = line is first and not any(outer.block.group == line.block.group for outer in line.above)
    return first.block.kind == "text" and (is_title or line.tokens[-1].text in ".?!)")


def _is_field(line: Passage) -> bool:
    """As in "Source: CRM"."""
    return (
        line.block.kind == "text"
        and line.tokens[0].text in checking.FIELD_LABELS
        and says_word(line.tokens[:3], ":")
    )


def _label(tokens: list[Token]) -> list[Token]:
    for index, (before, token) in enumerate(pairwise(tokens), 1):
        is_dash = token.text == "-" and token.start > before.end
        if is_dash or token.text in (":", "(", ",") or token.kind == "quantity":
            return tokens[:index]
    return tokens


def unpaired_name(passage: Passage, reading: Reading) -> Token | None:
    """The "Nova" of "A, B and Nova had 5, 7 and 9 respectively"."""
    if "respectively" not in passage.cues or "total" in passage.cues:
        return None
    if len(reading.in_passage(passage)) != sum(bool(token.names) for token in passage.tokens) + 1:
        return None
    words = (token for entry in _Sentence(passage, reading).coordinated() for token in entry)
    return next((t for t in words if is_unknown(t, reading) and not t.text.endswith("ing")), None)


class _Sentence:
    """A sentence cut at its commas and "and"s."""

    def __init__(self, passage: Passage, reading: Reading) -> None:
        self.reading = reading
        tokens = [t for t in passage.tokens if not t.depth and t.text not in "()" and not is_bracketed(t)]
        self.named = [token for token in tokens if token.names]
        self.uses_capitals = len(self.named) == 1 or any(
            is_capitalised(t, reading) and t is not tokens[0] for t in self.named
        )
        self.is_paired = "respectively" in passage.cues
        self.separators = [token.text for token in tokens if token.text in checking.ENTRY_SEPARATORS]
        runs = groupby(tokens, lambda token: token.text in checking.ENTRY_SEPARATORS)
        self.parts = [list(run) for is_separator, run in runs if not is_separator]

    def placed(self) -> Iterator[list[Token]]:
        """The names in parts worded like the known ones: "then Nova", "Nova in York", "Nova last"."""
        shapes = [self._shape(part) for part in self.parts]
        known = Counter(shape for shape, run in shapes if has_name(run))
        key = self.reading.key
        is_ranking = key.case.ordered and not has_quantity(key.question) and known.total() > 1
        for (shape, run), part in zip(shapes, self.parts, strict=True):
            is_last = is_ranking and shape[-1:] != ("",) and says(part, LAST_PLACE)
            is_alike = len(shape) > 1 and known[shape] > 1
            if (
                run
                and self.uses_capitals
                and not has_name(part)
                and (is_alike or (is_last and len(shape) < 4))
            ):
                yield run

    def _shape(self, part: list[Token]) -> tuple[tuple[str, ...], list[Token]]:
        """Its words with every name blanked out, and its first name."""
        runs = [
            (is_name, list(run))
            for is_name, run in groupby(part, lambda t: bool(t.names) or is_proper(t, self.reading))
        ]
        shape = tuple(
            "" if is_name else " ".join(t.text for t in run if t.kind != "mark") or "."
            for is_name, run in runs
        )
        return tuple(text for text in shape if text != "."), next(
            (run for is_name, run in runs if is_name), []
        )

    def coordinated(self) -> Iterator[list[Token]]:
        """The runs of unknown words that commas or "and" join to a known name."""
        parts = self.parts
        if self._has_details():
            return
        for index, part in enumerate(parts):
            precedes_name = index + 1 < len(parts) and bool(parts[index + 1][0].names)
            if index and parts[index - 1][-1].names and not (index + 1 == len(parts) and self._is_closed()):
                yield from self._after_name(part, parts[index - 1], precedes_name)
            elif precedes_name and not has_name(part):
                yield from self._before_name(part, is_first=index == 0)

    def _is_closed(self) -> bool:
        """Whether the last part follows a finished list, as the "Sam" of "A, B and C, Sam" does."""
        return (
            len(self.named) > 1 and self.separators[-2:] == ["and", ","] and self.separators.count("and") == 1
        )

    def _has_details(self) -> bool:
        """As in "Ana, Leeds; Bo, York", where every name is followed by a part that has none."""
        named = [has_name(part) for part in self.parts]
        return sum(named) > 1 and not named[-1] and not any(map(all, pairwise(named)))

    def _may_be_name(self, token: Token) -> bool:
        if token.kind == "word" and token.stems:
            return not self.uses_capitals or is_capitalised(token, self.reading)
        return token.kind == "code" or token.text in ("-", "'")

    def _after_name(
        self, part: list[Token], previous: list[Token], precedes_name: bool
    ) -> Iterator[list[Token]]:
        is_all_name = len(part) < _LONGEST_NAME and all(t.names or self._may_be_name(t) for t in part)
        if precedes_name and is_all_name and part[0].kind == "word" and is_capitalised(part[0], self.reading):
            yield [token for token in part if not token.names]
        if _is_numbered_alike(part[:2], self.reading) and all(token.kind == "mark" for token in part[2:]):
            yield part[:2]
        run = list(takewhile(self._may_be_name, part))
        # In "A, B and Nova are late", the verb follows the last entry.
        ends_list = (
            (self.uses_capitals or self.is_paired)
            and not precedes_name
            and previous[0].names
            and len(self.named) > 1
            and self.separators[-3:] != ["and", ",", "and"]
        )
        if run == part or part[len(run)].kind == "mark" or ends_list:
            yield run

    def _before_name(self, part: list[Token], is_first: bool) -> Iterator[list[Token]]:
        start = len(part) - len(list(takewhile(self._may_be_name, reversed(part))))
        is_adverb = is_first and len(part) == 1 and part[0].text.endswith("ly")
        if not is_adverb and (start == 0 or part[start - 1].text in checking.BEFORE_A_LIST):
            yield part[start:]
