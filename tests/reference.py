"""Slow formulas, straight from the definitions, sharing no code with the package.

Each takes a list of sets. Graph scores use a dense adjacency matrix; comparisons visit every pair.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product
from math import comb, exp, log, log2, sqrt
from statistics import fmean

import numpy as np
from scipy.optimize import linear_sum_assignment, minimize_scalar


class Dense:
    """A[u, v], with an undirected loop counted twice."""

    def __init__(self, G, weight="weight"):
        self.nodes, self.directed, self.A = list(G), G.is_directed(), Counter()
        for u, v, data in G.edges(data=True):
            self.A[u, v] += data.get(weight, 1)
            if not self.directed:
                self.A[v, u] += data.get(weight, 1)
        self.out = {u: self.between([u], G) for u in G}
        self.into = {v: self.between(G, [v]) for v in G}
        self.W = sum(self.out.values())
        self.m = self.W if self.directed else self.W / 2

    def between(self, sources, targets):
        return sum(self.A[u, v] for u in sources for v in targets)

    def inner(self, c):
        return self.between(c, c) / (1 if self.directed else 2)

    def cut(self, c):
        return self.between(c, set(self.nodes) - c)

    def volume(self, c):
        return sum(self.out[v] for v in c)


def pairs_of(G, nodes):
    return list((permutations if G.is_directed() else combinations)(nodes, 2))


def overlap_counts(cover):
    return Counter(v for c in cover for v in c)


def fuzzy_modularity(G, shares, resolution=1, weight="weight"):
    g = Dense(G, weight)
    return (
        sum(
            c[u] * c[v] * (g.A[u, v] - resolution * g.out[u] * g.into[v] / g.W)
            for c in shares
            for u, v in product(c, c)
        )
        / g.W
    )


def eq(G, cover, **options):
    counts = overlap_counts(cover)
    return fuzzy_modularity(G, [{v: 1 / counts[v] for v in c} for c in cover], **options)


def modularity(G, partition, **options):
    return fuzzy_modularity(G, [dict.fromkeys(c, 1) for c in partition], **options)


def coverage(G, cover):
    g = Dense(G)
    return sum(w for (u, v), w in g.A.items() if any({u, v} <= c for c in cover)) / g.W


def mean_over(cover, score, average):
    filled = [c for c in cover if c]
    weights = [len(c) if average == "size" else 1 for c in filled]
    return sum(w * score(c) for w, c in zip(weights, filled, strict=True)) / sum(weights)


def conductance(G, cover, average="uniform"):
    g = Dense(G)

    def of(c):
        smaller = min(g.volume(c), g.volume(set(G) - c))
        return g.cut(c) / smaller if smaller else 1

    return mean_over(cover, of, average)


def internal_density(G, cover, average="uniform"):
    return mean_over(cover, lambda c: density(G, c) if len(c) > 1 else 0, average)


def performance(G, partition):
    return fmean(G.has_edge(u, v) == any({u, v} <= c for c in partition) for u, v in pairs_of(G, G))


def cpm(G, partition, resolution):
    return sum(Dense(G).inner(c) - resolution * len(pairs_of(G, c)) for c in partition)


def erdos_renyi_modularity(G, partition):
    m = Dense(G).m
    return cpm(G, partition, m / len(pairs_of(G, G))) / m


def modularity_density(G, partition):
    g = Dense(G)
    return sum((2 * g.inner(c) - g.cut(c)) / len(c) for c in partition if c)


def z_modularity(G, partition):
    g = Dense(G)
    p = sum((g.volume(c) / g.W) ** 2 for c in partition)
    return modularity(G, partition) / sqrt(p * (1 - p))


def divergence(x, y):
    plain = sum(p * log(p / q) for p, q in ((x, y), (1 - x, 1 - y)) if p)
    return plain if x >= y else -plain


def surprise(G, partition):
    r = sum(len(pairs_of(G, c)) for c in partition) / len(pairs_of(G, G))
    return Dense(G).m * divergence(coverage(G, partition), r)


def density(G, nodes):
    return fmean(G.has_edge(u, v) for u, v in pairs_of(G, nodes))


def significance(G, partition):
    p = density(G, G)
    return sum(len(pairs_of(G, c)) * divergence(density(G, c), p) for c in partition if len(c) > 1)


def map_equation(G, partition):
    """Each codebook's entropy, times how often it is used."""

    def cost(rates):
        return -sum(rate * log2(rate / sum(rates)) for rate in rates if rate)

    g = Dense(G)
    index = cost([g.cut(c) / g.W for c in partition])
    return index + sum(cost([g.cut(c) / g.W, *(g.out[v] / g.W for v in c)]) for c in partition)


def signed_modularity(G, partition):
    top = bottom = 0
    for sign in (1, -1):
        layer = type(G)()
        layer.add_nodes_from(G)
        edges = G.edges(data="weight", default=1)
        layer.add_weighted_edges_from((u, v, sign * w) for u, v, w in edges if sign * w > 0)
        if m := Dense(layer).m:
            top, bottom = top + sign * m * modularity(layer, partition), bottom + m
    return top / bottom


