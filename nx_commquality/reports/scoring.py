"""Choose measures and compute them from one reading of the input. Every report builds on this."""

from __future__ import annotations

import copy
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

from ..catalog import CATALOG, Measure, lookup
from ..comparison.covers import VARIANTS
from ..comparison.information import AVERAGES
from ..comparison.overlap import Overlap, index_nodes
from ..inputs.communities import Communities, read_memberships
from ..inputs.network import Network
from ..model.cover import MISSING, Cover
from ..model.errors import (
    InvalidCommunities,
    UndefinedScore,
    check_choice,
    non_negative,
    unknown_name,
)
from ..quality.tally import Tally

if TYPE_CHECKING:
    from ..inputs.network import GraphLike

Measures: TypeAlias = Iterable[str] | str | None
Nodes: TypeAlias = Iterable[Hashable] | None

ON_GRAPH = {"partition": ["modularity", "coverage"], "cover": ["eq"]}
AGAINST_TRUTH = {"partition": ["nmi", "ami", "ari"], "cover": ["onmi", "omega", "average_f1"]}


class Request:
    """What a report was asked for. It is checked before any input is read."""

    def __init__(
        self,
        measures: Measures,
        missing: str | None,
        nodes: Nodes,
        options: Mapping[str, Any],
        *,
        has_graph: bool,
        has_truth: bool,
    ) -> None:
        valid = dict.fromkeys(option for row in CATALOG.values() for option in row.options)
        for option in options:
            if option not in valid:
                common = ["measures", "missing", "nodes", *["weight"] * has_graph]
                raise TypeError(unknown_name("option", option, [*common, *valid]))
        self.options = {
            name: list(value) if isinstance(value, Iterator) else value
            for name, value in options.items()
            if value is not None
        }
        # Checked now, so that a slip does not surface after hours of runs.
        for name in self.options.keys() & {"resolution", "p", "base"}:
            non_negative(name, self.options[name])
        for name, choices in (("average_method", AVERAGES), ("variant", VARIANTS)):
            if name in self.options:
                check_choice(f"{name}=", self.options[name], choices)
        if missing is not None:
            check_choice("missing=", missing, MISSING)
        self.missing = missing
        self.nodes = None if nodes is None else index_nodes(nodes)
        self.wants_all = isinstance(measures, str) and measures == "all"
        self.named: list[Measure] = []
        if measures is not None and not self.wants_all:
            names = [measures] if isinstance(measures, str) else list(measures)
            self.named = [lookup(name) for name in names]
            self._check_named(has_graph, has_truth)
        self.is_fuzzy = any(measure.takes == "shares" for measure in self.named)

    def _check_named(self, has_graph: bool, has_truth: bool) -> None:
        if not self.named:
            raise ValueError('measures is empty. Name some, or pass "all".')
        for measure in self.named:
            if measure.on_graph and not has_graph:
                raise ValueError(f"{measure.name} needs a graph, so compare cannot give it.")
            if not measure.on_graph and not has_truth:
                raise ValueError(f"{measure.name} needs a truth to compare with.")
            if measure.takes == "shares" and len(self.named) > 1:
                raise ValueError(f"{measure.name} reads shares, not sets, so ask for it alone.")
            for option, required in measure.options.items():
                if required and option not in self.options:
                    raise ValueError(f"{measure.name} needs the option {option}=.")

    def over(self, nodes: Nodes) -> Request:
        """Return the same request, with another `nodes=`."""
        request = copy.copy(self)
        request.nodes = None if nodes is None else index_nodes(nodes)
        return request

    def require_decision(self, truth: Cover) -> None:
        """Refuse a truth that leaves nodes out, until the caller says what that means."""
        undecided = self.nodes is None and self.missing in (None, "raise")
        if undecided and truth.left_out.size:
            raise InvalidCommunities(
                f"The truth leaves out {truth.nodes.describe(truth.left_out)}. "
                + (
                    truth.type_hint()
                    or 'If they are unlabelled, pass missing="ignore". If they belong nowhere, '
                    'pass nodes= with all the nodes, or missing="singletons".'
                )
            )


