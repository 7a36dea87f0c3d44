"""The headline jobs, each against its fastest peer and with its target."""

import os
import tempfile
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import networkx as nx
import numpy as np

import nx_commquality as cq
from nx_commquality.experiments.rewiring import Rewiring

from . import inputs, peers
from .timing import best_times, check_equal, duration, header, megabytes, peak_bytes, row, times

louvain = nx.community.louvain_communities


class Race(NamedTuple):
    work: str
    ours: Any
    peers: dict
    target: float
    allowance: int = 0  # bytes: 100 an edge, and 200 a node, a membership or an intersection
    comparable: bool = True


def allowance(edges=0, others=0):
    return 100 * edges + 200 * others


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
            work, target = f"`{name}`, 10^5 nodes, 2,000 communities", 2.5 if name == "onmi" else 2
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


def long_runs():
    football_like = nx.planted_partition_graph(12, 10, 0.7, 0.04, seed=0)
    _, tail, head = inputs.planted(2000, 10**4, 20)
    larger = inputs.graph(range(2000), tail, head)
    for name, G, count in (
        ("karate", nx.karate_club_graph(), 99),
        ("600 edges", football_like, 99),
        ("10^4 edges", larger, 9),
    ):
        samples = [G, *map(Rewiring(G).sample, range(count))]
        alone = {
            "its Louvain runs alone": lambda samples=samples: [louvain(H, seed=0) for H in samples]
        }
        yield Race(
            f"`modularity_test`, {name}",
            partial(cq.modularity_test, G, n_resamples=count, seed=0),
            alone,
            0.5,
            comparable=False,
        )
    _, tail, head = inputs.planted(12_000, 60_000, 600)
    graphs = {"G": inputs.graph(range(12_000), tail, head)}

    def on(workers):
        return cq.benchmark(graphs, {"louvain": louvain}, runs=8, seed=0, n_jobs=workers)[
            "modularity"
        ]

    yield Race("`benchmark` on two workers", partial(on, 2), {"one worker": partial(on, 1)}, 1.6)


def files():
    def bare(path, separator, skip):
        with path.open() as lines:
            lines.read(skip)
            return [int(cell) for line in lines for cell in line.split(separator)]

    labels = inputs.label_pair(10**6, 10**4)[0]
    pairs = list(enumerate(labels.tolist()))
    with tempfile.TemporaryDirectory() as folder:
        for kind, separator, head, rows in (
            ("a community a line", "\t", "", inputs.sets(labels)),
            ("a label a line", " ", "", pairs),
            ("CSV", ",", "node,community\n", pairs),
        ):
            path = Path(folder, "found.txt")
            path.write_text(
                head + "".join(separator.join(map(str, cells)) + "\n" for cells in rows)
            )
            loop = {"a split-and-int loop": partial(bare, path, separator, len(head))}
            yield Race(
                f"read 10^6 memberships, {kind}",
                partial(cq.read_communities, path),
                loop,
                1 / 3,
                allowance(0, 2 * 10**6),
                False,
            )


GROUPS = [
    karate,
    million_edges,
    string_nodes,
    partitions,
    covers,
    tables,
    long_runs,
    files,
    score_table,
]


def run(only):
    header("work", "ours", "fastest peer", "its time", "ratio", "target", "peak memory (bound)")
    for race in (race for group in GROUPS if only in group.__name__ for race in group()):
        (ours, *theirs), (time, *peer_times) = best_times([race.ours, *race.peers.values()])
        for result in theirs if race.comparable else ():
            check_equal(race.work, ours, result)
        against = ["none", "", "", ""]
        if theirs:
            ratio, name = min(peer_times) / time, list(race.peers)[np.argmin(peer_times)]
            target = f"{race.target:,.4g}x" if race.target >= 1 else times(race.target)
            against = [
                name,
                duration(min(peer_times)),
                times(ratio),
                target + " **missed**" * (ratio < race.target),
            ]
        memory = (
            f"{megabytes(peak_bytes(race.ours))} ({race.allowance / 1e6:.0f})"
            if race.allowance
            else ""
        )
        row(race.work, duration(time), *against, memory)
