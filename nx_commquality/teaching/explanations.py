"""`explain`: a score, with its working."""

from collections.abc import Callable
from functools import partial
from inspect import signature
from typing import Any

from ..catalog import CATALOG
from ..comparison.information import entropy
from ..comparison.overlap import Overlap
from ..comparison.pairs import wallace, wallace_of
from ..comparison.scope import Scope
from ..model.errors import brief, check_choice, unknown_name
from ..quality.domain import Domain
from ..quality.modularity import modularity_of, shared_equally
from ..quality.tally import Tally
from . import information_steps, matching_steps, omega_steps, onmi_steps, pair_steps
from .contingency import read_table
from .document import Explanation, Working
from .graph_steps import ModularitySteps
from .notation import decimal
from .units import Unit

ON_GRAPH = {"modularity": ("Modularity", "Q"), "eq": ("Extended modularity", "EQ")}
STEPS: dict[str, tuple[str, Callable[..., None]]] = {
    "wallace": ("Wallace's indices", pair_steps.wallace),
    "mean_wallace": ("Mean Wallace index", pair_steps.mean_wallace),
    "rand_index": ("Rand index", pair_steps.rand_index),
    "ari": ("Adjusted Rand index", pair_steps.ari),
    "jaccard_index": ("Jaccard index", pair_steps.jaccard_index),
    "accuracy": ("Accuracy", matching_steps.accuracy),
    "classification_error": ("Classification error", matching_steps.classification_error),
    "van_dongen": ("van Dongen distance", matching_steps.van_dongen),
    "purity": ("Purity", matching_steps.purity),
    "entropy": ("Entropy", information_steps.entropy),
    "mutual_information": ("Mutual information", information_steps.mutual_information),
    "variation_of_information": (
        "Variation of information",
        information_steps.variation_of_information,
    ),
    "nmi": ("Normalised mutual information", information_steps.nmi),
    "ami": ("Adjusted mutual information", information_steps.ami),
    "onmi": ("Overlapping normalised mutual information", onmi_steps.onmi),
    "omega": ("Omega index", omega_steps.omega),
}
FUNCTIONS: dict[str, Callable[..., Any]] = {"wallace": wallace, "entropy": entropy}
FUNCTIONS |= {name: measure.function for name, measure in CATALOG.items()}


def explain(
    name: str | Callable[..., Any], *arguments: Any, table: Any = None, **options: Any
) -> Explanation:
    """Show how a score is worked out, step by step.

    Parameters
    ----------
    name : str or function
        One of `modularity`, `eq`, `wallace`, `mean_wallace`, `rand_index`, `ari`,
        `jaccard_index`, `accuracy`, `classification_error`, `van_dongen`, `purity`, `entropy`,
        `mutual_information`, `variation_of_information`, `nmi`, `ami`, `onmi`, `omega`: its name,
        the function, or a `functools.partial` of it.
    *arguments, **options
        Those of that function. Each measure that is made of entropies takes ``base=`` here, and
        is then worked in that base throughout: 2 gives bits.
    table : list of rows, array or DataFrame, optional
        A contingency table, in place of two partitions: a row for each reference community and
        a column for each candidate community, without totals.

    Returns
    -------
    Explanation
        ``print`` it, show it in Jupyter, or call ``to_latex()``. Its ``value`` is the score,
        ``exact`` is that as a `fractions.Fraction` (None if it is not rational), and ``terms``
        is a dict of the quantities on the way. :doc:`/teaching` lists them.

    See Also
    --------
    contingency_table : The table of two partitions.
    draw_communities : The picture for a graph score.
    plot_contingency : The picture for a comparison.

    Examples
    --------
    >>> steps = cq.explain("eq", nx.barbell_graph(3, 0), [{0, 1, 2, 3}, {2, 3, 4, 5}])
    >>> print(str(steps).splitlines()[-1].strip())
    EQ = 1/7 (about 0.142857)
    >>> steps = cq.explain(cq.ari, table=[[2, 1, 0], [0, 1, 2]])
    >>> steps.exact, steps.terms["a_11"], steps.terms["E"]
    (Fraction(8, 33), 2, Fraction(6, 5))
    """
    if isinstance(name, partial):
        return explain(name.func, *name.args, *arguments, table=table, **name.keywords | options)
    name = _name_of(name)
    if table is not None and (name in ON_GRAPH or name == "entropy"):
        raise TypeError(f"table= stands for two partitions, and {name} takes {_needs(name)}.")
    if name in ON_GRAPH:
        return _on_graph(name, *_bound(name, arguments, options))
    title, steps = STEPS[name]
    base = options.get("base")
    in_units = {"unit": Unit(base)} if "unit" in signature(steps).parameters else {}
    if in_units:
        options.pop("base", None)
    overlap, options = _read_sides(name, arguments, table, options)
    value: Any
    if name == "entropy":
        value = entropy(overlap.reference.community, base=base)
    elif name == "wallace":
        value = wallace_of(overlap)
    else:
        value = CATALOG[name].apply(overlap, options | {"base": base})
    steps(work := Working(value), overlap, **in_units, **options)
    return work.finished(title)


