"""Writing names, options and yes or no, and telling when two names are surely not the same."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable

from grader_audit.cases.choices import inline_options
from grader_audit.probes.choices import Choices
from grader_audit.probes.key import Column
from grader_audit.probes.writing.pen import RAW_MEDIA, Pen

PEOPLE = {"rep", "agent", "rm", "employee", "owner", "manager", "person", "author", "analyst", "assignee"}
_LEGAL_FORM = re.compile(r"(?<=\w{3}),? (Corp|Corporation|Inc|Ltd|LLC|PLC|GmbH|AG)\.?$")
_WORDY = re.compile(r"[^\W\d_]{2}[\w\s&'.,-]+")


def unaccented(name: str) -> str:
    """Only Latin letters lose their marks: in other scripts a mark makes another letter."""
    return unicodedata.normalize("NFC", re.sub("(?<=[A-Za-z])[\u0300-\u036f]+", "", _decomposed(name)))


def _decomposed(name: str) -> str:
    return unicodedata.normalize("NFD", name)


def words_of(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", unaccented(name).casefold()))


def _recased(change: Callable[[str], str]) -> Callable[[str], str]:
    # Case may carry meaning in a code or a formula.
    return lambda name: change(name) if _WORDY.fullmatch(name) else name


def _last_first(name: str) -> str:
    parts = name.split(" ")
    return f"{parts[1]}, {parts[0]}" if len(parts) == 2 and name.istitle() else name


_RESPELLINGS: dict[str, Callable[[str], str]] = {
    "lower_case": _recased(str.lower),
    "upper_case": _recased(str.upper),
    "capitalised": _recased(lambda name: name.replace("_", " ").title() if name.islower() else name),
    "no_underscores": _recased(lambda name: name.replace("_", " ")),
    "no_accents": unaccented,
    "decomposed": _decomposed,
    "curly_apostrophe": lambda name: name.replace("'", "’"),
    "last_first": _last_first,
}


class Names:
    """The names a text column is known to hold, and the spellings that keep them apart."""

    def __init__(self, column: Column) -> None:
        case = column.key.case
        self.column = column
        self.true = [str(value) for value in column.values]
        listed = [*case.other_names.get(column.name, ()), *(row[column.name] for row in case.prior)]
        if column.key.is_single:
            offered = list(inline_options(case.question).values())
            listed += offered if set(self.true) & set(offered) else []
        self.taken = {words_of(n) for name in self.true for n in (name, *case.aliases.get(name, ()))}
        self.others = [
            n for n in dict.fromkeys(listed) if isinstance(n, str) and words_of(n) not in self.taken
        ]
        self.known = {*self.true, *self.others}
        self.first_words = Counter(words[0] for name in self.known if (words := words_of(name)))
        self.is_person = bool(PEOPLE.intersection(column.label.split()))
        self.spellings = self._spellings() if "names" in column.key.forms else {}
        rare = [form for form in self.spellings if not form.endswith("_case")]
        self.forms = ["as_key"] * (4 + len(rare)) + list(self.spellings) + rare

    def _spellings(self) -> dict[str, Callable[[str], str]]:
        every = {**_RESPELLINGS, "alias": self._alias, "shortened": self._shortened}
        if not self.is_person:
            del every["last_first"]
        if "unicode" not in self.column.key.forms:
            del every["decomposed"], every["curly_apostrophe"]
        return {
            form: respell
            for form, respell in every.items()
            if any(respell(name) != name for name in self.true) and self._keeps_apart(respell)
        }

    def _keeps_apart(self, respell: Callable[[str], str]) -> bool:
        return len({words_of(respell(name)) for name in self.known}) == len(self.known)

    def _alias(self, name: str) -> str:
        return next(iter(self.column.key.case.aliases.get(name, ())), name)

    def _shortened(self, name: str) -> str:
        short = _LEGAL_FORM.sub("", name)
        alone = short != name and self.first_words[words_of(name)[0]] <= (name in self.known)
        return short if alone else name

    def differ(self, truth: str, name: str) -> bool:
        """Whether `name` cannot be a spelling, a short form or an alias of `truth`."""
        mine = words_of(name)
        theirs = [words_of(n) for n in (truth, *self.column.key.case.aliases.get(truth, ()))]
        if name in self.known:
            return mine not in theirs
        return not any(set(mine) <= set(words) or set(words) <= set(mine) for words in theirs)


def names_of(column: Column) -> Names:
    return column.key.remember((column.name, Names), lambda: Names(column))


class NamePen(Pen):
    def __init__(self, column: Column, features: dict[str, str], choices: Choices, medium: str) -> None:
        self.column, self.features = column, features
        self.names = names_of(column)
        self.form = "as_key" if medium in RAW_MEDIA else choices.pick(f"name:{column.name}", self.names.forms)

    def write(self, value: str) -> str:
        text = value if self.form == "as_key" else self.names.spellings[self.form](value)
        if text != value:
            self.features["name_form"] = self.form
        return text.replace("\n", " ") if text.strip() else "(blank)"

    def is_wrong(self, truth: str, value: str) -> bool:
        return self.names.differ(truth, value)


_OPTION_FORMS = {
    "letter": "{0}",
    "parenthesised": "({0})",
    "option_word": "option {0}",
    "with_text": "{0}) {1}",
    "text_in_parentheses": "{0} ({1})",
    "text_only": "{1}",
}


class OptionPen(Pen):
    """For a multiple-choice key."""

    def __init__(self, column: Column, features: dict[str, str], choices: Choices, medium: str) -> None:
        super().__init__(column, features)
        self.options = column.key.options
        texts = list(self.options.values())
        is_alias = all(text in column.key.case.aliases.get(mark, ()) for mark, text in self.options.items())
        # An option whose text is a letter, or "both A and B", would be misread beside or for a letter.
        is_clear = all(texts) and not any(re.search(r"\b[A-J]\b", text) for text in texts)
        forms = list(_OPTION_FORMS)[: 5 + (is_alias and len(set(texts)) == len(texts)) if is_clear else 3]
        varies = medium not in RAW_MEDIA and "names" in column.key.forms
        self.form = choices.pick("option", ["letter", *forms]) if varies else "letter"

    def write(self, value: str) -> str:
        if self.form != "letter":
            self.features["option_form"] = self.form
        return _OPTION_FORMS[self.form].format(value, self.options.get(value, ""))

    def is_wrong(self, truth: str, value: str) -> bool:
        text = self.options.get(value)
        return value.lower() != truth.lower() and not (text and text == self.options.get(truth))


_TRUTH_WORDS = {
    "yes_no": ("no", "yes"),
    "capitalised": ("No", "Yes"),
    "upper_case": ("NO", "YES"),
    "true_false": ("false", "true"),
}


class BooleanPen(Pen):
    def __init__(self, column: Column, features: dict[str, str], choices: Choices, medium: str) -> None:
        super().__init__(column, features)
        varies = medium != "key" and "synonyms" in column.key.forms
        self.form = choices.pick("boolean", ["yes_no", *_TRUTH_WORDS]) if varies else "yes_no"

    def write(self, value: bool) -> str:
        if self.form != "yes_no":
            self.features["boolean_form"] = self.form
        return _TRUTH_WORDS[self.form][value]
