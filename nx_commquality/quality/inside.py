"""Find the edges that lie inside communities: the one edge loop of the package."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ..model.arrays import Ints, Mask, Numbers, batches, expand_ranges
from ..model.cover import Cover
from ..model.graph import Edges

BATCH = 1 << 16
SMALL_TABLE = 1 << 14


class Inside(NamedTuple):
    """Edges with a community that holds both ends, by the two ends' memberships in it."""

    edge: Ints
    tail: Ints
    head: Ints


def same_community(edges: Edges, cover: Cover) -> Mask:
    """Mark the edges whose two ends are in one community, and in no other."""
    # Narrow labels keep the random lookups in cache.
    narrow = np.uint8 if cover.count < 254 else np.uint16 if cover.count < 65534 else np.uint32
    if cover.is_partition:
        tails = heads = cover.community.astype(narrow)
    else:
        # All other nodes get labels that match nothing.
        alone = cover.multiplicity == 1
        labels = np.append(cover.community, 0).take(cover.first)
        tails = np.where(alone, labels, cover.count).astype(narrow)
        heads = np.where(alone, labels, cover.count + 1).astype(narrow)
    same: Mask = tails.take(edges.tail) == heads.take(edges.head)
    return same


def in_some_community(edges: Edges, cover: Cover) -> Mask:
    """Mark the edges whose two ends share a community."""
    if not cover.overlaps:
        return same_community(edges, cover)
    is_inside = np.zeros(edges.tail.size, bool)
    for inside in edges_inside(edges, cover):
        is_inside[inside.edge] = True
    return is_inside


def edges_inside(edges: Edges, cover: Cover) -> Iterator[Inside]:
    """Yield, in batches, each edge once for every community that holds both its ends."""
    tail, head, _ = edges
    if cover.overlaps and max(tail.size, cover.nodes.size) * cover.count <= SMALL_TABLE:
        yield _by_table(edges, cover)
        return
    same = same_community(edges, cover).nonzero()[0]
    if cover.is_partition:
        yield Inside(same, tail.take(same), head.take(same))
        return
    yield Inside(same, cover.first.take(tail.take(same)), cover.first.take(head.take(same)))
    del same
    if cover.overlaps:
        yield from _at_shared_nodes(edges, cover)


def _by_table(edges: Edges, cover: Cover) -> Inside:
    """On a small graph a dense table costs less than building anything sparse."""
    table = np.zeros((cover.nodes.size, cover.count), np.int64)
    table[cover.member, cover.community] = np.arange(1, cover.member.size + 1)
    tails, heads = table.take(edges.tail, 0), table.take(edges.head, 0)
    both: Ints = (tails * heads).ravel().nonzero()[0]
    return Inside(both // cover.count, tails.ravel()[both] - 1, heads.ravel()[both] - 1)


def _at_shared_nodes(edges: Edges, cover: Cover) -> Iterator[Inside]:
    """Look each community of one end up at the other, in O(sum of min(O_u, O_v))."""
    shared = cover.multiplicity > 1
    chosen = (shared.take(edges.tail) | shared.take(edges.head)).nonzero()[0]
    multiplicity: Numbers = cover.multiplicity.astype(np.int32)
    work = np.minimum(*(multiplicity.take(end.take(chosen)) for end in edges[:2]))
    memberships = cover.matrix(np.arange(1, cover.member.size + 1))
    for batch in batches(work, max(BATCH, cover.member.size // 2)):
        edge = chosen[batch]
        tail, head = edges.tail.take(edge), edges.head.take(edge)
        flipped = multiplicity.take(tail) > work[batch]
        near, far = np.where(flipped, head, tail), np.where(flipped, tail, head)
        which, here = expand_ranges(cover.first.take(near), work[batch])
        there = _entries(memberships, far.take(which), cover.community.take(here))
        found = there.nonzero()[0]
        which, here, there = which.take(found), here.take(found), there.take(found) - 1
        flipped = flipped.take(which)
        yield Inside(
            edge.take(which), np.where(flipped, there, here), np.where(flipped, here, there)
        )


def _entries(matrix: Any, rows: Ints, columns: Ints) -> Ints:
    """Look entries up by binary search, which matters in the long row of a hub."""
    wanted = rows.size
    # SciPy scans each row instead, unless asked for over a tenth as many entries as it holds.
    if (spare := matrix.nnz // 10 + 1 - wanted) > 0:
        rows, columns = (np.append(part, np.zeros(spare, np.int64)) for part in (rows, columns))
    entries: Ints = matrix[rows, columns][:wanted]
    return entries
