"""Reading each format, and the whole command, against the fastest peer or a bare loop.

A target of 0 sets none: a peer here checks nothing, and most graph formats are read by NetworkX.
"""

import csv
import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np

import nx_commquality as cq
from nx_commquality.files.graphs.reading import read_graph_file

from . import inputs
from .races import Race, allowance

SIZES = {"34": 34, "10^6": 10**6}
SCRIPT = """
import sys, networkx as nx
G = nx.read_edgelist(sys.argv[1])
found = [set(line.split()) for line in open(sys.argv[2])]
print(nx.community.modularity(G, found), nx.community.partition_quality(G, found)[0])
"""


def write(path, rows, separator=" ", head=""):
    path.write_text(head + "".join(separator.join(map(str, row)) + "\n" for row in rows))
    return path


def grouped(pairs):
    groups = defaultdict(set)
    for node, label in pairs:
        groups[label].add(node)
    return list(groups.values())


def lines(path):
    return path.read_text().splitlines()


def csv_loop(path, kind):
    with path.open() as file:
        rows = csv.reader(file)
        next(rows)
        return grouped((kind(node), label) for node, label in rows)


def pandas_table(path):
    import pandas as pd

    table = pd.read_excel(path) if path.suffix == ".xlsx" else pd.read_csv(path)
    return grouped(zip(table["node"].tolist(), table["community"].tolist(), strict=True))


def community_files(folder, n):
    """Yield each format's name, a file of n memberships, and the peers that read it into sets."""
    import pandas as pd

    labels = np.random.default_rng(0).integers(max(n // 100, 4), size=n)
    pairs, groups = list(enumerate(labels.tolist())), list(map(sorted, inputs.sets(labels)))
    yield (
        "a community a line",
        write(folder / "a.txt", groups),
        {"a loop": lambda path: [set(map(int, line.split())) for line in lines(path)]},
    )
    yield (
        "a name and members",
        write(folder / "b.txt", ([f"{i}:", *members] for i, members in enumerate(groups))),
        {"a loop": lambda path: [set(map(int, line.split()[1:])) for line in lines(path)]},
    )
    yield (
        "a node and a label",
        write(folder / "c.txt", pairs),
        {"a loop": lambda path: grouped((int(v), c) for v, c in map(str.split, lines(path)))},
    )
    yield (
        "a label a line",
        write(folder / "d.txt", zip(labels.tolist())),
        {"a loop": lambda path: grouped(enumerate(lines(path), 1))},
    )
    for name, kind, rows in (
        ("numbers", int, pairs),
        ("names", str, [(f"v{v}", c) for v, c in pairs]),
    ):
        peers = {"a csv loop": partial(csv_loop, kind=kind), "pandas": pandas_table}
        yield f"CSV of {name}", write(folder / "e.csv", rows, ",", "node,community\n"), peers
    yield (
        "Infomap's tree",
        write(folder / "f.tree", ((f"{c + 1}:{v + 1}", 0.1, f'"{v}"', v) for v, c in pairs)),
        {
            "a loop": lambda path: grouped(
                (int(row[3]), row[0].partition(":")[0]) for row in map(str.split, lines(path))
            )
        },
    )
    (path := folder / "g.json").write_text(json.dumps(groups))
    yield "JSON", path, {"json": lambda path: list(map(set, json.loads(path.read_text())))}
    np.save(path := folder / "h.npy", labels)
    yield ".npy", path, {"a loop": lambda path: grouped(enumerate(np.load(path).tolist()))}
    table = pd.DataFrame(pairs[: 10**4], columns=["node", "community"])
    table.to_excel(path := folder / "i.xlsx", index=False)
    yield ".xlsx" + ", 10^4 of them" * (n > 10**4), path, {"pandas": pandas_table}


def community_readers():
    for size, n in SIZES.items():
        with tempfile.TemporaryDirectory() as folder:
            for name, path, peers in community_files(Path(folder), n):
                ours = partial(cq.read_communities, path)
                peers = {peer: partial(read, path) for peer, read in peers.items()}
                target, room = (1 / 3, allowance(0, 2 * n)) if n > 34 else (0, 0)
                yield Race(f"read {size} memberships, {name}", ours, peers, target, room, False)


def graph_readers():
    import igraph
    from scipy import io, sparse

    def ours(path):
        return partial(read_graph_file, path, directed=None, weight="weight", encoding=None)

    for size, n, m in (("78", 34, 78), ("10^5", 10**4, 10**5)):
        _, tail, head = inputs.planted(n, m, 4)
        G = nx.Graph(zip(tail.tolist(), head.tolist(), strict=True))
        A = nx.to_scipy_sparse_array(G)
        formats = {
            "txt": (partial(nx.write_edgelist, G, data=False), igraph.Graph.Read_Ncol),
            "adjlist": (partial(nx.write_adjlist, G), nx.read_adjlist),
            "gml": (partial(nx.write_gml, G), igraph.Graph.Read_GML),
            "graphml": (partial(nx.write_graphml, G), igraph.Graph.Read_GraphML),
            "gexf": (partial(nx.write_gexf, G), nx.read_gexf),
            "net": (partial(nx.write_pajek, G), nx.read_pajek),
            "mtx": (partial(io.mmwrite, a=A), io.mmread),
            "npz": (partial(sparse.save_npz, matrix=A), sparse.load_npz),
        }
        with tempfile.TemporaryDirectory() as folder:
            for ending, (save, read) in formats.items():
                save(path := str(Path(folder, f"graph.{ending}")))
                peer = {read.__qualname__: partial(read, path)}
                yield Race(f"read {size} edges, .{ending}", ours(path), peer, 0, 0, False)


def command():
    def python(*arguments):
        return subprocess.run([sys.executable, *arguments], check=True, capture_output=True)

    for size, n, m, target in (("78", 34, 78, 0.5), ("10^6", 10**5, 10**6, 2)):
        labels, tail, head = inputs.planted(n, m, 4 if n < 100 else 100)
        with tempfile.TemporaryDirectory() as folder:
            edges = write(Path(folder, "edges.txt"), zip(tail.tolist(), head.tolist(), strict=True))
            linked = {*tail.tolist(), *head.tolist()}
            found = write(Path(folder, "found.cmty"), (c & linked for c in inputs.sets(labels)))
            ours = partial(python, "-m", "nx_commquality", "score", edges, found)
            peer = {"a NetworkX script": partial(python, "-c", SCRIPT, edges, found)}
            yield Race(f"the command, {size} edges", ours, peer, target, 0, False)


GROUPS = [community_readers, graph_readers, command]
