"""`consensus`: the partition that agrees best with many runs."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..inputs.placement import aligned
from ..inputs.result_lists import Runs, read_runs
from ..model.arrays import Ints, Numbers, number_integers, run_starts
from ..model.cover import Cover, Names
from .assignment import best_matching
from .matching import matched_nodes
from .overlap import Overlap
from .scope import Missing, Scope

MOST_STARTS = 100  # trying each run as the start is quadratic in the runs
NO_VOTE = -1


def consensus(runs: Runs, *, missing: Missing = "raise") -> list[set[Any]]:
    """Find the partition that agrees best with all the runs, by its total `accuracy`.

    It starts from the run that agrees best with the others. Each run is matched to it, each node
    takes the community that most runs give it, and this repeats while the total rises. The result
    is a local optimum, at least as good as every run tried, and often one that no run found.

    Parameters
    ----------
    runs : list or dict of partitions
        In any form of :doc:`/input`; or a DataFrame with a column of labels for each run. The
        runs of an array are its rows.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes that a run leaves out. "ignore" keeps those that all runs hold.

    Returns
    -------
    list of sets
        The largest first. It does not depend on the order of the runs or of their communities.
        The nodes of flat labels are their positions.

    See Also
    --------
    node_table, community_table : With ``runs=``, how stable each node and community is.

    Notes
    -----
    Of more than 100 runs, only 100 are tried as the start, so one of the others may be better.

    References
    ----------
    Peixoto, "Revealing consensus and dissensus between network partitions", 2021.

    Examples
    --------
    >>> cq.consensus([[{0, 1}, {2, 3, 4, 5}], [{0, 1, 2, 3}, {4, 5}], [{1, 2}, {0, 3, 4, 5}]])
    [{0, 1, 2}, {3, 4, 5}]
    """
    scope, listed = Scope.read(missing), read_runs(runs)
    covers = scope.among_runs(dict(zip(listed, aligned(list(listed.values())), strict=True)))
    best = _best_run(covers)
    total, votes = _matched_labels(best, covers)
    while not np.array_equal(labels := _most_frequent(votes, best.community), best.community):
        candidate = _canonical(best, labels)
        new_total, votes = _matched_labels(candidate, covers)
        if new_total <= total:
            break
        best, total = candidate, new_total
    return sorted(filter(None, best.as_sets()), key=len, reverse=True)


def _canonical(cover: Cover, labels: Ints) -> Cover:
    """Make a partition of the same nodes, whose numbering follows from its content alone."""
    labels, distinct = number_integers(labels)
    names = Names(range(distinct.size))
    ranks = Cover(cover.nodes, None, labels, names).content_ranks
    return Cover(cover.nodes, None, ranks.take(labels), names)


def _best_run(runs: Sequence[Cover]) -> Cover:
    """Return the run with the largest total accuracy."""

    def by_content(run: Cover) -> bytes:
        labels = _canonical(run, run.community).community
        return labels.take(run.nodes.ranks.argsort()).tobytes()

    starts = len(runs)
    if starts > MOST_STARTS:
        # Evenly spaced, in an order that does not depend on the one given.
        ordered = sorted(runs, key=by_content)
        chosen = np.zeros(starts, bool)
        chosen[np.arange(MOST_STARTS) * starts // MOST_STARTS] = True
        runs, starts = [ordered[i] for i in np.argsort(~chosen, kind="stable")], MOST_STARTS
    totals = np.zeros(len(runs), np.int64)
    for i in range(starts):
        for j in range(i + 1, len(runs)):
            totals[[i, j]] += matched_nodes(Overlap(runs[i], runs[j]))
    tied = [runs[i] for i in np.flatnonzero(totals[:starts] == totals[:starts].max()).tolist()]
    best = tied[0] if len(tied) == 1 else min(tied, key=by_content)
    return _canonical(best, best.community)


def _matched_labels(centre: Cover, runs: Sequence[Cover]) -> tuple[int, Numbers]:
    """Return the nodes that the runs keep in all, and each run in the centre's labels."""
    total, votes = 0, np.empty((len(runs), centre.nodes.size), np.int32)
    for run, vote in zip(runs, votes, strict=True):
        overlap = Overlap(centre, run)
        rows, columns, counts = overlap.whole
        cells = best_matching(overlap)
        total += int(counts[cells].sum())
        label = np.full(run.count, NO_VOTE, np.int32)
        label[columns[cells]] = rows[cells]
        # A community without a partner votes for a split of the one that holds most of it. So
        # the centre can gain a community that most runs have.
        spare = np.flatnonzero(label.take(columns) == NO_VOTE)
        if spare.size:
            spare = spare[
                np.lexsort((run.content_ranks[columns[spare]], rows[spare], -counts[spare]))
            ]
            for lines in (columns, rows):
                spare = spare[np.sort(np.unique(lines[spare], return_index=True)[1])]
            label[columns[spare]] = centre.count + rows[spare]
        label.take(run.community, out=vote)
    return total, votes


def _most_frequent(votes: Numbers, current: Ints) -> Ints:
    """Give each node its most frequent label. A tie keeps the current one, or else the lowest."""
    runs, support = len(votes), np.count_nonzero(votes == current.astype(np.int32), 0)
    doubtful = np.flatnonzero(2 * support < runs)
    ballots = np.sort(votes[:, doubtful].T, 1).ravel()
    is_start = run_starts(ballots)
    is_start[::runs] = True
    starts = np.flatnonzero(is_start)
    lengths = np.zeros(ballots.size, np.int64)
    lengths[starts] = np.diff(starts, append=ballots.size) * (ballots[starts] != NO_VOTE)
    winner = lengths.reshape(-1, runs).argmax(1) + runs * np.arange(doubtful.size)
    wins = lengths[winner] > support[doubtful]
    labels = current.copy()
    labels[doubtful[wins]] = ballots[winner[wins]]
    return labels
