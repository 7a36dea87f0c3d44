"""Comparisons that ask how much one partition tells about the other."""

import math
from collections.abc import Callable
from typing import Literal, TypeAlias

from ..inputs.communities import Communities
from ..model.errors import check_choice, non_negative
from ..model.numerics import clamp
from .chance import expected_mutual_information
from .overlap import Overlap, entropy_of_sizes
from .scope import Missing

Average: TypeAlias = Literal["arithmetic", "geometric", "max", "min"]
AVERAGES: dict[str, Callable[[float, float], float]] = {
    "arithmetic": lambda x, y: (x + y) / 2,
    "geometric": lambda x, y: math.sqrt(x * y),
    "max": max,
    "min": min,
}


def in_base(nats: float, base: float | None) -> float:
    """Convert nats to the unit of another base."""
    if base is None:
        return nats
    if non_negative("base", base) <= 1:
        raise ValueError(f"base must be above 1, such as 2 for bits, not {base}.")
    return nats / math.log(base)


def mean_entropy(overlap: Overlap, average_method: str) -> float:
    """Return the chosen mean of H(X) and H(Y)."""
    check_choice("average_method=", average_method, AVERAGES)
    return AVERAGES[average_method](*overlap.entropies[:2])


def entropy(
    communities: Communities, *, base: float | None = None, missing: Missing = "raise"
) -> float:
    r"""The entropy of a partition: how uncertain a random node's community is.

    .. math:: H = -\sum_i \frac{a_i}{n} \ln \frac{a_i}{n}

    Community :math:`i` holds :math:`a_i` of the :math:`n` nodes.

    Parameters
    ----------
    communities : list of sets, dict or flat labels
        A partition, in any form of :doc:`/input`.
    base : float, optional
        The base of the logarithm: 2 gives bits. By default the result is in nats.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes whose label is null.

    Returns
    -------
    float
        From 0, for one community, to :math:`\ln n`, for singletons.

    See Also
    --------
    mutual_information : What two partitions share of it.

    Examples
    --------
    >>> cq.entropy([{0, 1}, {2, 3}], base=2)
    1.0
    """
    cover = Overlap.of_itself(communities, missing).reference
    return in_base(entropy_of_sizes(cover.sizes, cover.nodes.size), base)


def mutual_information_of(overlap: Overlap, base: float | None = None) -> float:
    """Return H(X) + H(Y) - H(X, Y), grouped to be exact where one side refines the other."""
    *sides, joint = overlap.entropies
    nats = 0.0 if overlap.independent else clamp(min(sides) - (joint - max(sides)), 0, min(sides))
    return in_base(nats, base)


def mutual_information(
    reference: Communities,
    candidate: Communities,
    *,
    base: float | None = None,
    missing: Missing = "raise",
) -> float:
    r"""Mutual information: how much a node's community in one partition tells of the other.

    .. math:: I = \sum_{ij} \frac{n_{ij}}{n} \ln \frac{n \, n_{ij}}{a_i b_j}
                = H(X) + H(Y) - H(X, Y)

    Here :math:`n_{ij}` is the `contingency_table` of the :math:`n` nodes, with row sums
    :math:`a_i` and column sums :math:`b_j`. :math:`H` is the `entropy`: of the reference
    :math:`X`, of the candidate :math:`Y`, or of their intersections.

    Parameters
    ----------
    reference, candidate : list of sets, dict or flat labels
        Two partitions, in any form of :doc:`/input`.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes that one side leaves out. "ignore" keeps the common nodes.
    base : float, optional
        The base of the logarithm: 2 gives bits. By default the result is in nats.

    Returns
    -------
    float
        From 0 to the smaller of the two entropies; higher is better. Symmetric.

    See Also
    --------
    nmi, ami : The same, scaled to compare across inputs.
    entropy : Its upper bound.

    References
    ----------
    Cover and Thomas, "Elements of information theory", Wiley, 1991.
    https://doi.org/10.1002/0471200611

    Examples
    --------
    >>> round(cq.mutual_information([{0, 1, 2}, {3, 4, 5}], [{0, 1}, {2, 3}, {4, 5}], base=2), 4)
    0.6667
    """
    return mutual_information_of(Overlap.of_partitions(reference, candidate, missing), base)


