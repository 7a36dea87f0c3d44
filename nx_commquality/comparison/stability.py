"""How well other runs reproduce each community of a result, and each node's place in it."""

from collections.abc import Sequence

import numpy as np

from ..model.arrays import Floats, expand_ranges, maxima
from ..model.cover import Cover
from .best_match import as_jaccard, best_f1
from .overlap import Overlap


def community_stability(cover: Cover, runs: Sequence[Cover]) -> Floats:
    """Return each community's best Jaccard index with a community of a run, as a mean over runs."""
    total = sum(as_jaccard(best_f1(Overlap(cover, run))[0]) for run in runs)
    return np.where(cover.sizes > 0, total / len(runs), np.nan)


def membership_stability(cover: Cover, runs: Sequence[Cover]) -> Floats:
    """Return each membership's n_ij / max(a_i, b_j), as a mean over runs.

    Of a node's communities j in a run the best counts. A node that a run leaves out is alone.
    """
    total = np.zeros(cover.community.size)
    for run in runs:
        if run.left_out.size:
            run = run.with_singletons
        overlap = Overlap(cover, run)
        if run.is_partition:
            total += overlap.agreement(cover.community, run.community.take(cover.member))
            continue
        overlap.require_whole()
        ours, theirs = expand_ranges(*(x.take(cover.member) for x in (run.first, run.multiplicity)))
        agreement = overlap.agreement(cover.community.take(ours), run.community.take(theirs))
        total += maxima(ours, agreement, total.size)
    return total / len(runs)
