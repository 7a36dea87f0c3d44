"""Count pairs of nodes by how many communities they share, without visiting all pairs.

Nodes with the same memberships in both covers form a *class*. Pairs of classes are counted in
two ways, both exact:

- Between *light* classes, which have few memberships: count the pairs under each set of
  communities, then use inclusion and exclusion. A class with O memberships costs at most 2^O,
  however large its communities are.
- Pairs with a *heavy* class: visit those that share a community, by a sparse product.

The line between light and heavy is drawn where the estimated work is least.
"""

from collections import Counter
from math import comb
from typing import Any, NamedTuple

import numpy as np

from ..model.arrays import Ints, batches, expand_ranges, largest, number_integers, run_starts
from ..model.cover import Cover
from ..model.errors import UndefinedScore

MAX_STEPS = 10**10
STEPS_PER_SUBSET = 2  # measured: pruning leaves few subsets, but each is sorted
MOST_LIGHT = 20
BATCH = 1 << 16


class Classes(NamedTuple):
    """Each class's communities, in order; the candidate's are numbered after the reference's."""

    community: Ints
    first: Ints
    length: Ints
    size: Ints  # how many nodes the class stands for
    boundary: int  # the first candidate community
    communities: int

    def only(self, chosen: Ints) -> "Classes":
        """Select some of the classes."""
        length = self.length[chosen]
        community = self.community.take(expand_ranges(self.first[chosen], length)[1])
        first = length.cumsum() - length
        return self._replace(
            community=community, first=first, length=length, size=self.size[chosen]
        )

    def class_numbers(self) -> Ints:
        """Return the class of each entry of `community`."""
        return np.arange(self.length.size).repeat(self.length)


class Cooccurrence(NamedTuple):
    """Pairs by the number of communities shared in each cover, and those where these agree."""

    in_reference: list[int]
    in_candidate: list[int]
    agreeing: int


def count_cooccurrence(X: Cover, Y: Cover) -> Cooccurrence:
    """Count the pairs of nodes, or refuse at once if that would take too long."""
    N = comb(X.nodes.size, 2)
    classes = _classes(X, Y)
    owner = classes.class_numbers()
    neighbours = np.bincount(owner, np.bincount(classes.community)[classes.community])
    is_light = _plan(classes.length, neighbours, N)

    pairs = _between_light(classes.only(np.flatnonzero(is_light)))
    base = largest(classes.length) + 1
    in_x = np.bincount(owner[classes.community < X.count], None, classes.length.size)
    within = classes.size * (classes.size - 1) // 2
    _add(pairs, in_x + base * (classes.length - in_x), within, base)
    if not is_light.all():
        pairs.update(_with_heavy(classes, is_light, neighbours, base))
    pairs[0, 0] += N - sum(pairs.values())

    in_reference, in_candidate = [0] * base, [0] * base
    for (j, k), number in pairs.items():
        in_reference[j] += number
        in_candidate[k] += number
    return Cooccurrence(in_reference, in_candidate, sum(pairs[j, j] for j in range(base)))


def _classes(X: Cover, Y: Cover) -> Classes:
    """Group the nodes that are in some community by their memberships."""
    length = X.multiplicity + Y.multiplicity
    first = X.first + Y.first
    community = np.empty(X.community.size + Y.community.size, np.int64)
    community[expand_ranges(first, X.multiplicity)[1]] = X.community
    community[expand_ranges(first + X.multiplicity, Y.multiplicity)[1]] = Y.community + X.count
    covered, count = np.flatnonzero(length), X.count + Y.count
    # A hash only brings likely equals together; they are then compared in full.
    tokens = np.random.default_rng(0).integers(2**63, size=count)
    order = covered[np.add.reduceat(tokens.take(community), first[covered]).argsort()]
    nodes = Classes(community, first, length, length, X.count, count).only(order)
    owner = nodes.class_numbers()
    before = np.arange(owner.size) - nodes.length.take(owner)
    is_new = run_starts(nodes.length)
    is_new[owner[nodes.community != nodes.community.take(before)]] = True
    leaders = np.flatnonzero(is_new)
    return nodes.only(leaders)._replace(size=np.diff(leaders, append=order.size))


def _plan(length: Ints, neighbours: Any, N: int) -> Any:
    """Mark the light classes."""
    most = min(MOST_LIGHT, 62 - N.bit_length(), largest(length))  # sums must fit int64
    as_light = STEPS_PER_SUBSET * 2.0 ** np.arange(most + 1) * np.bincount(length)[: most + 1]
    as_heavy = np.bincount(length, neighbours)[: most + 1]
    steps = neighbours.sum() + (as_light - as_heavy).cumsum()
    if steps.min() > MAX_STEPS:
        raise UndefinedScore(
            f"Omega would take about {steps.min():.0e} steps here, past its limit of "
            f"{MAX_STEPS:.0e}: too many nodes are each in many huge communities.",
            "Use cq.onmi or cq.average_f1, or pass a sample of the nodes as nodes=.",
        )
    return length <= steps.argmin()