def bipartite_modularity(G, partition, top_nodes, resolution=1):
    g = Dense(G)
    return (
        sum(
            g.A[u, v] - resolution * g.out[u] * g.out[v] / g.m
            for c in partition
            for u, v in product(c & top_nodes, c - top_nodes)
        )
        / g.m
    )


def nicosia_modularity(G, cover, p=30):
    g, counts, total = Dense(G), overlap_counts(cover), 0
    for c in filter(None, cover):
        sigma = {v: 1 / (1 + exp(p - 2 * p * (1 / counts[v] if v in c else 0))) for v in G}
        beta = {u: fmean(sigma[u] * sigma[v] for v in G) for u in G}
        for u, v in product(G, G):
            total += sigma[u] * sigma[v] * g.A[u, v]
            total -= beta[u] * g.out[u] * beta[v] * g.into[v] / g.W
    return total / g.W


def lazar_modularity(G, cover):
    def inwardness(v, c):
        others = set(G[v]) - {v}
        return (len(others & c) - len(others - c)) / len(others) / counts[v] if others else 0

    counts = overlap_counts(cover)
    terms = [
        fmean(inwardness(v, c) for v in c) * density(G, c) if len(c) > 1 else 0 for c in cover if c
    ]
    return sum(terms) / len(terms)


def same(X, Y):
    return Counter(map(frozenset, filter(None, X))) == Counter(map(frozenset, filter(None, Y)))


def ratio(top, bottom, X, Y):
    return float(top / bottom) if abs(bottom) > 1e-12 else float(same(X, Y))


def universe(X, Y):
    return set().union(*X, *Y)


def shared_counts(X, Y, nodes=None):
    pairs = combinations(nodes or universe(X, Y), 2)
    return [tuple(sum({u, v} <= c for c in side) for side in (X, Y)) for u, v in pairs]


def pair_counts(X, Y):
    counts = Counter(shared_counts(X, Y))
    return counts[1, 1], counts[1, 0], counts[0, 1], counts[0, 0]


def wallace(X, Y):
    a11, a10, a01, _ = pair_counts(X, Y)
    return ratio(a11, a11 + a10, X, Y), ratio(a11, a11 + a01, X, Y)


def mean_wallace(X, Y):
    return fmean(wallace(X, Y))


def fowlkes_mallows(X, Y):
    a11, a10, a01, _ = pair_counts(X, Y)
    return ratio(a11, sqrt((a11 + a10) * (a11 + a01)), X, Y)


def rand_index(X, Y):
    counts = shared_counts(X, Y)
    return ratio(sum(j == k for j, k in counts), len(counts), X, Y)


def jaccard_index(X, Y):
    a11, a10, a01, _ = pair_counts(X, Y)
    return ratio(a11, a11 + a10 + a01, X, Y)


def ari(X, Y):
    a11, a10, a01, a00 = pair_counts(X, Y)
    E = Fraction((a11 + a10) * (a11 + a01), a11 + a10 + a01 + a00 or 1)
    return ratio(a11 - E, Fraction(2 * a11 + a10 + a01, 2) - E, X, Y)


def table(X, Y):
    return np.array([[len(x & y) for y in Y] for x in X])


def classification_error(X, Y):
    counts = table(X, Y)
    return 1 - counts[linear_sum_assignment(counts, maximize=True)].sum() / counts.sum()


def purity(X, Y):
    return sum(max(len(x & y) for x in X) for y in Y) / sum(map(len, X))


def van_dongen(X, Y):
    return 1 - (purity(X, Y) + purity(Y, X)) / 2


def element_centric(X, Y, alpha=0.9):
    """From the personalised PageRank vectors of the paper."""
    nodes = list(universe(X, Y))

    def pagerank(side):
        P = [[sum(1 / len(c) for c in side if {u, v} <= c) for v in nodes] for u in nodes]
        return (1 - alpha) * np.linalg.inv(np.eye(len(nodes)) - alpha * np.array(P))

    return fmean(1 - abs(pagerank(X) - pagerank(Y)).sum(1) / (2 * alpha))


def h(p):
    return -p * log(p) if p else 0


def entropy(X):
    return sum(h(len(x) / sum(map(len, X))) for x in X)


def mutual_information(X, Y):
    n = sum(map(len, X))
    cells = [(len(x & y), len(x), len(y)) for x, y in product(X, Y)]
    return sum(k / n * log(n * k / (a * b)) for k, a, b in cells if k)


def mean_entropy(X, Y, method):
    x, y = entropy(X), entropy(Y)
    means = {
        "arithmetic": (x + y) / 2,
        "geometric": sqrt(x * y),
        "max": max(x, y),
        "min": min(x, y),
    }
    return means[method]


def nmi(X, Y, average_method="arithmetic"):
    return ratio(mutual_information(X, Y), mean_entropy(X, Y, average_method), X, Y)


