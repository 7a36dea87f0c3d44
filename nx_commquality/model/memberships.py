"""`Memberships`: communities as they were given, before they meet a graph or each other."""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from .arrays import Floats, Ints
from .conversion import Values


class Community(set[Any]):
    """A set of nodes that remembers its label, for tables to show."""

    label: Hashable = None

    def __repr__(self) -> str:
        return repr(set(self))


class Ids(Enum):
    """What the `members` of some memberships are."""

    NODES = auto()
    POSITIONS = auto()  # flat labels
    DEFAULT_INDEX = auto()  # a Series: positions on a graph, and nodes in a comparison
    VERTICES = auto()  # indices into a graph of igraph's or networkit's


@dataclass(slots=True)
class Memberships:
    """`members[i]` is in community number `community[i]`, which is named `names[that number]`."""

    members: Values
    community: Ints  # -1 where the label is null
    names: Values
    ids: Ids = Ids.NODES
    labelled: bool = False  # each member comes once, with a label
    has_nulls: bool = False
    vertex_names: Values | None = None  # may be the nodes, in place of the vertices' indices
    shares: Floats | None = None  # fuzzy communities only