def _between_light(classes: Classes) -> Counter[tuple[int, int]]:
    """Count pairs from different classes by (communities shared in X, in Y)."""
    # moments[r, s]: the pairs under each set of r reference and s candidate communities.
    moments = np.zeros((MOST_LIGHT + 1, MOST_LIGHT + 1), np.int64)
    owner = classes.class_numbers()
    size = classes.size.take(owner)
    remaining = (classes.first + classes.length).take(owner) - np.arange(owner.size) - 1

    def extend(entry: Ints, parent: Ints, parent_in_x: Ints, depth: int) -> None:
        """Tally the sets made of a parent set and each entry's community, then their supersets."""
        keys = parent * classes.communities + classes.community.take(entry)
        order = keys.argsort()
        keys, entry = keys.take(order), entry.take(order)
        is_start = run_starts(keys)
        # A set that one class holds alone has no pair of classes, and nor have its supersets.
        shared = ~(is_start & np.append(is_start[1:], True))
        keys, entry, is_start = keys[shared], entry[shared], is_start[shared]
        if not entry.size:
            return
        starts, sizes = is_start.nonzero()[0], size.take(entry)
        pairs = (np.add.reduceat(sizes, starts) ** 2 - np.add.reduceat(sizes**2, starts)) // 2
        parent, last = np.divmod(keys[starts], classes.communities)
        in_x = parent_in_x.take(parent) + (last < classes.boundary)
        np.add.at(moments.ravel(), in_x * moments.shape[1] + depth - in_x, pairs)
        subset, later, bounds = (
            is_start.cumsum() - 1,
            remaining.take(entry),
            np.append(starts, entry.size),
        )
        for sets in batches(np.add.reduceat(later, starts), BATCH):
            part = slice(bounds[sets.start], bounds[sets.stop])
            which, next_entry = expand_ranges(entry[part] + 1, later[part])
            if which.size:
                extend(next_entry, subset[part].take(which), in_x, depth + 1)

    if owner.size:
        extend(np.arange(owner.size), np.zeros_like(owner), np.zeros(1, np.int64), 1)
    pairs: Counter[tuple[int, int]] = Counter()
    for r, s in np.argwhere(moments).tolist():
        for j in range(r + 1):
            for k in range(s + 1):
                ways = (-1) ** (r - j + s - k) * comb(r, j) * comb(s, k)
                pairs[j, k] += ways * int(moments[r, s])
    return pairs


def _with_heavy(
    classes: Classes, is_light: Any, neighbours: Any, base: int
) -> dict[tuple[int, int], int]:
    """Count pairs from different classes, one or both heavy, that share a community."""
    from scipy.sparse import csr_array

    def matrix(values: Ints) -> Any:
        pointers = np.append(classes.first, classes.community.size)
        return csr_array(
            (values, classes.community, pointers), (is_light.size, classes.communities)
        )

    # An entry of the product is j + base * k, for j communities shared in X and k in Y.
    digits = matrix(np.where(classes.community < classes.boundary, 1, base))
    holders = matrix(np.ones_like(classes.community)).T.tocsr()
    # Two heavy classes meet twice, so count every meeting with a light one twice too.
    partners = classes.size * (1 + is_light)
    heavy = np.flatnonzero(~is_light)
    doubled: Counter[tuple[int, int]] = Counter()
    budget = max(4 * BATCH, classes.community.size)
    for batch in batches(np.minimum(neighbours[heavy], is_light.size), budget):
        rows = heavy[batch]
        product = digits[rows] @ holders
        met = np.diff(product.indptr)
        weights = partners.take(product.indices) * classes.size[rows].repeat(met)
        weights[product.indices == rows.repeat(met)] = 0
        _add(doubled, product.data, weights, base)
    return {shared: number // 2 for shared, number in doubled.items()}


def _add(pairs: Counter[tuple[int, int]], codes: Ints, numbers: Ints, base: int) -> None:
    """Add numbers of pairs, each under its code j + base * k."""
    distinct = np.arange(base * base) if base * base <= 2 * BATCH else None
    if distinct is None:
        codes, distinct = number_integers(codes)
    totals = np.zeros(distinct.size, np.int64)
    np.add.at(totals, codes, numbers)
    used = totals.nonzero()[0]
    for code, number in zip(distinct[used].tolist(), totals[used].tolist(), strict=True):
        pairs[code % base, code // base] += number