def expected_mutual_information(row_sizes, column_sizes):
    """Every term, with its probability in exact integers."""
    n, total = sum(row_sizes), 0
    for (a, s), (b, t) in product(Counter(row_sizes).items(), Counter(column_sizes).items()):
        for k in range(max(1, a + b - n), min(a, b) + 1):
            chance = comb(a, k) * comb(n - a, b - k) / comb(n, b)
            total += s * t * chance * k / n * log(n * k / (a * b))
    return total


def ami(X, Y, average_method="max"):
    E = expected_mutual_information([len(x) for x in X], [len(y) for y in Y])
    return ratio(mutual_information(X, Y) - E, mean_entropy(X, Y, average_method) - E, X, Y)


def variation_of_information(X, Y):
    return entropy(X) + entropy(Y) - 2 * mutual_information(X, Y)


def homogeneity(X, Y):
    return mutual_information(X, Y) / entropy(X) if entropy(X) else 1


def completeness(X, Y):
    return homogeneity(Y, X)


def reduced_mutual_information(X, Y):
    X = list(filter(None, X))

    def log_multichoose(t, alpha):
        return sum(log((alpha + s) / (s + 1)) for s in range(t))

    def least(columns):
        def cost(log_alpha):
            alpha = exp(log_alpha)
            return sum(
                log_multichoose(sum(column), len(X) * alpha)
                - sum(log_multichoose(cell, alpha) for cell in column)
                for column in columns
            )

        start = min(range(-40, 41), key=cost)
        found = minimize_scalar(cost, bounds=(start - 1, start + 1), options={"xatol": 1e-9})
        return min(found.fun, cost(start))

    def information(Y):
        counts = table(X, Y)
        plain = sum(
            sign * sum(log(s + 1) for s in range(t))
            for sign, sizes in (
                (1, [counts.sum(), *counts.flat]),
                (-1, [*counts.sum(0), *counts.sum(1)]),
            )
            for t in sizes
        )
        return plain + least([counts.sum(1).tolist()]) - least(counts.T.tolist())

    return ratio(information(Y), information(X), X, Y)


def onmi(X, Y, variant="max", nodes=None):
    n = len(nodes or universe(X, Y))

    def H(x):
        return h(len(x) / n) + h((n - len(x)) / n)

    def given(x, side):
        options = [H(x)]
        for y in side:
            h11, h10, h01, h00 = (
                h(count / n) for count in (len(x & y), len(x - y), len(y - x), n - len(x | y))
            )
            if h11 + h00 > h10 + h01 + 1e-12:
                options.append(h11 + h10 + h01 + h00 - H(y))
        return min(options)

    H_X, H_Y = sum(map(H, X)), sum(map(H, Y))
    if not (H_X and H_Y):
        return float(same(X, Y))
    if variant == "lfk":
        left = [[given(x, b) / H(x) if H(x) else 1 for x in a if x] for a, b in ((X, Y), (Y, X))]
        return 1 if same(X, Y) else 1 - fmean(map(fmean, left))
    shared = (H_X - sum(given(x, Y) for x in X) + H_Y - sum(given(y, X) for y in Y)) / 2
    return shared / (max(H_X, H_Y) if variant == "max" else (H_X + H_Y) / 2)


def omega(X, Y, nodes=None):
    counts = shared_counts(X, Y, nodes)
    if not counts:
        return float(same(X, Y))
    in_x, in_y = (Counter(side) for side in zip(*counts, strict=True))
    observed = Fraction(sum(j == k for j, k in counts), len(counts))
    expected = Fraction(sum(in_x[j] * in_y[j] for j in in_x), len(counts) ** 2)
    return ratio(observed - expected, 1 - expected, X, Y)


def average_f1(X, Y):
    def one_way(ours, theirs):
        return fmean(max(2 * len(x & y) / (len(x) + len(y)) for y in theirs) for x in ours if x)

    return (one_way(X, Y) + one_way(Y, X)) / 2


def jaccard(x, y):
    return len(x & y) / len(x | y)


def average_jaccard(X, Y):
    sides = (X, Y), (Y, X)
    return fmean(fmean(max(jaccard(x, y) for y in b) for x in a if x) for a, b in sides)


def overlap_f1(X, Y):
    x, y = ({v for v, count in overlap_counts(side).items() if count > 1} for side in (X, Y))
    return ratio(2 * len(x & y), len(x) + len(y), X, Y)


def best_matching(X, Y):
    """The most nodes kept, and then the largest sum of F1, over every matching, in fractions."""

    @cache
    def best(i, free):
        if i == len(X):
            return 0, 0
        options = [best(i + 1, free)]
        for j in free:
            if shared := len(X[i] & Y[j]):
                kept, f1 = best(i + 1, free - {j})
                options.append((kept + shared, f1 + Fraction(2 * shared, len(X[i]) + len(Y[j]))))
        return max(options)

    return best(0, frozenset(range(len(Y))))


def accuracy(X, Y):
    return best_matching(X, Y)[0] / len(universe(X, Y))


def matched_f1(X, Y):
    return float(best_matching(X, Y)[1] / sum(map(bool, X)))
