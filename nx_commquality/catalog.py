"""One row for each measure. It drives the reports, the command line, the docs and the tests."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from inspect import Parameter, signature
from math import inf
from typing import Any, Literal

from .comparison import covers, information, matching, pairs, reduced
from .model.errors import check_choice
from .quality import counting, modularity, overlapping, statistical, variants


@dataclass(frozen=True)
class Measure:
    """A public function, its formula over a `Tally` or an `Overlap`, and facts about it."""

    function: Callable[..., float]
    formula: Callable[..., float]
    low: float  # the range holds at default options
    high: float
    takes: Literal["partition", "cover", "shares"] = "partition"
    higher_is_better: bool = True
    directed: bool = True  # graph scores: accepts a directed graph
    weights: Literal["used", "signed", "ignored"] = "used"  # graph scores
    symmetric: bool = True  # comparisons

    @property
    def name(self) -> str:
        """The name of the public function."""
        return self.function.__name__

    @property
    def summary(self) -> str:
        """The first line of the docstring."""
        return (self.function.__doc__ or "").partition("\n")[0]

    @cached_property
    def on_graph(self) -> bool:
        """Whether it scores communities on a graph, rather than against other communities."""
        return "G" in signature(self.function).parameters

    @cached_property
    def options(self) -> dict[str, bool]:
        """The formula's options, each with whether it is required."""
        _, *options = signature(self.formula).parameters.values()
        return {option.name: option.default is Parameter.empty for option in options}

    def apply(self, subject: object, options: Mapping[str, Any]) -> float:
        """Compute the formula, with those of the options that it takes."""
        return self.formula(subject, **{k: v for k, v in options.items() if k in self.options})


# fmt: off
_ROWS = [
    Measure(modularity.modularity, modularity.modularity_of, -0.5, 1),
    Measure(counting.coverage, counting.coverage_of, 0, 1),
    Measure(counting.performance, counting.performance_of, 0, 1, weights="ignored"),
    Measure(variants.cpm, variants.cpm_of, -inf, inf),
    Measure(variants.erdos_renyi_modularity, variants.erdos_renyi_modularity_of, -1, 1),
    Measure(variants.modularity_density, variants.modularity_density_of, -inf, inf, directed=False),
    Measure(variants.z_modularity, variants.z_modularity_of, -inf, inf, directed=False),
    Measure(variants.signed_modularity, variants.signed_modularity_of, -1, 1, weights="signed"),
    Measure(variants.bipartite_modularity, variants.bipartite_modularity_of, -0.5, 1,
            directed=False),
    Measure(statistical.surprise, statistical.surprise_of, -inf, inf),
    Measure(statistical.significance, statistical.significance_of, -inf, inf, weights="ignored"),
    Measure(statistical.map_equation, statistical.map_equation_of, 0, inf, directed=False,
            higher_is_better=False),

    Measure(modularity.eq, modularity.modularity_of, -0.5, 1, "cover"),
    Measure(overlapping.nicosia_modularity, overlapping.nicosia_modularity_of, -1, 1, "cover"),
    Measure(overlapping.lazar_modularity, overlapping.lazar_modularity_of, -1, 1, "cover",
            directed=False, weights="ignored"),
    Measure(overlapping.fuzzy_modularity, modularity.modularity_of, -0.5, 1, "shares"),

    Measure(information.nmi, information.nmi_of, 0, 1),
    Measure(information.ami, information.ami_of, -inf, 1),
    Measure(pairs.ari, pairs.ari_of, -0.5, 1),
    Measure(pairs.rand_index, pairs.rand_index_of, 0, 1),
    Measure(pairs.jaccard_index, pairs.jaccard_index_of, 0, 1),
    Measure(pairs.mean_wallace, pairs.mean_wallace_of, 0, 1),
    Measure(pairs.fowlkes_mallows, pairs.fowlkes_mallows_of, 0, 1),
    Measure(matching.classification_error, matching.classification_error_of, 0, 1,
            higher_is_better=False),
    Measure(matching.van_dongen, matching.van_dongen_of, 0, 1, higher_is_better=False),
    Measure(matching.purity, matching.purity_of, 0, 1, symmetric=False),
    Measure(matching.element_centric, matching.element_centric_of, 0, 1),
    Measure(information.mutual_information, information.mutual_information_of, 0, inf),
    Measure(information.variation_of_information, information.variation_of_information_of, 0, inf,
            higher_is_better=False),
    Measure(information.homogeneity, information.homogeneity_of, 0, 1, symmetric=False),
    Measure(information.completeness, information.completeness_of, 0, 1, symmetric=False),
    Measure(reduced.reduced_mutual_information, reduced.reduced_mutual_information_of, -inf, 1,
            symmetric=False),

    Measure(covers.onmi, covers.onmi_of, 0, 1, "cover"),
    Measure(covers.omega, covers.omega_of, -inf, 1, "cover"),
    Measure(covers.average_f1, covers.average_f1_of, 0, 1, "cover"),
]
# fmt: on

CATALOG = {measure.name: measure for measure in _ROWS}


def lookup(name: str, among: Mapping[str, Measure] = CATALOG) -> Measure:
    """Return a measure by name, or list the valid names."""
    check_choice("measure", name, among)
    return among[name]