def _name_of(measure: object) -> str:
    explained = [*ON_GRAPH, *STEPS]
    if callable(measure):
        name = getattr(measure, "__name__", brief(measure))
        if FUNCTIONS.get(name) is not measure:
            raise ValueError(
                f"The function {name} is not one of nx_commquality's measures with worked steps: "
                f"{', '.join(explained)}."
            )
        measure = name
    if measure not in explained and measure in list(FUNCTIONS):
        raise ValueError(f"{measure} has no worked steps. These have: {', '.join(explained)}.")
    check_choice("measure to explain", measure, explained)
    return str(measure)


def _needs(name: str) -> str:
    if name in ON_GRAPH:
        return "a graph and communities"
    if name == "entropy":
        return "one partition"
    return f"two {'covers' if name in ('onmi', 'omega') else 'partitions'} or table=, and no graph"


def _bound(
    name: str, arguments: tuple[Any, ...], options: dict[str, Any]
) -> tuple[tuple[Any, ...], dict[str, Any]]:
    """Read the arguments as the measure's own function would, with its defaults."""
    declared = signature(FUNCTIONS[name])
    for option in options.keys() - declared.parameters.keys():
        valid = [p.name for p in declared.parameters.values() if p.kind is p.KEYWORD_ONLY]
        raise TypeError(unknown_name("option", option, valid))
    try:
        bound = declared.bind(*arguments, **options)
    except TypeError:
        raise TypeError(f"{name} takes {_needs(name)}; options go by name.") from None
    bound.apply_defaults()
    return bound.args, bound.kwargs


def _read_sides(
    name: str, arguments: tuple[Any, ...], table: Any, options: dict[str, Any]
) -> tuple[Overlap, dict[str, Any]]:
    """Return the two sides, and the options that are left for the steps."""
    sides, options = _bound(name, arguments if table is None else (*arguments, None, None), options)
    missing, nodes = options.pop("missing", None), options.pop("nodes", None)
    options.pop("base", None)
    if table is not None:
        if Scope.read(missing, nodes).nodes is not None:
            raise TypeError("nodes= cannot go with table=, which names no nodes.")
        return read_table(table), options
    if name == "entropy":
        overlap = Overlap.of_itself(sides[0], missing)
    elif name in ("onmi", "omega"):
        overlap = Overlap.of_covers(sides[0], sides[1], nodes)
    else:
        overlap = Overlap.of_partitions(sides[0], sides[1], missing)
    return overlap.in_given_order(), options


def _on_graph(name: str, arguments: tuple[Any, ...], options: dict[str, Any]) -> Explanation:
    (title, symbol), (G, communities) = ON_GRAPH[name], arguments
    given = Tally.of_cover(
        G, communities, options["weight"], options["missing"], disjoint=name != "eq"
    )
    tally = shared_equally(Domain().check(given.in_given_order(), name))
    work = Working(modularity_of(tally, options["resolution"]))
    if given.graph.is_extreme:
        scale = decimal(given.graph.scale)
        work.say(f"All weights are divided by `{scale}`, which leaves the score as it is.")
    ModularitySteps(work, tally, symbol, float(options["resolution"])).write()
    return work.finished(f"{title} {symbol}")