def nmi_of(overlap: Overlap, average_method: Average = "arithmetic") -> float:
    """Return I over the mean entropy."""
    return clamp(
        overlap.ratio(mutual_information_of(overlap), mean_entropy(overlap, average_method))
    )


def nmi(
    reference: Communities,
    candidate: Communities,
    *,
    average_method: Average = "arithmetic",
    missing: Missing = "raise",
) -> float:
    r"""Normalised mutual information.

    .. math:: \mathrm{NMI} = \frac{I}{\operatorname{mean}(H(X), H(Y))}

    Here :math:`I` is the `mutual_information` of the reference :math:`X` and the candidate
    :math:`Y`, and :math:`H` is the `entropy`.

    Parameters
    ----------
    reference, candidate : list of sets, dict or flat labels
        Two partitions, in any form of :doc:`/input`.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes that one side leaves out. "ignore" keeps the common nodes.
    average_method : {"arithmetic", "geometric", "max", "min"}
        Which mean of the two entropies to divide by.

    Returns
    -------
    float
        From 0 to 1; higher is better. Symmetric. It rewards many small communities, even
        random ones, which `ami` corrects.

    See Also
    --------
    ami : Corrected for chance.
    onmi : For communities that overlap.

    Notes
    -----
    The default is :math:`2I / (H(X) + H(Y))`, also known as the V-measure. Some tutorials
    print a product in place of that sum, which can exceed 1.

    References
    ----------
    Danon, Díaz-Guilera, Duch and Arenas, "Comparing community structure identification", J. Stat.
    Mech. P09008, 2005. https://doi.org/10.1088/1742-5468/2005/09/P09008

    Examples
    --------
    >>> round(cq.nmi([{0, 1, 2}, {3, 4, 5}], [{0, 1}, {2, 3}, {4, 5}]), 4)
    0.5158
    """
    return nmi_of(Overlap.of_partitions(reference, candidate, missing), average_method)


def ami_of(overlap: Overlap, average_method: Average = "max") -> float:
    """Return NMI with the chance level taken from top and bottom."""
    mean = mean_entropy(overlap, average_method)
    if overlap.identical or overlap.trivial:
        return float(overlap.identical)
    chance = expected_mutual_information(overlap)
    return clamp((mutual_information_of(overlap) - chance) / (mean - chance), -math.inf)


def ami(
    reference: Communities,
    candidate: Communities,
    *,
    average_method: Average = "max",
    missing: Missing = "raise",
) -> float:
    r"""Adjusted mutual information, normalised by the **larger** entropy.

    That is Vinh, Epps and Bailey's definition. scikit-learn's default is
    ``average_method="arithmetic"``; pass that to get its number.

    .. math:: \mathrm{AMI} = \frac{I - E[I]}{\max(H(X), H(Y)) - E[I]}

    Here :math:`I` is the `mutual_information` of the reference :math:`X` and the candidate
    :math:`Y`, and :math:`H` is the `entropy`. :math:`E[I]` is the mean of :math:`I` over all
    partitions with the same community sizes. It is computed, not sampled.

    Parameters
    ----------
    reference, candidate : list of sets, dict or flat labels
        Two partitions, in any form of :doc:`/input`.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes that one side leaves out. "ignore" keeps the common nodes.
    average_method : {"max", "arithmetic", "geometric", "min"}
        Which mean of the two entropies to use.

    Returns
    -------
    float
        At most 1; higher is better. Symmetric. Random partitions score about 0, and it can be
        negative.

    See Also
    --------
    nmi : Not corrected for chance.
    reduced_mutual_information : Another correction.

    References
    ----------
    Vinh, Epps and Bailey, "Information theoretic measures for clusterings comparison", JMLR 11,
    2837-2854, 2010.

    Examples
    --------
    >>> a, b = [{0, 1, 2}, {3, 4, 5}], [{0, 1}, {2, 3}, {4, 5}]
    >>> round(cq.ami(a, b), 4), round(cq.ami(a, b, average_method="arithmetic"), 4)
    (0.225, 0.2988)
    """
    return ami_of(Overlap.of_partitions(reference, candidate, missing), average_method)


def variation_of_information_of(overlap: Overlap, base: float | None = None) -> float:
    """Return H(X | Y) + H(Y | X)."""
    x, y, joint = overlap.entropies
    return in_base(clamp((joint - x) + (joint - y), 0, math.inf), base)