class Scorer:
    """A graph and its truth, read once to score many results."""

    def __init__(
        self, G: GraphLike, truth: Communities | None, weight: Hashable, request: Request
    ) -> None:
        self.G, self.request = G, request
        self.network = Network.of(G, weight)
        self.network.require_nodes()
        self.truth = None if truth is None else self.place(truth)
        if self.truth and not (request.named and all(row.on_graph for row in request.named)):
            request.require_decision(self.truth)

    def place(self, communities: Communities) -> Cover:
        """Read communities onto the graph's nodes."""
        return Cover.on_graph(read_memberships(communities, self.G), self.network.nodes)

    def read(self, communities: Any) -> Result:
        """Read one result."""
        if self.request.is_fuzzy:
            tally = Tally.of_shares(self.network, communities, self.network.weight)
        else:
            tally = Tally(self.network, self.place(communities))
        overlap = Overlap(self.truth, tally.cover) if self.truth else None
        return Result(self.request, tally, overlap)


class Result:
    """One candidate, on a graph, against a truth, or both."""

    def __init__(self, request: Request, tally: Tally | None, overlap: Overlap | None) -> None:
        self.request, self.tally, self.overlap = request, tally, overlap

    @property
    def cover(self) -> Cover:
        """The candidate."""
        if self.tally:
            return self.tally.cover
        assert self.overlap
        return self.overlap.candidate

    def fresh(self) -> Result:
        """Return a copy with nothing cached, whose sums are freed along with it."""
        cover = copy.copy(self.cover)
        tally = self.tally and Tally(self.tally.signed_network, cover, self.tally.share)
        return Result(self.request, tally, self.overlap and Overlap(self.overlap.reference, cover))

    def measures(self) -> list[Measure]:
        """Return the measures that were named, or else those that suit this candidate."""
        if self.request.named:
            return self.request.named
        if self.request.wants_all:
            return [measure for measure in CATALOG.values() if self._applies(measure)]
        names = []
        kind = "partition" if self.cover.is_partition else "cover"
        if self.tally:
            names += ON_GRAPH[kind]
        if self.overlap:
            whole = self.cover.is_partition or (not self.tally and self._is_whole(self.cover))
            names += AGAINST_TRUTH["partition" if whole and self._are_partitions() else "cover"]
        return [CATALOG[name] for name in names]

    def score(self, measure: Measure) -> float:
        """Compute one measure."""
        disjoint = measure.takes == "partition"
        subject: object
        if measure.on_graph:
            assert self.tally
            missing = self.request.missing or ("raise" if disjoint else "ignore")
            subject = self.tally.prepared(missing, disjoint=disjoint)
        elif not self.overlap:
            raise UndefinedScore("This graph has no truth.")
        else:
            subject = self._partitions if disjoint else self._covers
        return measure.apply(subject, self.request.options)

    def _applies(self, measure: Measure) -> bool:
        if measure.takes == "shares" or any(measure.options.values()):
            return False
        if not measure.on_graph:
            return bool(self.overlap) and (measure.takes == "cover" or self._are_partitions())
        if not self.tally:
            return False
        network, cover = self.tally.signed_network, self.cover
        whole = cover.is_partition or self.request.missing in ("singletons", "ignore")
        return (
            (measure.directed or not network.directed)
            and (measure.weights != "used" or not network.has_negative)
            and (measure.takes == "cover" or (whole and not cover.overlaps))
        )

    def _is_whole(self, side: Cover) -> bool:
        """Tell whether a side holds all the nodes that the comparison ranges over."""
        assert self.overlap
        if (nodes := self.request.nodes) is not None:
            return not side.moved(nodes, nodes.locate(side.nodes.nodes)).left_out.size
        return not side.left_out.size

    def _are_partitions(self) -> bool:
        assert self.overlap
        sides = self.overlap.reference, self.overlap.candidate
        completed = self.request.missing in ("singletons", "ignore")
        return all(not side.overlaps and (completed or self._is_whole(side)) for side in sides)

    @cached_property
    def _scope(self) -> Overlap:
        """Both sides, on the nodes that `nodes=` and `missing="ignore"` leave."""
        assert self.overlap
        overlap = self.overlap
        if self.request.nodes is not None:
            overlap = overlap.over(self.request.nodes)
        if self.request.missing == "ignore":
            # Only the truth can be unlabelled. What a candidate leaves out counts against it.
            overlap.require_common_node()
            overlap = overlap.within(overlap.reference.covered)
        return overlap

    @cached_property
    def _partitions(self) -> Overlap:
        return self._scope.as_partitions(self.request.missing or "raise")

    @cached_property
    def _covers(self) -> Overlap:
        if self.request.missing in ("raise", "singletons"):
            return self._scope.completed(self.request.missing)
        if self.request.nodes is None:
            self._scope.require_common_node()
        return self._scope
