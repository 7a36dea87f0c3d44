"""The graphs on which a formula is defined. Direction and sign are checked here, and only here."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, Literal, ParamSpec, TypeVar, cast

from ..model.errors import UNWEIGHTED, InvalidWeight, Option, UndefinedScore, measure_option
from ..model.graph import IndexedGraph
from .tally import Tally

Options = ParamSpec("Options")
Value = TypeVar("Value")

AS_UNDIRECTED = Option("directed", code="G.to_undirected()")


@dataclass(frozen=True)
class Domain:
    """A formula's decorator, which checks the graph first. The catalog reads the same facts."""

    directed: bool = True  # accepts a directed graph
    weights: Literal["used", "signed", "ignored"] = "used"
    # How the value changes when all weights are multiplied by one number.
    scaling: Literal["none", "proportional", "other"] = "none"

    def admits(self, graph: IndexedGraph) -> bool:
        """Tell whether the graph's direction and signs are allowed."""
        return (self.directed or not graph.directed) and (
            self.weights != "used" or not graph.has_negative
        )

    def check(self, tally: Tally, name: str) -> Tally:
        """Return the tally that the formula is to see, or refuse the graph."""
        graph = tally.graph
        if not self.admits(graph):
            if (graph.directed and not self.directed) or graph.edges.weights is None:
                raise UndefinedScore(
                    f"{name} is defined for undirected graphs only.", "Pass ", AS_UNDIRECTED, "."
                )
            raise InvalidWeight(
                f"The weight is negative on {graph.describe(graph.edges.weights < 0)}.",
                *("Use ", measure_option("signed_modularity"), ", or pass ", UNWEIGHTED),
                " to ignore weights.",
            )
        if self.weights == "ignored":
            return tally.links
        if graph.is_extreme and self.scaling != "other":
            return Tally(graph.rescaled, tally.cover, tally.share)
        return tally

    def __call__(
        self, formula: Callable[Concatenate[Tally, Options], Value]
    ) -> Callable[Concatenate[Tally, Options], Value]:
        """Decorate the formula `name_of`."""
        name = formula.__name__.removesuffix("_of")

        @wraps(formula)
        def checked(tally: Tally, /, *args: Options.args, **options: Options.kwargs) -> Value:
            value: Any = formula(self.check(tally, name), *args, **options)
            if self.scaling == "proportional" and tally.graph.is_extreme:
                value = value * tally.graph.scale
            return cast(Value, value)

        DOMAINS[checked] = self
        return checked


DOMAINS: dict[Callable[..., Any], Domain] = {}
