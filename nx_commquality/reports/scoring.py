"""Compute many measures from one reading of the input. Every report builds on this."""

from __future__ import annotations

import copy
from collections.abc import Hashable, Iterable, Iterator, Mapping
from decimal import Decimal
from numbers import Real
from typing import Any, NamedTuple, NoReturn

import numpy as np

from ..catalog import BuiltIn, declared_options
from ..comparison.overlap import Overlap, read_sides
from ..inputs.communities import Communities, read_memberships
from ..inputs.graphs import GraphLike, read_graph, weight_in_use
from ..inputs.placement import on_graph
from ..inputs.shares import read_shares
from ..model.cover import Cover
from ..model.errors import InputError, UndefinedScore, brief
from ..model.memberships import Memberships
from ..quality.tally import Tally
from .request import Choice, Request

Shared = dict[Hashable, Any]  # the tallies and overlaps that the measures of one result share


class Sets(list[set[Any]]):
    """What a user's function gets. A function of label arrays would take each set for a label."""

    def __array__(self, *_: object, **__: object) -> NoReturn:
        raise TypeError(
            "A Measure's function gets lists of sets, and this one wants arrays of labels. For "
            "scikit-learn's scores, use ours, such as cq.ari."
        )


class GraphJudge:
    """Scores results on a graph, which it reads once for each weight that is asked for."""

    def __init__(self, G: GraphLike, weight: Hashable, request: Request) -> None:
        self.G, self.weight, self.request = G, weight_in_use(G, weight), request
        self.graph = read_graph(G, weight)
        others = {c.options.get("weight", self.weight) for c in request.named.values()}
        self._graphs = {w: self.graph if w == self.weight else read_graph(G, w) for w in others}

    def defaults(self, cover: Cover) -> list[str]:
        """Name the measures that a result gets if none is asked for."""
        return ["modularity", "coverage"] if cover.is_partition else ["eq"]

    def suits(self, row: BuiltIn, cover: Cover) -> bool:
        """Tell whether a measure accepts this graph and this result."""
        whole = cover.is_partition or (self.request.scope.tolerates_gaps and not cover.overlaps)
        return row.domain.admits(self.graph) and (whole or row.takes == "cover")

    def score(self, choice: Choice, cover: Cover, shared: Shared) -> Any:
        """Compute one measure."""
        measure, options, scope = choice
        cover = scope.on_graph(cover, disjoint=choice.takes == "partition")
        if not isinstance(measure, BuiltIn):
            function = measure.function
            if "weight" in declared_options(function).keys() - getattr(function, "keywords", ()):
                options = {**options, "weight": self.weight}
            return function(self.G, self.as_sets(cover), **options)
        graph = self._graphs.get(options.get("weight", self.weight), self.graph)
        return measure.apply(shared.setdefault((graph, cover), Tally(graph, cover)), options)

    def as_sets(self, cover: Cover) -> list[set[Any]]:
        """Write a result as a user's function takes it."""
        return _filled_sets(cover)


class TruthJudge(NamedTuple):
    """Scores results against a truth on the same nodes."""

    truth: Cover
    request: Request
    has_graph: bool

    def defaults(self, cover: Cover) -> list[str]:
        """Name the measures that a result gets if none is asked for."""
        whole = cover.is_partition or (not self.has_graph and self.request.scope.holds_all(cover))
        if whole and self._are_partitions(cover):
            return ["nmi", "ami", "ari"]
        return ["onmi", "omega", "average_f1"]

    def suits(self, row: BuiltIn, cover: Cover) -> bool:
        """Tell whether a measure accepts this truth and this result."""
        return row.takes == "cover" or self._are_partitions(cover)

    def score(self, choice: Choice, cover: Cover, shared: Shared) -> Any:
        """Compute one measure."""
        disjoint = choice.takes == "partition"
        if (key := (choice.scope, disjoint)) not in shared:
            sides = choice.scope.against_truth(self.truth, cover, disjoint=disjoint)
            shared[key] = shared.setdefault(sides, Overlap(*sides))
        return compared(choice, shared[key])

    def _are_partitions(self, cover: Cover) -> bool:
        scope = self.request.scope
        return all(
            not side.overlaps and (scope.tolerates_gaps or scope.holds_all(side))
            for side in (self.truth, cover)
        )


