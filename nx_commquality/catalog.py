"""`Measure`, and a row for each of ours. These drive reports, the command, docs and tests."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from inspect import Parameter, signature, unwrap
from math import inf
from typing import Any, Literal, get_args, get_origin, get_type_hints

from .comparison import best_match, covers, information, matching, pairs, reduced
from .model.errors import brief, check_choice, non_negative
from .quality import counting, means, modularity, overlapping, statistical, variants
from .quality.domain import DOMAINS, Domain

BY_NAME = Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY


@dataclass(frozen=True)
class Measure:
    """A measure of your own, for the ``measures=`` of any report.

    Parameters
    ----------
    function : callable
        Takes the graph as you gave it, or the truth as a list of sets; then the result as a list
        of sets. It returns a number; in `community_table`, one for each community. It also gets
        those of the report's options that it declares, such as `weight`.
    against : {"graph", "truth"}
        What its first argument is.
    higher_is_better : bool
        Which end `summarize` sets in bold, and which ranks first.

    Examples
    --------
    >>> largest = cq.Measure(lambda G, found: max(map(len, found)) / len(G), against="graph")
    >>> cq.evaluate(nx.barbell_graph(3, 0), [{0, 1, 2}, {3, 4, 5}], measures={"largest": largest})
    {'largest': 0.5}
    """

    function: Callable[..., Any]
    against: Literal["graph", "truth"]
    higher_is_better: bool = True

    def __post_init__(self) -> None:
        if not callable(self.function):
            raise TypeError(f"A Measure takes a function, not {brief(self.function)}.")
        check_choice("against=", self.against, ("graph", "truth"))


def declared_options(function: Callable[..., Any]) -> dict[str, bool]:
    """Return what a function takes by name after two arguments, each with whether it must."""
    try:
        options = list(signature(function).parameters.values())[2:]
    except ValueError:  # some compiled functions declare nothing
        return {}
    return {p.name: p.default is Parameter.empty for p in options if p.kind in BY_NAME}


@dataclass(frozen=True, kw_only=True)
class BuiltIn(Measure):
    """One of our measures. Reports call its `formula` on a `Tally` or `Overlap` that all share."""

    formula: Callable[..., Any]
    low: float = -inf  # the range holds at default options
    high: float = inf
    takes: Literal["partition", "cover", "shares"] = "partition"
    symmetric: bool = True  # comparisons

    @property
    def name(self) -> str:
        """The name of the public function."""
        return self.function.__name__

    @property
    def summary(self) -> str:
        """The first line of the docstring."""
        return (self.function.__doc__ or "").partition("\n")[0]

    @property
    def on_graph(self) -> bool:
        """Whether it scores communities on a graph, rather than against other communities."""
        return self.against == "graph"

    @property
    def domain(self) -> Domain:
        """The graphs that a graph score accepts."""
        return DOMAINS[self.formula]

    @cached_property
    def options(self) -> dict[str, bool]:
        """The public function's options that reach the formula, each with whether it must."""
        taken = signature(self.formula).parameters
        return {
            name: must for name, must in declared_options(self.function).items() if name in taken
        }

    @property
    def is_in_all(self) -> bool:
        """Whether measures="all" can hold it: it takes sets, and needs no option."""
        return self.takes != "shares" and not any(self.options.values())

    @cached_property
    def _option_types(self) -> dict[str, Any]:
        return get_type_hints(unwrap(self.formula))

    def check_option(self, name: str, value: object) -> None:
        """Refuse a value that does not fit the option's annotation."""
        annotation = self._option_types[name]
        if get_origin(annotation) is Literal:
            check_choice(f"{name}=", value, get_args(annotation))
        elif annotation in (float, float | None):
            non_negative(name, value)

    def apply(self, subject: object, options: Mapping[str, Any]) -> Any:
        """Compute the formula, with those of the options that it takes."""
        return self.formula(subject, **{k: v for k, v in options.items() if k in self.options})


def _row(
    module: Any, name: str, low: float, high: float, takes: Any = "partition", **facts: Any
) -> BuiltIn:
    """Pair a module's public function `name` with its formula `name_of`."""
    function, formula = getattr(module, name), getattr(module, f"{name}_of")
    against: Any = "graph" if formula in DOMAINS else "truth"
    return BuiltIn(function, against, formula=formula, low=low, high=high, takes=takes, **facts)


_ROWS = [
    _row(modularity, "modularity", -0.5, 1),
    _row(counting, "coverage", 0, 1, "cover"),
    _row(counting, "performance", 0, 1),
    _row(variants, "cpm", -inf, inf),
    _row(variants, "erdos_renyi_modularity", -1, 1),
    _row(variants, "modularity_density", -inf, inf),
    _row(variants, "z_modularity", -inf, inf),
    _row(variants, "signed_modularity", -1, 1),
    _row(variants, "bipartite_modularity", -0.5, 1),
    _row(statistical, "surprise", -inf, inf),
    _row(statistical, "significance", -inf, inf),
    _row(statistical, "map_equation", 0, inf, higher_is_better=False),
    _row(modularity, "eq", -0.5, 1, "cover"),
    _row(overlapping, "nicosia_modularity", -1, 1, "cover"),
    _row(overlapping, "lazar_modularity", -1, 1, "cover"),
    _row(means, "conductance", 0, 1, "cover", higher_is_better=False),
    _row(means, "internal_density", 0, 1, "cover"),
    _row(overlapping, "fuzzy_modularity", -0.5, 1, "shares"),
    _row(information, "nmi", 0, 1),
    _row(information, "ami", -inf, 1),
    _row(pairs, "ari", -0.5, 1),
    _row(pairs, "rand_index", 0, 1),
    _row(pairs, "jaccard_index", 0, 1),
    _row(pairs, "mean_wallace", 0, 1),
    _row(pairs, "fowlkes_mallows", 0, 1),
    _row(matching, "accuracy", 0, 1),
    _row(matching, "matched_f1", 0, 1, symmetric=False),
    _row(matching, "classification_error", 0, 1, higher_is_better=False),
    _row(matching, "van_dongen", 0, 1, higher_is_better=False),
    _row(matching, "purity", 0, 1, symmetric=False),
    _row(matching, "element_centric", 0, 1),
    _row(information, "mutual_information", 0, inf),
    _row(information, "variation_of_information", 0, inf, higher_is_better=False),
    _row(information, "homogeneity", 0, 1, symmetric=False),
    _row(information, "completeness", 0, 1, symmetric=False),
    _row(reduced, "reduced_mutual_information", -inf, 1, symmetric=False),
    _row(covers, "onmi", 0, 1, "cover"),
    _row(covers, "omega", -inf, 1, "cover"),
    _row(best_match, "average_f1", 0, 1, "cover"),
    _row(best_match, "average_jaccard", 0, 1, "cover"),
    _row(covers, "overlap_f1", 0, 1, "cover"),
]

CATALOG = {measure.name: measure for measure in _ROWS}
