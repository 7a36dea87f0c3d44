"""Run a detector and score it in one job, so that a worker sends back little more than numbers."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ..inputs.communities import Communities
from ..inputs.graphs import GraphLike
from ..model.cover import Cover, Names
from ..model.errors import UndefinedScore
from ..model.nodes import NodeIndex
from ..reports.request import Request
from ..reports.scoring import Scorer
from ..reports.tables import cause_of, score_columns
from .copies import offered_weight, own_copy, runnable
from .runs import Detector, detect_once
from .workers import OK, Absent

DEFAULTS = "modularity", "coverage", "eq", "nmi", "ami", "ari", "onmi", "omega", "average_f1"


class Scored(NamedTuple):
    """A finished run. It answers the tables as a `Result` does, from values that are ready."""

    cover: Cover  # on the positions of the nodes
    seconds: float
    own_measures: list[Any]
    values: dict[Hashable, float | Exception]

    def measure_names(self) -> list[str]:
        """Name the measures that this run would get in a table of its own."""
        return self.own_measures

    def scores(self, also: Iterable[str] = ()) -> Iterator[tuple[Hashable, float | Exception]]:
        """Yield the values of those measures, and of the others that the table has."""
        wanted = {*self.own_measures, *also}
        return ((name, value) for name, value in self.values.items() if name in wanted)


class Trial:
    """A graph and its truth, on which detectors are run and scored."""

    def __init__(
        self, G: GraphLike, truth: Communities | None, weight: Hashable, request: Request
    ) -> None:
        self.G, self.weight, self.request = runnable(G), weight, request
        self.scorer = Scorer(self.G, truth, weight, request)

    def run(self, detect: Detector, seed: int, resolution: float | None = None) -> Scored:
        """Run a detector on a copy of the graph, and score what it finds on the graph itself."""
        offers = {"weight": offered_weight(self.G, self.weight)}
        if resolution is not None:
            offers["resolution"] = resolution
        H, request = own_copy(self.G, self.weight), self.request
        found, seconds = detect_once(detect, H, seed, offers, fuzzy=request.is_fuzzy)
        result = self.scorer.read(found)
        own = list(request.named or result.measure_names())
        values = {name: _portable(value) for name, value in result.scores(self._possible())}
        return Scored(by_position(result.cover), seconds, own, values)

    def _possible(self) -> Iterable[str]:
        """Name the measures that other runs may bring into the table."""
        if not self.request.wants_all:
            return DEFAULTS
        return [row.name for row in self.request.catalog.values() if row.is_in_all]


def by_position(cover: Cover) -> Cover:
    """Return the cover without the user's nodes and labels, which are slow to send."""
    member = None if cover.is_partition else cover.member
    nodes, names = NodeIndex(range(cover.nodes.size)), Names(range(cover.count))
    plain = Cover(nodes, member, cover.community, names)
    plain.shares = cover.shares
    return plain


def run_columns(runs: Sequence[Scored | Absent], request: Request) -> Mapping[Any, list[Any]]:
    """Return the columns of `score_table` for some runs, and their ``status``."""
    results: list[Any] = [run.note if isinstance(run, Absent) else run for run in runs]
    columns = score_columns(results, request)
    status = [run.status if isinstance(run, Absent) else OK for run in runs]
    notes = columns.pop("note")
    return {**columns, "status": status, "note": notes}


def _portable(value: float | Exception) -> float | Exception:
    """Keep only the words of an error: its traceback holds the graph, and it may not pickle."""
    if isinstance(value, Exception):
        return UndefinedScore(cause_of(value))
    return value
