"""Every function, through every way in, on many shapes of input. The worst gaps come last.

Where no peer does the job, the yardstick is the plainest call that reads the same input.
"""

import json
import re
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd

import nx_commquality as cq
from nx_commquality.catalog import CATALOG

from . import held, inputs, peers
from .timing import best_times, check_equal, duration, header, row, times

SIZES = {"tiny": (40, 120, 4), "middling": (3000, 20_000, 40), "large": (60_000, 400_000, 700)}
NETWORKX_SCRIPT = """import sys, networkx as nx
G = nx.read_weighted_edgelist(sys.argv[1])
found = [set(line.split()) for line in open(sys.argv[2])]
G.add_nodes_from(set().union(*found))
print(nx.community.modularity(G, found))"""


def graph_shapes(n, m, k):
    labels, tail, head = inputs.planted(n, m, k, seed=7)
    ints, shuffled = range(n), np.random.default_rng(7).permutation(n)
    for shape, nodes, options in [
        ("integers", ints, {}),
        ("no weights", ints, {"weighted": False}),
        ("shuffled integers", ints, {"order": shuffled}),
        ("sparse integers", (shuffled * 10**6).tolist(), {}),
        ("strings", [f"n{v}" for v in ints], {}),
        ("tuples", [divmod(v, 100) for v in ints], {}),
        ("directed", ints, {"cls": nx.DiGraph}),
        ("multigraph", ints, {"cls": nx.MultiGraph}),
    ]:
        yield shape, inputs.graph(nodes, tail, head, **options), inputs.sets(labels, nodes)
    G = inputs.graph(ints, tail, head)
    yield "view", G.subgraph(range(1, n)), [c - {0} for c in inputs.sets(labels)]
    yield "singletons", G, [{v} for v in G]
    yield "one community", G, [set(G)]
    labels, tail, head = inputs.planted(n, m, k, seed=7, power=4)
    yield "power law", inputs.graph(ints, tail, head), inputs.sets(labels)


def modularity(n, m, k):
    for shape, G, P in graph_shapes(n, m, k):
        peer = peers.networkx_q(G, P)
        yield f"Q, {shape}", partial(cq.modularity, G, P), peer, True
        if shape in ("integers", "strings"):
            yield (
                f"Q, {shape}, backend",
                partial(nx.community.modularity, G, P, backend="commquality"),
                peer,
                True,
            )
            by_node, network = {v: i for i, c in enumerate(P) for v in c}, cq.Network(G)
            for form, given in (("sets", P), ("dict", by_node), ("Series", pd.Series(by_node))):
                yield (
                    f"Q, {shape}, Network, {form}",
                    partial(cq.modularity, network, given),
                    peer,
                    True,
                )
        if shape in ("integers", "power law"):
            for overlap, share, extra in (
                ("light", 0.2, 1),
                ("heavy", 1, 8),
                ("hubs", 0.002, 2 * k),
            ):
                C = inputs.with_overlap(P, share, extra)
                peer = peers.networkx_q(G, C, "overlapping_modularity")
                yield f"EQ, {shape}, {overlap} overlap", partial(cq.eq, G, C), peer, True


def other_scores(n, m, k):
    labels, tail, head = inputs.planted(n, m, k, seed=7, power=2)
    crossing = (tail + head) % 2 == 1
    G, P = inputs.graph(range(n), tail, head), inputs.sets(labels)
    B, C = inputs.graph(range(n), tail[crossing], head[crossing]), inputs.with_overlap(P)
    given = {"partition": P, "cover": C, "shares": [dict.fromkeys(c, 1) for c in P]}
    runs = [inputs.noisy(labels, 0.2, seed) for seed in range(5)]
    count = cq.Measure(lambda G, found: len(found), against="graph")
    required = {"cpm": {"resolution": 0.1}, "bipartite_modularity": {"top_nodes": range(0, n, 2)}}
    for name, measure in CATALOG.items():
        if measure.on_graph:
            H = B if name == "bipartite_modularity" else G
            ours = partial(measure.function, H, given[measure.takes], **required.get(name, {}))
            yield name, ours, {"our Q": partial(cq.modularity, H, P)}, False
    for name, ours in {
        "evaluate, all": partial(cq.evaluate, G, P, inputs.noisy(labels), measures="all"),
        "score_table": partial(cq.score_table, G, {"P": P, "C": C}),
        "community_table": partial(cq.community_table, G, P),
        "community_table, cover": partial(cq.community_table, G, C),
        "node_table": partial(cq.node_table, G, P, inputs.noisy(labels)),
        "node_table, cover": partial(cq.node_table, G, C, labels),
        "node_table, 5 runs": partial(cq.node_table, G, P, runs=runs),
        "community_table, 5 runs": partial(cq.community_table, G, P, runs=runs),
        "a Measure of one's own": partial(cq.evaluate, G, P, measures=count),
        "consensus, 5 runs": partial(cq.consensus, runs),
        "match_communities": partial(cq.match_communities, P, C),
        "explain": lambda: str(cq.explain("eq", G, C)),
    }.items():
        yield name, ours, {"our Q": partial(cq.modularity, G, P)}, False


