"""Read the result objects of igraph, leidenalg, networkit and cdlib. Each is trusted."""

from typing import Any

import numpy as np

from ..model.conversion import as_integers, take
from ..model.memberships import Ids, Memberships
from .groups import as_memberships
from .labels import read_labels
from .node_lists import NETWORKX_NAME, vertex_nodes

NETWORKIT_NONE = 2**64 - 1  # the label of a node in no subset


def read_igraph_clustering(result: Any, G: object) -> Memberships:
    """Read a `Clustering`, such as a `VertexClustering` or one of leidenalg's partitions."""
    return _on_vertices(_read_vertex_labels(result.membership, len(result)), result, G)


def read_igraph_cover(result: Any, G: object) -> Memberships:
    """Read a `Cover`, such as a `VertexCover`."""
    return _on_vertices(as_memberships(list(result)), result, G)


def read_networkit_partition(result: Any, _: object) -> Memberships:
    """Read a `Partition`."""
    labels = result.getVector()
    if NETWORKIT_NONE in labels:
        labels = [None if label == NETWORKIT_NONE else label for label in labels]
    listed = read_labels(range(len(labels)), labels)
    listed.ids = Ids.VERTICES
    return listed


def read_networkit_cover(result: Any, _: object) -> Memberships:
    """Read a `Cover`."""
    groups: dict[int, list[int]] = {}
    for vertex in range(result.numberOfElements()):
        for subset in result.subsetsOf(vertex):
            groups.setdefault(subset, []).append(vertex)
    names = sorted(groups)
    listed = as_memberships([groups[name] for name in names], names)
    listed.ids = Ids.VERTICES
    return listed


def read_cdlib(result: Any, _: object) -> Memberships:
    """Read a `NodeClustering`."""
    return as_memberships(list(result.communities))


def _read_vertex_labels(labels: list[int | None], count: int) -> Memberships:
    """Keep igraph's own numbers, so that row i of a table is the result's cluster i."""
    numbers = as_integers(labels)
    if has_nulls := numbers is None:
        numbers = np.array([-1 if label is None else label for label in labels], np.int64)
    assert numbers is not None
    return Memberships(range(len(labels)), numbers, range(count), has_nulls=has_nulls)


def _on_vertices(listed: Memberships, result: Any, G: object) -> Memberships:
    """Name the vertices now, if the result's own graph settles which nodes they are."""
    g = getattr(result, "graph", None)
    attributes = () if g is None else g.vertex_attributes()
    if NETWORKX_NAME in attributes or (g is G and g is not None):
        vertices = as_integers(listed.members)
        assert vertices is not None
        listed.members = take(vertex_nodes(g).nodes, vertices)
        return listed
    listed.ids = Ids.VERTICES
    if g is not None and "name" in attributes:
        listed.vertex_names = g.vs["name"]
    return listed