class Result(NamedTuple):
    """One result, with its judges: the graph, the truth or both."""

    request: Request
    cover: Cover
    judges: Mapping[str, GraphJudge | TruthJudge]

    def measure_names(self) -> list[str]:
        """Name the measures that suit this result, for a request that named none."""
        if not self.request.wants_all:
            return [name for judge in self.judges.values() for name in judge.defaults(self.cover)]
        return [
            name
            for name, row in self.request.catalog.items()
            if row.is_in_all
            and row.against in self.judges
            and self.judges[row.against].suits(row, self.cover)
        ]

    def scores(self, also: Iterable[str] = ()) -> Iterator[tuple[Hashable, float | Exception]]:
        """Yield each measure's name with its value, or with the error that stands in its place.

        Where the request named no measures, `also` adds some to those that suit this result.
        """
        choices = self.request.named or self.request.by_name([*self.measure_names(), *also])
        # What the sums cache on this copy is freed with it, and does not pile up over results.
        cover, shared = copy.copy(self.cover), Shared()
        for name, choice in choices.items():
            try:
                if choice.measure.against not in self.judges:
                    raise UndefinedScore("This graph has no truth.")
                judge = self.judges[choice.measure.against]
                yield name, as_number(name, judge.score(choice, cover, shared))
            except Exception as error:
                if isinstance(choice.measure, BuiltIn) and not isinstance(error, InputError):
                    raise
                yield name, error


class Scorer:
    """A graph and its truth, read once to score many results."""

    def __init__(
        self, G: GraphLike, truth: Communities | None, weight: Hashable, request: Request
    ) -> None:
        self.G, self.request = G, request
        judge = GraphJudge(G, weight, request)
        self.graph = judge.graph
        self.judges: dict[str, GraphJudge | TruthJudge] = {"graph": judge}
        if truth is not None:
            listed = read_memberships(truth, G)
            # Every scope must allow the truth; those that do give the same cover.
            for scope in request.truth_scopes or [request.scope]:
                placed = scope.place_truth(listed, self.graph)
            for scope in request.truth_scopes:
                scope.require_decision(placed)
            self.judges["truth"] = TruthJudge(placed, request, has_graph=True)

    def read(self, communities: Any) -> Result:
        """Read one result."""
        listed = read_result(communities, self.G, fuzzy=self.request.is_fuzzy)
        return Result(self.request, on_graph(listed, self.graph), self.judges)


def read_result(communities: Any, G: GraphLike, *, fuzzy: bool) -> Memberships:
    """Read a result as shares or as sets, whichever the measures take."""
    return read_shares(communities) if fuzzy else read_memberships(communities, G)


def read_comparison(reference: Communities, candidate: Communities, request: Request) -> Result:
    """Read a truth and a result that come with no graph."""
    truth, cover = read_sides(reference, candidate)
    for scope in request.truth_scopes:
        scope.check_without_graph(truth, cover)
        scope.require_decision(truth)
    return Result(request, cover, {"truth": TruthJudge(truth, request, has_graph=False)})


def compared(choice: Choice, overlap: Overlap) -> Any:
    """Compute a comparison of two sides that are already in scope."""
    if isinstance(choice.measure, BuiltIn):
        return choice.measure.apply(overlap, choice.options)
    sides = map(_filled_sets, (overlap.reference, overlap.candidate))
    return choice.measure.function(*sides, **choice.options)


def as_number(name: Hashable, value: object) -> float:
    """Return a measure's value as a float."""
    if isinstance(value, (float, Real, Decimal, np.bool_)):
        return float(value)
    raise TypeError(f"The measure {name} returned {brief(value)}, which is not a number.")


def _filled_sets(cover: Cover) -> list[set[Any]]:
    return Sets(filter(None, cover.in_given_order().as_sets()))