def comparisons(n, _, k):
    n = n if n < 100 else 10 * n
    a, b = inputs.label_pair(n, k)
    names = [name for name, measure in CATALOG.items() if not measure.on_graph]
    for name in [*names, "wallace", "pair_counts", "contingency_table"]:
        found = peers.label_comparisons(name, a, b)
        yield (
            name,
            partial(getattr(cq, name), a, b),
            found or {"our ARI": partial(cq.ari, a, b)},
            bool(found),
        )
    yield "entropy", partial(cq.entropy, a), {"our ARI": partial(cq.ari, a, b)}, False
    yield (
        "similarity_matrix",
        partial(cq.similarity_matrix, [a, b, a]),
        {"our ARI": partial(cq.ari, a, b)},
        False,
    )
    for shape, sides in {
        "power law": inputs.label_pair(n, k, power=4),
        "unrelated": inputs.label_pair(n, k, noise=1),
        "near singletons": (np.arange(n), np.arange(n) // 2),
        "one giant": tuple(np.maximum(side - (k - 3), 0) for side in (a, b)),
    }.items():
        for name in ("ari", "nmi", "ami", "classification_error"):
            found = {} if name == "ami" else peers.label_comparisons(name, *sides)
            yardstick = {"our ARI": partial(cq.ari, *sides)}
            yield (
                f"{name}, {shape}",
                partial(getattr(cq, name), *sides),
                found or yardstick,
                bool(found),
            )


def forms(n, _, k):
    n = n if n < 100 else 10 * n
    sides, nodes = inputs.label_pair(n, k), [f"n{v}" for v in range(n)]
    order = np.random.default_rng(0).permutation(n)
    lists, words = [side.tolist() for side in sides], [side.astype("U8") for side in sides]
    dicts = [dict(zip(nodes, side, strict=True)) for side in lists]
    series = [pd.Series(dicts[0]), pd.Series(dicts[1]).iloc[order]]
    ari = peers.metrics.adjusted_rand_score

    def in_igraph(x, y):
        return peers.igraph.compare_communities(x, y, "adjusted_rand")

    def of_sets(*given):
        x, y = ({v: i for i, c in enumerate(side) for v in c} for side in given)
        return of_dicts(x, y)

    def of_dicts(x, y):
        return in_igraph(list(x.values()), [y[v] for v in x])

    for form, given, name, peer in [
        ("lists", lists, "igraph", in_igraph),
        ("string arrays", words, "scikit-learn", ari),
        ("dicts", dicts, "igraph", of_dicts),
        ("Series", series, "igraph", lambda x, y: in_igraph(x.tolist(), y[x.index].tolist())),
        ("sets of integers", list(map(inputs.sets, sides)), "igraph", of_sets),
        ("sets of strings", [inputs.sets(side, nodes) for side in sides], "igraph", of_sets),
    ]:
        yield f"ari, {form}", partial(cq.ari, *given), {name: partial(peer, *given)}, True


def held_objects(n, m, k):
    for form, ours, against in held.label_columns(n if n < 100 else 10 * n, k):
        yield f"nmi, {form}", ours, against, True
    for kind, ours, against in held.graph_objects(n, m, k):
        yield f"Q, {kind}", ours, against, True
    for form, ours, against in held.result_objects(n, m, k):
        yield form, ours, against, True


def covers(n, _, k):
    for overlap, share, extra in (("light", 0.2, 1), ("heavy", 1, 5), ("hubs", 0.001, k // 2)):
        X, Y = inputs.cover_pair(n, k, share, extra)
        found = peers.networkit_covers(X, Y, n)
        for name, peer in found.items():
            # Among few nodes networkit's ONMI is not exact: see the docstring of ours.
            yield f"{name}, {overlap} overlap", partial(getattr(cq, name), X, Y), peer, n > 100
        yield (
            f"omega, {overlap} overlap",
            partial(cq.omega, X, Y),
            {"our ONMI": partial(cq.onmi, X, Y)},
            False,
        )


def command_line(n, m, k):
    def python(*arguments):
        return subprocess.run([sys.executable, *arguments], capture_output=True, check=True).stdout

    labels, tail, head = inputs.planted(n, m, k, seed=7)
    with tempfile.TemporaryDirectory() as folder:
        paths = Path(folder, "edges.txt"), Path(folder, "found.cmty")
        nx.write_weighted_edgelist(inputs.graph(range(n), tail, head), paths[0])
        paths[1].write_text("\n".join(" ".join(map(str, c)) for c in inputs.sets(labels)))
        peer = {"a NetworkX script": lambda: float(python("-c", NETWORKX_SCRIPT, *paths))}
        command = "-m", "nx_commquality", "score", *paths, "--json"
        yield "the command", lambda: json.loads(python(*command))[0]["modularity"], peer, True


def run(only):
    rows = []
    for group in (modularity, other_scores, comparisons, forms, held_objects, covers, command_line):
        for size, dimensions in SIZES.items():
            for work, ours, against, comparable in (
                group(*dimensions) if re.search(only, f"{group.__name__} {size}") else ()
            ):
                (value, *theirs), (time, *others) = best_times([ours, *against.values()], 0.15)
                for result in theirs if comparable else ():
                    check_equal(f"{work}, {size}", value, result)
                name = list(against)[np.argmin(others)]
                rows.append(
                    (not name.startswith("our"), -min(others) / time, work, size, time, name)
                )
    header("work", "size", "ours", "against", "ratio")
    for _, ratio, work, size, time, name in sorted(rows):
        row(work, size, duration(time), name, times(-ratio))
