"""Whose a figure can be, on a second reading: what ties it to a row, and what gives it to something else."""

from itertools import chain

from grader_audit.cases import Value
from grader_audit.grading.checks.cell_claims import rows_of
from grader_audit.grading.checks.naming import MAX_NAMES, MAX_TOKENS, Naming
from grader_audit.grading.checks.wording import (
    clause_of,
    dimension_of,
    has_name,
    has_outsider,
    index_at,
    is_listed,
    is_spelled,
    names_in,
    says,
)
from grader_audit.grading.claims.claim import Claim
from grader_audit.grading.claims.document import Passage
from grader_audit.grading.claims.timeline import timeline
from grader_audit.grading.claims.timing import periods_in
from grader_audit.grading.key import RowKey
from grader_audit.grading.mentions.names import Name
from grader_audit.grading.mentions.periods import stored_period
from grader_audit.grading.mentions.tokens import Token, text_at
from grader_audit.grading.vocabulary import grammar

MAX_MENTIONS = 24
# A figure of no more digits may be right by chance, so it must stand near the name of its row.
CHANCE_DIGITS = 2


def is_telling(claim: Claim) -> bool:
    return claim.token.quantity is not None and claim.token.quantity.digits > CHANCE_DIGITS


class Attribution(Naming):
    def is_anothers(self, claim: Claim, row: RowKey) -> bool:
        """Whether its own words give it to another row, to a stranger, or to the whole."""
        words = self._own_words(claim)
        named = {name.value for token in words for name in token.names}
        if has_outsider(words) and not named.issuperset(row):
            return True
        if "total" in claim.cues and not self.is_named_in(claim.passage, row):
            return True
        is_named = named.issuperset(row) or any(self._is_half_named(claim, part) for part in row)
        if not is_named and (self._has_stranger(claim, words, row) or self._is_akin_to_another(words, row)):
            return True
        if not is_named and self._takes_a_names_place(claim, words, row):
            return True
        others = [name for names in claim.names.values() for name in names if name.value not in row]
        if not others or row in rows_of(claim.names, self.key):
            return False
        if claim.in_grid or (claim.is_beside_name and not others[0].in_key):
            return True
        if claim.name_token and self._has_only_this(others[0], claim, row):
            return True
        if self._is_of_no_row(claim, row):
            return True
        beside = [name for token in words for name in token.names]
        # "226 to B's 188".
        is_next_figures = any(token.is_possessive and token.names for token in claim.tail)
        return others[0].column in claim.paired or (
            any(name in beside for name in others)
            and not is_next_figures
            and not any(name.value in row for name in beside if name.column == others[0].column)
        )

    def _is_of_no_row(self, claim: Claim, row: RowKey) -> bool:
        """Whether its sentence names a pair that the key lacks, and not this row."""
        rows, named = rows_of(claim.names, self.key), self.cells.names_in(claim.passage)
        return len(rows) == 1 and rows[0] not in self.key.rows and named >= {*rows[0]} and not named >= {*row}

    def _has_only_this(self, name: Name, claim: Claim, row: RowKey) -> bool:
        """Whether the sentence is of another row alone, and gives it no other value."""
        is_alone = self.cells.names_in(claim.passage).isdisjoint(row) and len(self._run(claim)) == 1
        is_given = any(name in other.names.get(name.column, ()) for other in self.right)
        return is_alone and not is_given

    def _own_words(self, claim: Claim) -> list[Token]:
        words = claim.lead + claim.tail
        is_entry = is_listed(claim) and len(self.reading.in_passage(claim.passage)) <= len(self.key.columns)
        return words if claim.in_grid or is_entry else _after_label(clause_of(claim.token, words), claim)

    def is_shared(self, claim: Claim, row: RowKey) -> bool:
        """As in "A has 5, as does B", "A and B have 5 each" and "5: A, B"."""
        if claim.in_grid:
            return False
        passage = claim.passage
        # "A had 5 in both years" names only one part of the row.
        is_same = "each" in claim.cues or says(claim.lead + claim.tail, grammar.LIKEWISE)
        own = {name.value for name in names_in(claim.lead + claim.tail)}
        if is_same and len(row) > 1 and own and own <= {*row}:
            return True
        if passage.cues & {"each", "every", "rate"} and self._spans_its_period(claim, row):
            return True
        for name, other in self.cells.mentions.get(row[-1], [])[:MAX_MENTIONS]:
            if not all(self.is_named_in(passage, (p,)) or self.is_named_in(other, (p,)) for p in row):
                continue
            is_next = passage in (other, other.previous)
            if is_next and ("each" in other.cues or says(other.tokens[:MAX_TOKENS], grammar.LIKEWISE)):
                return True
            if self._heads_a_group(claim, other) or (other is passage and self._ends_its_list(claim, name)):
                return True
        return False

    def _spans_its_period(self, claim: Claim, row: RowKey) -> bool:
        """As in "5 a month from January to March"."""
        spans = [span for _, span in periods_in(claim.lead + claim.tail)]
        period = stored_period(str(row[0])) if len(row) == 1 and self.key.period_names else None
        return period is not None and any(s.length > period.length and s.contains(period) for s in spans)

    def _ends_its_list(self, claim: Claim, name: Token) -> bool:
        """The B of "Ann runs two sites, A and B, while Tom...", where the value is a name."""
        tokens, end = claim.passage.tokens, index_at(name.start, claim.passage)
        between = tokens[claim.index + 1 : min(end, claim.index + 1 + MAX_TOKENS)]
        columns = {found.column for found in names_in(between)}
        is_last = text_at(tokens, end + 1) in ("", ",", ".", ";") and says(between[-2:], ("and",))
        return bool(claim.token.names and is_last and columns and columns.issubset(self.key.key_columns))

    def _heads_a_group(self, claim: Claim, passage: Passage) -> bool:
        """Whether it is the only value of its sort in a passage of names, or over it."""
        alike = [c for c in self.reading.in_passage(claim.passage) if _sort(c) == _sort(claim)]
        if len({c.token.names or c.token.text for c in alike}) > 1:
            return False
        if passage is claim.passage:
            return bool(claim.token.names) or is_listed(claim)
        is_bare = not any(_sort(c) == _sort(claim) for c in self.reading.in_passage(passage))
        goes_on = passage.previous is claim.passage and "pronoun" in passage.tokens[0].cues
        return is_bare and (goes_on or claim.passage in passage.above)

    def is_described(self, claim: Claim, row: RowKey) -> bool:
        """As in "the delivery was late in 5 cases", for `late_delivery`."""
        return all(self._is_half_named(claim, part) for part in row)

    def is_near(self, claim: Claim, row: RowKey) -> bool:
        """Whether the row is named near enough, or the figure is too long to be right by chance."""
        passage = claim.passage
        if implied := self._implied(claim):
            return (row[0], claim) in zip(implied, self._run(claim), strict=True)
        is_bare_run = not passage.names and len(self._run(claim)) > 1
        # The line above may title it: "Ann, 9 hours" over "Atlas 5, Beacon 4".
        is_titled = passage.before and passage.before.names.keys().isdisjoint(passage.names) and len(row) > 1
        before = passage.before if is_bare_run or is_titled or not is_listed(claim) else None
        near = [p for p in (passage, passage.previous, before, *passage.above) if p]
        if not claim.names:
            near += [p for p in self.reading.document.passages[:MAX_NAMES] if passage in p.above]
        known = chain(*claim.names.values(), *passage.antecedents.values(), names_in(claim.lead))
        named = {name.value for name in known}.union(*map(self.cells.names_in, near))
        unnamed = [
            part
            for part in row
            if not (
                part in named
                or self._is_half_named(claim, part)
                or self._is_next_to_a_named_period(claim, part)
            )
        ]
        if not unnamed or (is_listed(claim) and len(unnamed) == len(row)):
            return not unnamed
        paraphrased = [part for part in unnamed if part not in self.cells.mentions]
        if paraphrased and (self._names_a_stranger(passage) or (not claim.novel and "rest" in claim.cues)):
            return False
        # A row may go by a paraphrase where others go by their names, which leaves no doubt whose it is.
        if is_telling(claim):
            return bool(self.right or not paraphrased)
        is_summary = claim.is_distance or "total" in claim.cues or is_spelled(claim.token)
        is_left_unsaid = paraphrased == unnamed or len(unnamed) < len(row)
        return is_left_unsaid and not is_summary and bool(self.right) and not self._is_first_figure(claim)

    def _is_first_figure(self, claim: Claim) -> bool:
        """The figure that opens an answer is mostly its total."""
        return claim is next((c for c in self.reading.claims if c.token.kind == "quantity"), None)

    def _is_next_to_a_named_period(self, claim: Claim, part: Value) -> bool:
        """As in "5 in July and 7 the following month"."""
        words = [t.text for t in claim.lead + claim.tail if "earlier" in t.cues]
        line = timeline(self.key)
        values = [name.value for name in line.periods] if line and words else []
        if part not in values:
            return False
        place = values.index(part) + (1 if grammar.STEPS_FORWARD.isdisjoint(words[0].split()) else -1)
        return 0 <= place < len(values) and values[place] in self.cells.names_in(claim.passage)

    def _run(self, claim: Claim) -> list[Claim]:
        claims = self.reading.in_passage(claim.passage)
        alike = [c for c in claims if c.token.kind == claim.token.kind and "year" not in c.flags]
        # "$5, $7 and $9, on 40, 50 and 60 orders" is two runs.
        if len(self.key.columns) > 1 and len(alike) > len(self.key.rows):
            alike = [c for c in alike if dimension_of(c.token) == dimension_of(claim.token)]
        # Among figures in digits, one in words counts the rows: "the four quarters".
        return [c for c in alike if is_spelled(claim.token) or not is_spelled(c.token)]

    def _implied(self, claim: Claim) -> list[Value]:
        """The rows, in order, that a bare run of as many values stands for: a range's, or the question's."""
        key, passage = self.key, claim.passage
        run = self._run(claim)
        if len(key.key_columns) != 1 or len(run) != len(key.rows) or len(run) < 2:
            return []
        # Names among the figures make it no bare run.
        if any(t.name_in(key.key_columns[0]) for t in passage.tokens[run[0].index : run[-1].index]):
            return []
        asked = [name.value for token in self.cells.question for name in token.names if name.in_key]
        is_in_asked_order = (
            "respectively" in passage.cues and len(passage.names.get(key.key_columns[0], ())) < 2
        )
        if len(set(asked)) == len(key.rows) and is_in_asked_order:
            return list(dict.fromkeys(asked))
        periods = {p: name for names in key.period_names.values() for p, name in names.items() if name.in_key}
        in_order = [
            periods[p].value for p in sorted(periods, key=lambda p: (p.year or 0, p.first, p.day or 0))
        ]
        spans = [span for p in (passage, *passage.above[:1]) for _, span in periods_in(p.tokens[:MAX_TOKENS])]
        is_covered = periods and any(all(map(span.contains, periods)) for span in spans)
        starts_at_first = self.cells.names_in(passage) in ({*in_order[:1]}, {*in_order[:1], *in_order[-1:]})
        is_in_order = (
            is_covered or starts_at_first or (len(run) > 2 and not passage.names and not is_listed(claim))
        )
        return in_order if is_in_order else []


def _sort(claim: Claim) -> str:
    """The column of a name, or else the kind of its token."""
    return claim.token.names[0].column if claim.token.names else claim.token.kind


def _after_label(words: list[Token], claim: Claim) -> list[Token]:
    """In "Q1, then Q2: A 5", what stands before the colon is said of the whole list."""
    colons = [i for i, token in enumerate(words) if token.text == ":" and token.start < claim.token.start]
    return words[colons[-1] :] if colons and has_name(words[colons[-1] :]) else words
