"""The headline jobs, each against its fastest peer and with its target."""

import os
from functools import partial
from pathlib import Path

import networkx as nx

import nx_commquality as cq

from . import inputs, peers
from .races import Race, allowance

louvain = nx.community.louvain_communities


def million_edges():
    n = 10**5
    labels, tail, head = inputs.planted(n, 10**6, 100)
    G, P = inputs.graph(range(n), tail, head), inputs.sets(labels)
    C, room = inputs.with_overlap(P), allowance(tail.size, 2 * n)
    q, eq = peers.networkx_q(G, P), peers.networkx_q(G, C, "overlapping_modularity")
    yield Race("Q, 10^6 weighted edges", partial(cq.modularity, G, P), q, 3.5, room)
    plain = partial(cq.modularity, G, P, weight=None)
    yield Race("Q, `weight=None`", plain, peers.networkx_q(G, P, weight=None), 3.5, room)
    backend = partial(nx.community.modularity, G, P, backend="commquality")
    yield Race("Q, through the backend", backend, q, 3.5, room)
    yield Race("EQ, a fifth of the nodes shared", partial(cq.eq, G, C), eq, 3.5, room)
    network = cq.Network(G)
    yield Race("Q of sets, on a `Network`", partial(cq.modularity, network, P), q, 100, room)
    yield Race("EQ, on a `Network`", partial(cq.eq, network, C), eq, 30, room)
    for kind, snapshot in (("weighted", network), ("unweighted", cq.Network(G, None))):
        peer = peers.igraph_q(G, labels, snapshot is network)
        ours = partial(cq.modularity, snapshot, labels)
        yield Race(f"Q of labels, on a `Network`, {kind}", ours, peer, 2, room)


def score_table():
    n = 10**5
    labels, tail, head = inputs.planted(n, 10**6, 100)
    G = inputs.graph(range(n), tail, head)
    runs = {seed: inputs.sets(inputs.noisy(labels, 0.1, seed)) for seed in range(100)}
    loop = {"NetworkX": lambda: [nx.community.modularity(G, found) for found in runs.values()]}
    yield Race(
        "`score_table` of 100 partitions",
        lambda: cq.score_table(G, runs)["modularity"],
        loop,
        30,
        allowance(tail.size, 101 * n),
    )


def string_nodes():
    names = [f"node {v}" for v in range(10**5)]
    labels, tail, head = inputs.planted(len(names), 10**6, 100)
    G, P = inputs.graph(names, tail, head), inputs.sets(labels, names)
    room = allowance(tail.size, 2 * len(names))
    for work, weight in (
        ("Q, 10^6 weighted edges, string nodes", "weight"),
        ("Q, `weight=None`, string nodes", None),
    ):
        yield Race(
            work,
            partial(cq.modularity, G, P, weight=weight),
            peers.networkx_q(G, P, weight=weight),
            2,
            room,
        )


def karate():
    G = nx.karate_club_graph()
    P = louvain(G, seed=0)
    C = inputs.with_overlap(P)
    yield Race("Q, karate", partial(cq.modularity, G, P), peers.networkx_q(G, P), 2)
    yield Race(
        "EQ, karate", partial(cq.eq, G, C), peers.networkx_q(G, C, "overlapping_modularity"), 2
    )


def partitions():
    for name, power, k, target in [
        *((name, 6, k, 2) for name in ("ari", "nmi") for k in (10, 100, 1000, 5000, 10**5)),
        *(("classification_error", 6, k, 2) for k in (10, 100, 2000)),
        ("ami", 5, 1000, 500),
        ("ami", 6, 100, 100),
    ]:
        a, b = inputs.label_pair(10**power, k)
        work, ours = (
            f"`{name}`, 10^{power} labels, {k:,} communities",
            partial(getattr(cq, name), a, b),
        )
        yield Race(
            work, ours, peers.label_comparisons(name, a, b), target, allowance(0, 3 * a.size)
        )
    a, b = inputs.label_pair(10**6, 50_000)
    work, room = "`classification_error`, 10^6 labels, 50,000 communities", allowance(0, 3 * a.size)
    yield Race(
        work,
        partial(cq.classification_error, a, b),
        {"our `ari`": partial(cq.ari, a, b)},
        1 / 3,
        room,
        False,
    )
    X, Y = map(inputs.sets, inputs.label_pair(10**6, 1000))
    yield Race(
        "`ari`, two lists of sets, 10^6 nodes",
        partial(cq.ari, X, Y),
        peers.igraph_ari_of_sets(X, Y, 10**6),
        1,
        room,
    )


def covers():
    X, Y = inputs.cover_pair(10**5, 2000)
    for prebuilt in (False, True):
        for name, peer in peers.networkit_covers(X, Y, 10**5, prebuilt).items():
            work, target = f"`{name}`, 10^5 nodes, 2,000 communities", 2
            yield Race(work, partial(getattr(cq, name), X, Y), peer, target, allowance(0, 340_000))
    X, Y = inputs.cover_pair(2000, 40)
    yield Race(
        "`omega`, 2,000 nodes",
        partial(cq.omega, X, Y),
        peers.cdlib_omega(X, Y),
        1000,
        allowance(0, 6800),
    )
    if folder := os.environ.get("COMMQUALITY_DATA"):
        X = cq.read_communities(Path(folder, "snap-cmty", "com-youtube.top5000.cmty.txt"))
        Y = inputs.perturbed(X)
        room = allowance(0, 2 * sum(map(len, X)) + len(set().union(*X)))
        yield Race(
            "`omega`, YouTube against a perturbed copy", partial(cq.omega, X, Y), {}, 0, room
        )


def tables():
    labels, tail, head = inputs.planted(10**4, 10**5, 100)
    G, P = inputs.graph(range(10**4), tail, head, weighted=False), inputs.sets(labels)
    yield Race(
        "`community_table`, 10^5 edges",
        lambda: cq.community_table(G, P)[list(peers.CDLIB_COLUMNS)].T,
        peers.cdlib_table(G, P),
        10,
        allowance(tail.size, 2 * 10**4),
    )


GROUPS = [
    karate,
    million_edges,
    string_nodes,
    partitions,
    covers,
    tables,
    score_table,
]
