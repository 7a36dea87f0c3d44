"""Consensus, and matchings that are hard to find."""

from functools import partial
from importlib.util import find_spec

import numpy as np

import nx_commquality as cq

from . import inputs
from .races import Race, allowance


def noisy_runs(n, k, count=20):
    labels = inputs.label_pair(n, k)[0]
    rng = np.random.default_rng(0)
    return [rng.permutation(k)[inputs.noisy(labels, 0.3, seed)] for seed in range(1, count + 1)]


def tilings(n):
    """Two 4 x 4 tilings of a square grid, offset by 2, with shuffled labels."""
    side, rng = round(n**0.5), np.random.default_rng(0)
    y, x = np.divmod(np.arange(side * side), side)
    tiles = side // 4 + 2
    return [rng.permutation(tiles**2)[(y + k) // 4 * tiles + (x + k) // 4] for k in (0, 2)]


def unrelated_pairs(n):
    return [np.random.default_rng(seed).permutation(n) // 2 for seed in (0, 1)]


def with_a_hub(k):
    return [[{-1, *range(5 * c + shift, 5 * c + shift + 5)} for c in range(k)] for shift in (0, 2)]


def graph_tool_centre(runs):
    """graph-tool is on conda-forge, not on PyPI, so it races only where it is installed."""
    if not find_spec("graph_tool"):
        return {}
    from graph_tool.all import partition_overlap_center

    return {"graph-tool": lambda: partition_overlap_center(runs)[0]}


def consensus():
    for k in (20, 100, 1000):
        runs = noisy_runs(10**5, k)
        peers = graph_tool_centre(runs)
        for peer in peers.values():
            centres = dict(enumerate(peer().tolist())), cq.consensus(runs)
            theirs, ours = (sum(cq.accuracy(c, dict(enumerate(r))) for r in runs) for c in centres)
            if ours < theirs - 1e-9:
                raise SystemExit(f"consensus: our total accuracy is {ours}, the peer's {theirs}")
        work = f"`consensus`, 20 runs of 10^5 nodes, {k:,} communities"
        yield Race(work, partial(cq.consensus, runs), peers, 5, allowance(0, 21 * 10**5), False)


def matching():
    for shape, sides in (("offset tilings", tilings), ("unrelated pairs", unrelated_pairs)):
        for name in ("classification_error", "matched_f1"):
            ours = partial(getattr(cq, name), *sides(10**6))
            yield Race(f"`{name}`, {shape} of 10^6 nodes", ours, {}, 0, allowance(0, 3 * 10**6))


def hubs():
    for name in ("onmi", "omega"):
        ours = partial(getattr(cq, name), *with_a_hub(20_000))
        yield Race(f"`{name}`, a hub in 20,000 communities", ours, {}, 0, allowance(0, 340_000))


def growth_jobs(n):
    yield "`consensus`, 20 runs", partial(cq.consensus, noisy_runs(n, n // 500))
    a, b = inputs.label_pair(n, n // 10)
    yield "`matched_f1`, n / 10 communities", partial(cq.matched_f1, a, b)
    yield "`match_communities`, n / 10 communities", partial(cq.match_communities, a, b)
    yield "`classification_error`, offset tilings", partial(cq.classification_error, *tilings(n))
    yield (
        "`classification_error`, unrelated pairs",
        partial(cq.classification_error, *unrelated_pairs(n)),
    )


GROUPS = [consensus, matching, hubs]