def variation_of_information(
    reference: Communities,
    candidate: Communities,
    *,
    base: float | None = None,
    missing: Missing = "raise",
) -> float:
    r"""Variation of information: what is lost and gained in going from one partition to the other.

    .. math:: \mathrm{VI} = H(X) + H(Y) - 2 I

    Here :math:`I` is the `mutual_information` of the reference :math:`X` and the candidate
    :math:`Y`, and :math:`H` is the `entropy`.

    Parameters
    ----------
    reference, candidate : list of sets, dict or flat labels
        Two partitions, in any form of :doc:`/input`.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes that one side leaves out. "ignore" keeps the common nodes.
    base : float, optional
        The base of the logarithm: 2 gives bits. By default the result is in nats.

    Returns
    -------
    float
        From 0 to :math:`\ln n`; **lower** is better. It is a metric.

    See Also
    --------
    nmi : A similarity from the same entropies.

    Notes
    -----
    igraph gives nats too; cdlib and clusim give bits.

    References
    ----------
    Meilă, "Comparing clusterings: an information based distance", J. Multivar. Anal. 98, 873-895,
    2007. https://doi.org/10.1016/j.jmva.2006.11.013

    Examples
    --------
    >>> round(cq.variation_of_information([{0, 1, 2}, {3, 4, 5}], [{0, 1}, {2, 3}, {4, 5}]), 4)
    0.8676
    """
    return variation_of_information_of(Overlap.of_partitions(reference, candidate, missing), base)


def homogeneity_of(overlap: Overlap) -> float:
    """Return I / H(X)."""
    return mutual_information_of(overlap) / x if (x := overlap.entropies[0]) else 1.0


def homogeneity(
    reference: Communities, candidate: Communities, *, missing: Missing = "raise"
) -> float:
    r"""Homogeneity: how far each candidate community stays within one reference community.

    .. math:: \frac{I}{H(\text{reference})}

    Here :math:`I` is the `mutual_information` of the two partitions, and :math:`H` is the
    `entropy`.

    Parameters
    ----------
    reference, candidate : list of sets, dict or flat labels
        Two partitions, in any form of :doc:`/input`.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes that one side leaves out. "ignore" keeps the common nodes.

    Returns
    -------
    float
        From 0 to 1; higher is better. As in scikit-learn, it is 1 if the reference is one
        community. Swapping the arguments gives `completeness`.

    See Also
    --------
    completeness : The other direction.
    nmi : The harmonic mean of the two.

    References
    ----------
    Rosenberg and Hirschberg, "V-measure: a conditional entropy-based external cluster evaluation
    measure", ACL Anthology D07-1043, 2007.

    Examples
    --------
    >>> round(cq.homogeneity([{0, 1, 2}, {3, 4, 5}], [{0, 1}, {2, 3}, {4, 5}]), 4)
    0.6667
    """
    return homogeneity_of(Overlap.of_partitions(reference, candidate, missing))


def completeness_of(overlap: Overlap) -> float:
    """Return I / H(Y)."""
    return mutual_information_of(overlap) / y if (y := overlap.entropies[1]) else 1.0


def completeness(
    reference: Communities, candidate: Communities, *, missing: Missing = "raise"
) -> float:
    r"""Completeness: how far each reference community stays within one candidate community.

    .. math:: \frac{I}{H(\text{candidate})}

    Here :math:`I` is the `mutual_information` of the two partitions, and :math:`H` is the
    `entropy`.

    Parameters
    ----------
    reference, candidate : list of sets, dict or flat labels
        Two partitions, in any form of :doc:`/input`.
    missing : {"raise", "singletons", "ignore"}
        What becomes of nodes that one side leaves out. "ignore" keeps the common nodes.

    Returns
    -------
    float
        From 0 to 1; higher is better. As in scikit-learn, it is 1 if the candidate is one
        community. Swapping the arguments gives `homogeneity`.

    See Also
    --------
    homogeneity : The other direction.
    nmi : The harmonic mean of the two.

    References
    ----------
    Rosenberg and Hirschberg, "V-measure: a conditional entropy-based external cluster evaluation
    measure", ACL Anthology D07-1043, 2007.

    Examples
    --------
    >>> round(cq.completeness([{0, 1, 2}, {3, 4, 5}], [{0, 1}, {2, 3}, {4, 5}]), 4)
    0.4206
    """
    return completeness_of(Overlap.of_partitions(reference, candidate, missing))
