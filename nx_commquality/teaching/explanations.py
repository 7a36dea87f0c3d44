"""`explain`: a score, with its working."""

from inspect import signature
from typing import Any

from ..catalog import CATALOG
from ..comparison.overlap import Overlap
from ..comparison.pairs import wallace, wallace_of
from ..model.errors import check_choice, unknown_name
from ..quality.domain import Domain
from ..quality.modularity import modularity_of, shared_equally
from ..quality.tally import Tally
from .comparison_steps import STEPS
from .document import Explanation
from .graph_steps import ModularitySteps

ON_GRAPH = {"modularity": ("Modularity", "Q"), "eq": ("Extended modularity", "EQ")}


def explain(name: str, *arguments: Any, **options: Any) -> Explanation:
    """Show how a score is worked out, step by step.

    Parameters
    ----------
    name : str
        One of `modularity`, `eq`, `wallace`, `mean_wallace`, `rand_index`, `ari`,
        `jaccard_index`, `classification_error`, `van_dongen`, `mutual_information`, `nmi`, `ami`.
    *arguments, **options
        Those of that function.

    Returns
    -------
    Explanation
        ``print`` it, show it in Jupyter, or call ``to_latex()``. Its ``value`` is the score.
        Small inputs with whole weights get exact fractions, and long tables are abridged.

    Examples
    --------
    >>> steps = cq.explain("eq", nx.barbell_graph(3, 0), [{0, 1, 2, 3}, {2, 3, 4, 5}])
    >>> print(str(steps).splitlines()[-1].strip())
    EQ = 1/7 (about 0.142857)
    """
    explained = [*ON_GRAPH, *STEPS]
    if name not in explained and name in list(CATALOG):
        raise ValueError(f"{name} has no worked steps. These have: {', '.join(explained)}.")
    check_choice("measure to explain", name, explained)
    function: Any = wallace if name == "wallace" else CATALOG[name].function
    declared = signature(function)
    for option in options.keys() - declared.parameters.keys():
        raise TypeError(unknown_name("option", option, list(declared.parameters)[2:]))
    try:
        bound = declared.bind(*arguments, **options)
    except TypeError:
        needed = "a graph and communities" if name in ON_GRAPH else "two partitions and no graph"
        raise TypeError(f"{name} takes {needed}; options go by name.") from None
    bound.apply_defaults()
    options = bound.kwargs
    missing = options.pop("missing")
    if name in ON_GRAPH:
        (title, symbol), (G, communities) = ON_GRAPH[name], bound.args
        weight, resolution = options["weight"], options["resolution"]
        tally = Tally.of_cover(G, communities, weight, missing, disjoint=name != "eq")
        tally = shared_equally(Domain().check(tally.in_given_order(), name))
        score = modularity_of(tally, resolution)
        return Explanation(
            score, f"{title} {symbol}", ModularitySteps(tally, symbol, resolution).blocks(score)
        )
    overlap = Overlap.of_partitions(bound.args[0], bound.args[1], missing).in_given_order()
    value = wallace_of(overlap) if name == "wallace" else CATALOG[name].apply(overlap, options)
    title, steps = STEPS[name]
    return Explanation(value, title, steps(overlap, value, **options))
