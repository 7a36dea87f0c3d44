"""Time and peak memory at ten times the size, and a graph of 10^8 edges."""

import cProfile
import pstats
import re
import resource
import tempfile
from collections import defaultdict
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np

import nx_commquality as cq

from . import agreement, generators, inputs
from .timing import best_times, check_equal, duration, header, megabytes, peak_bytes, row, times


def jobs(n, folder):
    """Each family's work on n nodes, in n / 50 communities unless it says otherwise."""
    labels, tail, head = inputs.planted(n, 5 * n, n // 50, power=3)
    G, P = inputs.graph(range(n), tail, head), inputs.sets(labels)
    yield "Q of a NetworkX graph", partial(cq.modularity, G, P)
    network, C = cq.Network(G), inputs.with_overlap(P)
    del G
    yield "EQ", partial(cq.eq, network, C)
    yield "EQ, the largest hub in every community", partial(cq.eq, network, [c | {0} for c in P])
    yield "all graph scores", partial(cq.evaluate, network, P, measures="all")
    yield (
        "all graph scores, singletons",
        partial(cq.evaluate, network, np.arange(n), measures="all"),
    )
    yield "`community_table`, with hubs", partial(cq.community_table, network, C)
    yield "`community_table`, one community", partial(cq.community_table, network, [range(n)])
    yield "`node_table`", partial(cq.node_table, network, P, inputs.noisy(labels))
    runs = [inputs.noisy(labels, 0.1, seed) for seed in range(1, 6)]
    yield "`node_table`, with 5 runs", partial(cq.node_table, network, labels, runs=runs)
    yield (
        "Q of a sparse matrix",
        partial(cq.modularity, inputs.matrix(n, tail, head, 1.0 + tail % 3), labels),
    )
    a, b = inputs.label_pair(n, n // 10)
    for name in ("ari", "nmi", "ami", "classification_error", "reduced_mutual_information"):
        yield f"`{name}`, n / 10 communities", partial(getattr(cq, name), a, b)
    yield (
        "`classification_error`, unrelated",
        partial(cq.classification_error, *inputs.label_pair(n, n // 10, 1)),
    )
    X, Y = inputs.cover_pair(n, n // 50)
    yield "`onmi`", partial(cq.onmi, X, Y)
    yield "`omega`", partial(cq.omega, X, Y)
    yield "`omega`, 20 huge communities", partial(cq.omega, *inputs.cover_pair(n, 20, 0.5, 2))
    yield from agreement.growth_jobs(n)
    yield from generators.growth_jobs(n)
    path = Path(folder, "found.cmty")
    path.write_text("\n".join(" ".join(map(str, range(v, v + 100))) for v in range(0, 10 * n, 100)))
    yield "`read_communities`, 10 n memberships", partial(cq.read_communities, path)
    path = Path(folder, "found.csv")
    path.write_text("node,community\n" + "".join(f"{v},{v // 100}\n" for v in range(10 * n)))
    yield "`read_communities`, CSV, 10 n rows", partial(cq.read_communities, path)


def run(only):
    with tempfile.TemporaryDirectory() as folder:
        small, large = (
            {
                work: (best_times([job], 0.5)[1][0], peak_bytes(job))
                for work, job in jobs(n, folder)
                if re.search(only, work)
            }
            for n in (10**5, 10**6)
        )
    header("work", "time at n = 10^6", "growth from 10^5", "peak memory", "growth")
    for work, (time, peak) in large.items():
        row(
            work,
            duration(time),
            times(time / small[work][0]),
            megabytes(peak),
            times(peak / small[work][1]),
        )


def primitives(n):
    """Single NumPy calls whose work is exactly linear, or n log n: the machine's own growth."""
    rng = np.random.default_rng(0)
    values, places = rng.random(n), rng.integers(n, size=5 * n)
    yield "NumPy alone: a random gather", lambda: values.take(places)
    yield "NumPy alone: a random scatter", lambda: np.bincount(places)
    yield "NumPy alone: a new array", lambda: places + 1
    narrow = rng.integers(2**32, size=n, dtype=np.uint32)
    yield "NumPy alone: a sort", lambda: np.sort(narrow)


def own_times(job):
    """Return each function's calls and own time, in the best of a few runs."""
    runs = []
    for _ in range(3):
        profile = cProfile.Profile()
        profile.runcall(job)
        stats = pstats.Stats(profile).stats
        runs.append({key: (calls, own) for key, (_, calls, own, *_) in stats.items()})
    return min(runs, key=lambda run: sum(own for _, own in run.values()))


def profile(only):
    """Show where the time beyond ten times goes."""
    with tempfile.TemporaryDirectory() as folder:
        small, large = (
            {
                work: own_times(job)
                for work, job in chain(primitives(n), jobs(n, folder))
                if re.search(only, work)
            }
            for n in (10**5, 10**6)
        )
    header("work", "growth", "the functions that add most: share of the excess, time, calls")
    for work, after in large.items():
        before = defaultdict(lambda: (0, 0), small[work])
        excess = {key: own - 10 * before[key][1] for key, (_, own) in after.items()}
        totals = [sum(own for _, own in run.values()) for run in (before, after)]
        added = sum(max(value, 0) for value in excess.values()) or 1
        causes = [
            f"{key[2]} {excess[key] / added:.0%}, "
            f"{after[key][1] / max(before[key][1], 1e-6):.0f}x, {before[key][0]} to {after[key][0]}"
            for key in sorted(excess, key=excess.get)[:-4:-1]
        ]
        row(work, times(totals[1] / totals[0]), "; ".join(causes))


def huge(_):
    n = 10**7
    labels, tail, head = inputs.planted(n, 10**8 + 10**5, 10**4)
    degree = np.bincount(tail, None, n) + np.bincount(head, None, n)
    expected = (
        np.mean(labels[tail] == labels[head])
        - ((np.bincount(labels, degree) / degree.sum()) ** 2).sum()
    )
    A = inputs.matrix(n, tail, head, np.ones(tail.size, np.float32))
    del tail, head
    (network,), (reading,) = best_times([partial(cq.Network.from_scipy, A)], 0.01)
    (q,), (scoring,) = best_times([partial(cq.modularity, network, labels)])
    check_equal("10^8 edges", q, expected)
    header("edges", "`from_scipy`", "Q", "peak memory of the whole process")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    row(f"{A.nnz // 2:,}", duration(reading), duration(scoring), megabytes(peak))
