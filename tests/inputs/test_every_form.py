"""One random cover, in every form and on every kind of graph, has one score or else an error."""

from functools import partial

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import nx_commquality as cq

from .. import reference
from ..samples import CLASSES, NAMINGS, close

ig, cdlib, nk, pl, pa = map(
    pytest.importorskip, ["igraph", "cdlib", "networkit", "polars", "pyarrow"]
)

SHAPES = ["partition", "partial", "overlapping"]


class Problem:
    """A weighted graph with its nodes shuffled, and a cover of it."""

    def __init__(self, seed, shape):
        rng = np.random.default_rng(seed)
        n, k = int(rng.integers(9, 16)), int(rng.integers(3, 5))
        order = np.roll(rng.permutation(n), seed) if seed % 6 else np.arange(n)
        self.nodes = list(map(NAMINGS[seed % len(NAMINGS)], order.tolist()))
        self.G = CLASSES[seed % 4]()
        self.G.add_nodes_from(self.nodes)
        for u, v in rng.integers(n, size=(3 * n, 2)).tolist():
            self.G.add_edge(self.nodes[u], self.nodes[v], weight=int(rng.integers(1, 9)) / 4)
        self.matrix = np.eye(k, dtype=int)[rng.permutation(n) % k]
        if shape != "partition":
            self.matrix[rng.integers(n)] = 0
        if shape == "overlapping":
            self.matrix[rng.choice(np.flatnonzero(self.matrix[:, 0]))] = 1
        self.lists = [np.flatnonzero(row).tolist() for row in self.matrix]
        self.indices = [np.flatnonzero(column).tolist() for column in self.matrix.T]
        self.cover = [{self.nodes[v] for v in c} for c in self.indices]
        self.labels = [held[0] if held else None for held in self.lists]
        self.overlaps, self.in_order = shape == "overlapping", self.nodes == list(range(n))
        self.truth = [set(self.nodes[::2]), set(self.nodes[1::2])]
        self.index = pd.Index(self.nodes, tupleize_cols=False)
        self.g = ig.Graph.from_networkx(self.G)

    def graphs(self):
        """Yield each kind of graph, with whether it has positions of its own."""
        G, directed = self.G, self.G.is_directed()
        sources, targets, weights = zip(*G.edges(data="weight"), strict=True)
        A = nx.to_scipy_sparse_array(G)
        named = self.g.copy()
        named.vs["name"] = named.vs["_nx_name"]
        del named.vs["_nx_name"]
        yield from ((H, False) for H in (G, nx.restricted_view(G, [], []), cq.Network(G)))
        yield from ((H, True) for H in (self.g, named, cq.Network(self.g)))
        yield cq.Network.from_scipy(A, directed, self.nodes), True
        for column in (list, pd.Series):
            columns = map(column, (sources, targets, weights))
            yield cq.Network.from_edges(*columns, directed=directed, nodes=self.index), True
        if self.in_order and not directed:
            yield from ((H, True) for H in (A, sparse.coo_matrix(A), sparse.dok_array(A)))

    def named_forms(self):
        nodes, cover = self.nodes, self.cover
        yield from (cover, set(map(frozenset, cover)), [[*c] for c in cover], iter(cover))
        yield dict(enumerate(cover)).values()
        yield cdlib.NodeClustering(list(map(list, cover)), self.G)
        yield ig.VertexCover(self.g, self.indices)
        yield cq.from_memberships(dict(zip(nodes, self.lists, strict=True)))
        yield cq.from_memberships(pd.DataFrame(self.matrix, self.index))
        yield cq.from_memberships(pd.Series(self.lists, self.index).explode())
        for rows in (
            self.lists,
            self.matrix,
            self.matrix > 0,
            sparse.csr_array(self.matrix),
            pl.DataFrame(self.matrix),
            pl.Series(self.lists),
        ):
            yield cq.from_memberships(rows, nodes=self.G)
        if not self.overlaps:
            yield dict(zip(nodes, self.labels, strict=True))
            yield ig.VertexClustering(self.g, self.labels)
            for dtype in (float, "Int64", "category", object, "int64[pyarrow]"):
                yield pd.Series(self.labels, self.index, dtype)[::-1]

    def flat_forms(self):
        if not self.overlaps:
            labels, words = self.labels, [c if c is None else f"c{c}" for c in self.labels]
            yield from (labels, words, np.array(labels, float), pd.Categorical(words))
            yield np.ma.masked_invalid(np.array(labels, float))
            yield list(np.ma.masked_invalid(np.array(labels, float)))
            yield from (pl.Series(labels), pl.Series(words, dtype=pl.Categorical), pd.array(words))
            yield from (
                pa.array(labels),
                pa.chunked_array([words]),
                pa.array(words).dictionary_encode(),
            )

    def indexed_forms(self):
        n = len(self.nodes)
        yield from (ig.VertexCover(ig.Graph(n), self.indices), ig.Cover(self.indices))
        cover, partition = nk.Cover(n), nk.Partition(n)
        cover.setUpperBound(n), partition.setUpperBound(n)
        for number, community in enumerate(self.indices):
            for v in community:
                cover.addToSubset(number, v)
                partition[v] = number
        yield cover
        if not self.overlaps:
            yield from (partition, ig.VertexClustering(ig.Graph(n), self.labels))

    def wrong_forms(self):
        nodes, labels = self.nodes, [held[0] if held else 0 for held in self.lists]
        by_node, used = dict(zip(nodes, labels, strict=True)), (c for c in self.cover)
        list(used)
        yield from ([labels], np.array([labels]), np.array(labels)[:, None], used)
        yield from (self.matrix, self.matrix.T, self.matrix.tolist(), self.matrix / 1)
        yield from (
            sparse.csr_array(self.matrix),
            pd.DataFrame(self.matrix),
            pl.DataFrame(self.matrix),
        )
        yield from (
            by_node.items(),
            by_node.values(),
            list(by_node.items()),
            zip(nodes, labels, strict=True),
        )
        yield [[v, c] for v, held in zip(nodes, self.lists, strict=True) for c in held]
        yield from (self.lists, list(map(set, self.lists)), [self.cover[c] for c in labels])
        yield from (dict(zip(nodes, self.lists, strict=True)), dict(enumerate(self.cover)))
        yield from ({v: (1, c) for v, c in by_node.items()}, [(1, c, 1) for c in labels])
        yield from (self.G, self.g, [self.cover], self.g.as_undirected().community_walktrap())


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("seed", range(12))
def test_every_accepted_form_has_one_score(seed, shape):
    p = Problem(seed, shape)
    eq, omega = close(reference.eq(p.G, p.cover)), close(reference.omega(p.truth, p.cover))
    for G, has_positions in p.graphs():

        def forms(flat=has_positions or p.in_order):
            yield from p.named_forms()
            yield from p.flat_forms() if flat else ()
            yield from p.indexed_forms() if p.in_order else ()

        assert all(cq.eq(G, form) == eq for form in forms())
        table = cq.score_table(G, dict(enumerate(forms())), p.truth, measures=["eq", "omega"])
        assert all(row.eq == eq and row.omega == omega for row in table.itertuples())
    assert all(cq.omega(p.truth, form) == omega for form in p.named_forms())
    assert all(
        cq.compare(p.truth, form, measures="omega")["omega"] == omega for form in p.named_forms()
    )
    if shape == "partition":
        assert nx.community.modularity(p.G, p.cover, backend="commquality") == eq
    elif not p.G.is_directed() and hasattr(nx.community, "overlapping_modularity"):
        whole = p.cover + [{v} for v in set(p.G).difference(*p.cover)]
        score = nx.community.overlapping_modularity(p.G, whole, backend="commquality")
        assert score == close(reference.eq(p.G, whole)) == cq.eq(p.G, p.cover, missing="singletons")


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("seed", range(12))
def test_every_wrong_form_is_refused(seed, shape):
    p = Problem(seed, shape)

    def unplaced():
        yield from p.wrong_forms()
        if not p.in_order:
            yield from (*p.flat_forms(), *p.indexed_forms())

    for call, forms in [
        (partial(cq.eq, p.G), unplaced),
        (partial(cq.evaluate, p.G), unplaced),
        (partial(cq.eq, p.g), p.wrong_forms),
        (partial(cq.onmi, p.truth), p.wrong_forms),
        (partial(cq.compare, p.truth), p.flat_forms),
    ]:
        for form in forms():
            with pytest.raises(cq.InvalidCommunities):
                call(form)
