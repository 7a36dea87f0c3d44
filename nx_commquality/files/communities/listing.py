"""`Listing`: what a file says, before its ids are matched to a graph."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...model.arrays import Ints, expand_ranges
from ...model.conversion import flatten, int_array
from ...model.errors import brief
from ...model.memberships import Community
from ..node_ids import INTEGER, MISSING, NUMBERS, Refusal, numbered, plain_id, refusal, typed
from ..rows import Cells
from ..text import SPREADSHEET_ERROR, Source

_GAP = re.compile(rf"(?i)[^\w\[\](){{}}]+|unknown|unassigned|missing|{'|'.join(MISSING)}")
_FRACTION = re.compile(r"-?[0-9]*[.,][0-9]+([eE][-+]?[0-9]+)?")
_QUOTED_LIST = re.compile(r"[\[({]'[^']*'(, '[^']*')*,?[\])}]")


@dataclass(frozen=True)
class Listing:
    """Node `ids[i]`, from line `lines[i]`, is in community number `community[i]`."""

    how: str  # how the file was read, in words
    ids: Cells
    community: Ints
    names: Sequence[Hashable]  # a range, if the communities have none
    lines: Ints | None = None
    other_ids: tuple[Cells, ...] = ()  # further columns that may name the graph's nodes
    firsts: tuple[int, ...] = ()  # if the ids are positions from 0: what the first node may be
    is_table: bool = False
    is_counted: bool = False  # the file says how many positions there are, as Pajek does

    @classmethod
    def from_labels(
        cls, how: str, columns: Sequence[Cells], labels: Cells, lines: Ints, source: Source
    ) -> Listing:
        """Read a label, or a list of labels, for each id in the `columns`."""
        community, names = numbered(typed(labels))
        if names and isinstance(names[0], str):
            meanings = _meanings(names, refusal(labels, lines, source))
            counts = int_array(list(map(len, meanings)))
            row, place = expand_ranges((counts.cumsum() - counts)[community], counts[community])
            numbers, names = numbered(typed(np.array(flatten(meanings), object)))
            community, lines, columns = numbers[place], lines[row], [ids[row] for ids in columns]
        return cls(how, columns[0], community, names, lines, tuple(columns[1:]))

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


def _meanings(cells: list[str], refuse: Refusal) -> list[list[str]]:
    """Return the labels that each of the distinct cells holds."""
    filled = [plain_id(cell) for cell in cells if not _GAP.fullmatch(cell)]
    are_numbers = filled and all(INTEGER.fullmatch(c) or NUMBERS.fullmatch(c) for c in filled)
    spelt: dict[str, str] = {}
    for cell in cells:
        if SPREADSHEET_ERROR.match(cell) or (are_numbers and _GAP.fullmatch(cell)):
            raise refuse(cell, f"The label {brief(cell)} marks a missing value.", "Delete the row.")
        word = " ".join(unicodedata.normalize("NFKC", cell).casefold().rstrip(".").split())
        # Short codes, such as aB, may differ by case alone.
        if re.match(r"\D{3}", cell) and spelt.setdefault(word, plain_id(cell)) != plain_id(cell):
            cause = f"The labels {brief(spelt[word])} and {brief(cell)} may be one, spelt two ways."
            raise refuse(cell, cause, "Spell them alike, or more differently.")
    known = set(cells)
    return [_labels_in(cell, known, refuse) for cell in cells]


def _labels_in(cell: str, others: set[str], refuse: Refusal) -> list[str]:
    if NUMBERS.fullmatch(cell):
        return re.findall(r"-?[0-9]+", cell)
    if _QUOTED_LIST.fullmatch(cell):
        return re.findall(r"'([^']*)'", cell)
    label = plain_id(re.sub(r"^(-?[0-9]+)\s+#.*", r"\1", cell))
    if _FRACTION.fullmatch(label):
        cause = f"The label {brief(cell)} is a fraction, not a community."
        raise refuse(cell, cause, "Write several labels as 1;2, and leave weights out.")
    if "\n" in cell:
        raise refuse(cell, "A quoted label runs over several lines.", "Look for a stray quote.")
    for marks in ("[;|]", ","):
        parts = [part.strip() for part in re.split(marks, cell)]
        if parts[1:] and others.issuperset(parts):
            return parts
        if parts[1:] and marks != "," and others.intersection(parts):
            cause = f"{brief(cell)} may be one label or several."
            raise refuse(cell, cause, "Give each label a row of its own, or rename it.")
    return [label]
