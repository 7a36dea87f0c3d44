"""Which nodes a measure ranges over: the only owner of the options `missing=` and `nodes=`.

=====================  =============================================================
``missing="ignore"``   ranges over
=====================  =============================================================
on a graph             all its nodes; those that are left out get no term
between two equals     the nodes that both hold
against a truth        every node of the truth; to a measure for partitions, those
                       that the result leaves out are singletons
=====================  =============================================================
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from ..inputs.node_lists import read_nodes
from ..inputs.placement import as_cover, foreign_nodes, lacking, nodes_on_graph, on_graph
from ..model.arrays import Mask
from ..model.conversion import take
from ..model.cover import Cover
from ..model.errors import (
    InvalidCommunities,
    Option,
    Remedy,
    UndefinedScore,
    brief,
    check_choice,
    measure_option,
    naming,
)
from ..model.graph import IndexedGraph
from ..model.memberships import Memberships
from ..model.nodes import NodeIndex, id_hint

Missing: TypeAlias = Literal["raise", "singletons", "ignore"]
Nodes: TypeAlias = Iterable[Hashable] | None
Sides: TypeAlias = tuple[Cover, Cover]

MISSING = ("raise", "singletons", "ignore")
IGNORE, SINGLETONS = Option("missing", "ignore"), Option("missing", "singletons")
ALL_NODES = Option("nodes", code="nodes=G")
FOR_COVERS = measure_option("onmi"), " or ", measure_option("omega")


class Scope(NamedTuple):
    """The two options. Without `missing`, only a measure for partitions refuses left-out nodes.

    In the methods, `disjoint` says that the measure is one for partitions.
    """

    missing: str | None = None
    nodes: NodeIndex | None = None

    @classmethod
    def read(cls, missing: str | None = None, nodes: Nodes = None) -> Scope:
        """Check the options."""
        if missing is not None:
            check_choice("missing=", missing, MISSING)
        if nodes is None:
            return cls(missing)
        index = NodeIndex.spanning([read_nodes(nodes, "nodes=")])[0]
        index.refuse_nulls()
        return cls(missing, index)

    @property
    def tolerates_gaps(self) -> bool:
        """Whether a measure for partitions has a value though nodes are left out."""
        return self.missing in ("singletons", "ignore")

    def holds_all(self, cover: Cover) -> bool:
        """Tell whether a cover holds every node that a comparison ranges over."""
        if self.nodes is not None:
            cover = cover.moved(self.nodes, self.nodes.locate(cover.nodes.nodes))
        return not cover.left_out.size

    def on_graph(self, cover: Cover, *, disjoint: bool) -> Cover:
        """Prepare communities for a score on their graph."""
        if cover.is_partition:
            return cover
        if disjoint:
            cover.require_disjoint(measure_option("eq"))
        return self.completed(cover, "The communities leave", disjoint=disjoint)

    def completed(self, cover: Cover, subject: str, *, disjoint: bool, hint: str = "") -> Cover:
        """Add singletons for the nodes that are left out, leave them so, or refuse them."""
        missing = self.missing or ("raise" if disjoint else "ignore")
        if missing == "ignore" or not cover.left_out.size:
            return cover
        if missing == "singletons":
            return cover.with_singletons
        remedy: Remedy = "Pass ", SINGLETONS, " to give each a community of its own, or ", IGNORE
        raise InvalidCommunities(
            f"{subject} out {cover.nodes.describe(cover.left_out)}.",
            *([hint] if hint else [*remedy, " if they have no known one."]),
        )

    def between_equals(self, X: Cover, Y: Cover, *, disjoint: bool) -> Sides:
        """Prepare two sides of which neither is the truth."""
        if self.nodes is not None:
            X, Y = _over(X, Y, self.nodes)
        if X.is_partition and Y.is_partition:
            return X, Y
        if disjoint:
            _require_disjoint(X, Y)
        if self.nodes is None or self.missing == "ignore":
            require_common_node(X, Y)
        if self.missing == "ignore":
            X, Y = _within([X, Y], X.covered & Y.covered)
        elif self.nodes is None:
            union = X.covered | Y.covered
            if disjoint or self.missing:
                union[X.unlabelled] = union[Y.unlabelled] = True
            X, Y = _within([X, Y], union)
        return self._both_completed(X, Y, disjoint)

    def against_truth(self, truth: Cover, result: Cover, *, disjoint: bool) -> Sides:
        """Prepare a truth and a result. What the result leaves out counts against it."""
        if self.nodes is not None:
            truth, result = _over(truth, result, self.nodes)
        if self.missing == "ignore":
            truth, result = _within([truth, result], truth.covered)
        if disjoint:
            _require_disjoint(truth, result)
            if self.missing == "ignore" and not result.is_partition:
                result = result.with_singletons
        return self._both_completed(truth, result, disjoint)

    def among_runs(self, runs: Mapping[Hashable, Cover]) -> list[Cover]:
        """Prepare runs that must all be partitions of the same nodes."""
        covers = list(runs.values())
        if self.missing == "ignore":
            covers = _within(covers, np.logical_and.reduce([run.covered for run in covers]))
        prepared = []
        for name, run in zip(runs, covers, strict=True):
            with naming(f"Run {brief(name)}"):
                run.require_disjoint("cq.similarity_matrix to find the most typical run")
                prepared.append(self.completed(run, "It leaves", disjoint=True))
        return prepared

    def place_runs(
        self, runs: Mapping[Hashable, Memberships], graph: IndexedGraph, *, disjoint: bool
    ) -> list[Cover]:
        """Place on a graph the runs that a result is held against."""
        covers = []
        for name, listed in runs.items():
            with naming(f"Run {brief(name)}"):
                run = on_graph(listed, graph)
                covers.append(
                    self.completed(run, "It leaves", disjoint=disjoint and not run.overlaps)
                )
        return covers

    def place_truth(self, truth: Memberships, graph: IndexedGraph) -> Cover:
        """Place a truth on a graph. It is cut down to the graph only if the options say so."""
        if (members := nodes_on_graph(truth, graph)) is None:
            return as_cover(truth, graph.nodes, None)
        positions = graph.nodes.locate(members)
        if (is_known := positions >= 0).all():
            return as_cover(truth, graph.nodes, positions)
        foreign = foreign_nodes(members, positions)
        is_cut = self.nodes is not None and self.nodes.locate(foreign).max() < 0
        if is_known.any() and (self.missing == "ignore" or is_cut):
            known = replace(truth, community=truth.community[is_known])
            return as_cover(known, graph.nodes, positions[is_known])
        remedy: Remedy = "To compare on the graph's nodes, pass ", IGNORE, " or ", ALL_NODES, "."
        if not is_known.any():
            remedy = ("Check that the truth is of this graph.",)
        hint = id_hint(members, graph.nodes.nodes)
        raise InvalidCommunities(lacking(foreign, "the truth"), *([hint] if hint else remedy))

    def require_decision(self, truth: Cover) -> None:
        """Refuse a truth that leaves nodes out, until the caller says what that means."""
        if self.nodes is None and not self.tolerates_gaps and truth.left_out.size:
            raise InvalidCommunities(
                f"The truth leaves out {truth.nodes.describe(truth.left_out)}.",
                *("If they are unlabelled, pass ", IGNORE, ". If they belong nowhere, pass "),
                *(Option("nodes", code="nodes= with all the nodes"), ", or ", SINGLETONS, "."),
            )

    def check_without_graph(
        self, truth: Cover, result: Cover, *, partial_truth: bool = False
    ) -> None:
        """Check a truth and a result whose ids no graph vouches for."""
        if self.nodes is None:
            require_common_node(truth, result)
            if not (self.tolerates_gaps or partial_truth) and (hint := _hint(truth, result)):
                self.completed(truth, "The truth leaves", disjoint=True, hint=hint)

    def _both_completed(self, X: Cover, Y: Cover, disjoint: bool) -> Sides:
        refuses = self.missing == "raise" or (disjoint and self.missing is None)
        hint = _hint(X, Y) if refuses else ""
        return (
            self.completed(X, "The reference leaves", disjoint=disjoint, hint=hint),
            self.completed(Y, "The candidate leaves", disjoint=disjoint, hint=hint),
        )


def require_common_node(X: Cover, Y: Cover) -> None:
    """Refuse two sides that share no node. A side that found nothing is no mistake."""
    if not (X.is_empty or Y.is_empty or (X.covered & Y.covered).any()):
        raise InvalidCommunities(
            "The reference and the candidate have no node in common.",
            _hint(X, Y) or "Check that both are of the same graph.",
        )


def _hint(X: Cover, Y: Cover) -> str:
    """Explain why each side holds nodes that the other lacks, if their ids show why."""
    if not (X.left_out.size and Y.left_out.size):
        return ""
    return id_hint(*(side.nodes.at(np.flatnonzero(side.covered)) for side in (Y, X)))


def _require_disjoint(*sides: Cover) -> None:
    for side in sides:
        side.require_disjoint(*FOR_COVERS)


def _within(covers: Sequence[Cover], keep: Mask) -> list[Cover]:
    """Cut covers down to the nodes that the mask marks."""
    if keep.all():
        return list(covers)
    if not keep.any():
        raise UndefinedScore("No node is left to compare on.")
    nodes = NodeIndex(take(covers[0].nodes.nodes, np.flatnonzero(keep)))
    positions = np.where(keep, keep.cumsum() - 1, -1)
    return [cover.moved(nodes, positions) for cover in covers]


def _over(X: Cover, Y: Cover, nodes: NodeIndex) -> Sides:
    """Range over exactly these nodes, which may add some or cut both sides down."""
    positions = nodes.locate(X.nodes.nodes)
    moved = X.moved(nodes, positions), Y.moved(nodes, positions)
    for role, before, after in zip(("reference", "candidate"), (X, Y), moved, strict=True):
        if after.is_empty and not before.is_empty:
            raise InvalidCommunities(
                f"The {role} holds none of the nodes to compare on.",
                id_hint(before.nodes.at(before.member), nodes.nodes)
                or "Check which nodes are compared.",
            )
    if X.is_empty and Y.is_empty:
        raise UndefinedScore("Neither side holds a community, so there is nothing to compare.")
    return moved
