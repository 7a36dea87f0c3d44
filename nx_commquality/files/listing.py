"""`Listing`: what a file says, before its ids are matched to a graph."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..model.arrays import Ints
from ..model.conversion import as_list, int_array, number_by_appearance
from ..model.errors import brief
from ..model.memberships import Community
from .rows import INTEGER, SPREADSHEET_ERROR, Cells, typed
from .source import Source

_MISSING = ("na", "n/a", "<na>", "nan", "none", "null")
_UNKNOWN = re.compile(r"\W+|unknown|unassigned|missing", re.IGNORECASE)
_SHOWN = re.compile(r"[0-9.,]+E\+[0-9]+|[0-9]{1,3}([,.\xa0\u202f][0-9]{3})+")
_WHOLE = re.compile(r"(-?[0-9]+)[.,]0{1,2}")
_FRACTION = re.compile(r"-?[0-9]*[.,][0-9]+([eE][-+]?[0-9]+)?")
_SEVERAL = re.compile(r"[\[({][-0-9,;| ]*[\])}]|-?[0-9]+(([;| ]|, ) *-?[0-9]+)+[;|]?")
_QUOTED_LIST = re.compile(r"[\[({]'[^']*'(, '[^']*')*,?[\])}]")
_NUMBER_THEN_COMMENT = re.compile(r"(-?[0-9]+)\s+#.*")


@dataclass(frozen=True)
class Listing:
    """Node `ids[i]`, from line `lines[i]`, is in community number `community[i]`."""

    ids: Cells
    community: Ints
    names: Sequence[Hashable]  # a range, if the communities have none
    lines: Ints | None = None
    other_ids: tuple[Cells, ...] = ()  # further columns that may name the graph's nodes
    numbered: bool = False  # the ids are vertex numbers, as in Pajek
    is_counted: bool = False  # and the file says how many there are

    @classmethod
    def from_labels(cls, ids: Cells, labels: Cells, lines: Ints, source: Source) -> Listing:
        """Read a label, or a list of numbers, for each id."""
        community, names = number_by_appearance(as_list(typed(labels)))
        if not names or not isinstance(names[0], str):
            return cls(ids, community, names, lines)
        words, meanings = set(map(str, names)), []
        numbers = sum(bool(INTEGER.fullmatch(plain_number(word))) for word in words)
        among_numbers = numbers > 1 and 2 * numbers >= len(words)
        for number, name in enumerate(names):
            try:
                meanings.append(_labels_in(str(name), words, among_numbers=among_numbers))
            except ValueError as error:
                raise source.error(str(error), lines[(community == number).argmax()]) from None
        if twins := _spelt_twice(list(map(str, names))):
            raise source.error(
                "The labels {} and {} are one word spelt in two ways, or two communities. "
                "Spell them alike, or more differently.".format(*map(brief, twins)),
                lines[(community == names.index(twins[1])).argmax()],
            )
        if all(meaning == [name] for meaning, name in zip(meanings, names, strict=True)):
            return cls(ids, community, names, lines)
        row = np.arange(ids.size).repeat(int_array(list(map(len, meanings))).take(community))
        expanded = np.array([label for c in community.tolist() for label in meanings[c]], object)
        return cls(ids[row], *number_by_appearance(as_list(typed(expanded))), lines[row])

    def line(self, index: int) -> int | None:
        """Return the line of a membership, where the format has lines."""
        return None if self.lines is None else int(self.lines[index])

    def own_ids(self, source: Source) -> Cells:
        """Return the ids where there is no graph: integers if all are, and else as typed."""
        if self.lines is None and set(map(type, self.ids.tolist())) != {str}:
            return self.ids  # JSON has types of its own
        ids = typed(self.ids)
        if not (ids.size and isinstance(ids[0], str)):
            return ids
        if all(map(_WHOLE.fullmatch, ids)) or all(map(str.isdecimal, ids)):
            return typed(np.array(list(map(plain_number, ids)), object))
        if all(_SHOWN.fullmatch(cell) or INTEGER.fullmatch(cell) for cell in ids):
            index = next(i for i, cell in enumerate(ids) if _SHOWN.fullmatch(cell))
            raise source.error(
                f"A spreadsheet seems to have formatted the id {brief(ids[index])}. "
                "Save the ids as text; if they are meant so, pass graph=.",
                self.line(index),
            )
        return ids

    def as_sets(self, nodes: Cells) -> list[set[Any]]:
        """Gather each membership's node into its community."""
        count = len(self.names)
        if (np.diff(self.community) < 0).any():
            narrow = self.community.astype(np.uint16) if count < 2**16 else self.community
            nodes = nodes.take(narrow.argsort(kind="stable"))
        members, ends = nodes.tolist(), np.bincount(self.community, None, count).cumsum().tolist()
        groups = map(members.__getitem__, map(slice, [0, *ends], ends))
        if isinstance(self.names, range):
            return list(map(set, groups))
        communities = list(map(Community, groups))
        for community, name in zip(communities, self.names, strict=True):
            community.label = name
        return list(communities)


def is_word(cell: str) -> bool:
    """Tell a word from a number or a missing value, either of which may stand among numbers."""
    return any(map(str.isalpha, cell)) and cell.lower() not in _MISSING


def is_number_list(cell: str) -> bool:
    """Tell whether one cell holds several numbers, such as 1;2 or [1, 2]."""
    return bool(_SEVERAL.fullmatch(cell))


def plain_number(cell: str) -> str:
    """Read 7.0, as spreadsheets and pandas write it, as 7; likewise a full-width 7."""
    if not cell.isascii() and cell.isdecimal():
        return unicodedata.normalize("NFKC", cell)
    match = ("." in cell or "," in cell) and _WHOLE.fullmatch(cell)
    return match[1] if match and INTEGER.fullmatch(match[1]) else cell


def _spelt_twice(labels: list[str]) -> tuple[str, str] | None:
    """Find labels such as "Blue" and "blue.". Short codes, such as "aB", may differ by case."""
    seen: dict[str, str] = {}
    for label in filter(re.compile(r"\D{3}").match, labels):
        word = " ".join(unicodedata.normalize("NFC", label).casefold().rstrip(".").split())
        if seen.setdefault(word, label) != label:
            return seen[word], label
    return None


def _labels_in(cell: str, others: set[str], *, among_numbers: bool) -> list[str]:
    is_gap = among_numbers and (cell.lower() in _MISSING or _UNKNOWN.fullmatch(cell))
    if SPREADSHEET_ERROR.match(cell) or (is_gap and not is_number_list(cell)):
        raise ValueError(f"The label {brief(cell)} marks a missing value. Delete the row.")
    if match := _NUMBER_THEN_COMMENT.fullmatch(cell):
        return [match[1]]
    if is_number_list(cell):
        return re.findall(r"-?[0-9]+", cell)
    if _FRACTION.fullmatch(cell := plain_number(cell)):
        raise ValueError(
            f"The label {brief(cell)} is a fraction, not a community. "
            "Write several labels as 1;2, and leave weights out."
        )
    if "\n" in cell:
        raise ValueError("A quoted label runs over several lines. Look for a stray quote.")
    if _QUOTED_LIST.fullmatch(cell):
        return re.findall(r"'([^']*)'", cell)
    for marks in ("[;|]", ","):
        parts = [part.strip() for part in re.split(marks, cell)]
        if parts[1:] and others.issuperset(parts):
            return parts
        if parts[1:] and marks != "," and others.intersection(parts):
            raise ValueError(
                f"{brief(cell)} may be one label or several. Give each label a row of its own, "
                "or rename it."
            )
    return [cell]
