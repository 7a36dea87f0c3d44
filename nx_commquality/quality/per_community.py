"""Scores with a value for each community, taken as a plain set. NaN stands for 0/0."""

import numpy as np

from ..model.arrays import Floats, Ints, Numbers, maxima
from ..model.numerics import divide
from .domain import Domain
from .modularity import modularity_terms, shared_equally
from .tally import Tally
from .triangles import in_inner_triangle

NAN = np.nan


def member_mean(tally: Tally, per_membership: Numbers) -> Floats:
    """Average a value over each community's members."""
    return divide(tally.per_community(per_membership), tally.size, NAN)


def _out_degree_fraction(tally: Tally) -> Floats:
    return divide(tally.outer_degree, tally.per_membership(tally.graph.out_degree), 0)


@Domain(weights="signed")
def size_of(tally: Tally) -> Ints:
    """Return the number of members."""
    return tally.size


@Domain(scaling="proportional")
def internal_weight_of(tally: Tally) -> Floats:
    """Return the weight of the edges inside."""
    return tally.inner


@Domain(scaling="proportional")
def cut_of(tally: Tally) -> Floats:
    """Return the weight of the edges that leave."""
    return tally.cut


@Domain(scaling="proportional")
def volume_of(tally: Tally) -> Floats:
    """Return the sum of the degrees."""
    return tally.volume


@Domain()
def modularity_of(tally: Tally, resolution: float = 1) -> Floats:
    """Return the term of Q or EQ, the one column that discounts shared nodes."""
    if not tally.graph.total:
        return np.full(tally.cover.count, NAN)
    return modularity_terms(shared_equally(tally), resolution)


@Domain()
def conductance_of(tally: Tally) -> Floats:
    """Return the cut over the smaller of the two sides' volumes."""
    return divide(tally.cut, np.minimum(tally.volume, tally.rest_volume), NAN)


@Domain(weights="ignored")
def internal_density_of(tally: Tally) -> Floats:
    """Return the share of the pairs inside that are linked."""
    return divide(tally.inner, tally.pairs(tally.size), NAN)


@Domain(scaling="proportional")
def average_degree_of(tally: Tally) -> Floats:
    """Return the mean inner degree."""
    return member_mean(tally, tally.inner_degree)


@Domain(scaling="proportional")
def expansion_of(tally: Tally) -> Floats:
    """Return the cut for each member."""
    return divide(tally.cut, tally.size, NAN)


@Domain(scaling="proportional")
def cut_ratio_of(tally: Tally) -> Floats:
    """Return the cut for each pair that could be cut."""
    return divide(tally.cut, tally.size * (tally.n - tally.size), NAN)


@Domain()
def normalized_cut_of(tally: Tally) -> Floats:
    """Return the cut over each side's volume, added up."""
    return divide(tally.cut, tally.volume, NAN) + divide(tally.cut, tally.rest_volume, NAN)


@Domain()
def max_odf_of(tally: Tally) -> Floats:
    """Return the largest share of a member's degree that leaves."""
    most = maxima(tally.cover.community, _out_degree_fraction(tally), tally.cover.count)
    return np.where(tally.volume > 0, most, NAN)


@Domain()
def avg_odf_of(tally: Tally) -> Floats:
    """Return the mean share of a member's degree that leaves."""
    return np.where(tally.volume > 0, member_mean(tally, _out_degree_fraction(tally)), NAN)


@Domain()
def flake_odf_of(tally: Tally) -> Floats:
    """Return the share of members with over half their degree outside, rounding aside."""
    return member_mean(tally, _out_degree_fraction(tally) > 0.5 + 1e-12)


@Domain(weights="ignored")
def fomd_of(tally: Tally) -> Floats:
    """Return the share of members whose inner degree is above the graph's median degree."""
    return member_mean(tally, tally.inner_degree > np.median(tally.graph.out_degree))


@Domain(weights="ignored")
def tpr_of(tally: Tally) -> Floats:
    """Return the share of members in a triangle that lies inside."""
    return member_mean(tally, in_inner_triangle(tally))


@Domain(weights="ignored")
def components_of(tally: Tally) -> Ints:
    """Return the number of connected pieces, whatever the edges' directions."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import connected_components

    community = tally.cover.community
    u, v = (end.astype(np.int32) for end in tally.inner_edges())
    count, piece = connected_components(
        csr_array((np.ones(u.size), (u, v)), community.shape * 2), False
    )
    return np.bincount(maxima(piece, community, count), None, tally.cover.count)
