"""`Request`: the measures and options that a report was asked for, checked before any input."""

from __future__ import annotations

import copy
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from ..catalog import CATALOG, BuiltIn, Measure, declared_options
from ..comparison.scope import Nodes, Scope
from ..inputs.kinds import is_collection
from ..model.errors import brief, check_choice, unknown_name

OneMeasure: TypeAlias = str | Callable[..., Any] | Measure
Measures: TypeAlias = OneMeasure | Iterable[OneMeasure] | Mapping[Any, OneMeasure] | None

OTHER_COLUMNS = {
    *("communities", "covered", "note", "status"),
    *("graph", "algorithm", "run", "seed", "seconds", "resolution", "stability"),
}


class Choice(NamedTuple):
    """A measure, with the options and the scope that hold for it. A `weight` is the partial's."""

    measure: Measure
    options: Mapping[str, Any]
    scope: Scope

    @property
    def takes(self) -> str:
        """Partitions, covers or shares. A user's function gets whatever sets there are."""
        return self.measure.takes if isinstance(self.measure, BuiltIn) else "cover"


class Request:
    """What a report was asked for. `catalog` holds the measures that go by name."""

    def __init__(
        self,
        measures: Measures,
        missing: str | None,
        nodes: Nodes,
        options: Mapping[str, Any],
        *,
        has_graph: bool,
        has_truth: bool,
        catalog: Mapping[str, BuiltIn] = CATALOG,
    ) -> None:
        self.catalog, self.scope = catalog, Scope.read(missing, nodes)
        self.options = _given(options)
        self.wants_all = isinstance(measures, str) and measures == "all"
        self.named: dict[Hashable, Choice] = {}
        if measures is not None and not self.wants_all:
            self.named = self._choose(measures)
        self._check_options(options, has_graph)
        for name, choice in self.named.items():
            if choice.measure.against == "graph" and not has_graph:
                raise ValueError(f"{name} needs a graph, and this report takes none.")
            if choice.measure.against == "truth" and not has_truth:
                raise ValueError(f"{name} needs a truth to compare with.")
        kinds = {choice.takes == "shares" for choice in self.named.values()}
        if len(kinds) > 1:
            raise ValueError("fuzzy_modularity reads shares, not sets, so ask for it alone.")
        self.is_fuzzy = True in kinds

    def by_name(self, names: Iterable[str]) -> dict[Hashable, Choice]:
        """Choose some of the catalog's measures, in its order, with this request's options."""
        wanted = set(names)
        return {name: self._choice(name) for name in self.catalog if name in wanted}

    def over(self, nodes: Nodes) -> Request:
        """Return the same request, with another `nodes=`."""
        request, index = copy.copy(self), Scope.read(nodes=nodes).nodes
        request.scope = self.scope._replace(nodes=index)
        request.named = {
            name: choice._replace(scope=choice.scope._replace(nodes=index))
            if choice.scope.nodes is self.scope.nodes
            else choice
            for name, choice in self.named.items()
        }
        return request

    @property
    def truth_scopes(self) -> list[Scope]:
        """The scopes of the measures that may be taken against a truth."""
        if not self.named:
            return [self.scope]
        return list({c.scope: None for c in self.named.values() if c.measure.against == "truth"})

    def _choose(self, measures: Any) -> dict[Hashable, Choice]:
        if not isinstance(measures, Mapping):
            listed, measures = measures if is_collection(measures) else [measures], {}
            for given in listed:
                name = _name(given)
                if measures.setdefault(name, given) != given:
                    raise ValueError(
                        f"Two measures are named {name!r}. Pass a dict, with a name for each."
                    )
        if not measures:
            raise ValueError('measures is empty. Name some, or pass "all".')
        for name in OTHER_COLUMNS.intersection(measures).difference(self.catalog):
            if measures[name] != name:
                raise ValueError(
                    f"The tables have a column {name!r}. Give the measure another name."
                )
        return {name: self._choice(given) for name, given in measures.items()}

    def _choice(self, given: Any) -> Choice:
        if isinstance(given, Measure) and not isinstance(given, BuiltIn):
            fixed = {*getattr(given.function, "keywords", ()), "missing", "nodes"}
            declared = declared_options(given.function)
            options = {k: v for k, v in self.options.items() if k in declared and k not in fixed}
            return Choice(given, options, self.scope)
        own: dict[str, Any] = {}
        if isinstance(given, partial) and not given.args:
            given, own = given.func, dict(given.keywords)
        row = self._built_in(given)
        for name in own:
            if name not in (declared := declared_options(row.function)):
                raise TypeError(unknown_name(f"option of {row.name}", name, declared))
        scope = self.scope
        if "missing" in own:
            scope = scope._replace(missing=Scope.read(own.pop("missing")).missing)
        if "nodes" in own:
            scope = scope._replace(nodes=Scope.read(nodes=own.pop("nodes")).nodes)
        options = {k: v for k, v in (self.options | _given(own)).items() if k in row.options}
        for name, required in row.options.items():
            if name in options:
                row.check_option(name, options[name])
            elif required:
                raise ValueError(f"{row.name} needs the option {name}=.")
        return Choice(row, options | {k: v for k, v in own.items() if k == "weight"}, scope)

    def _built_in(self, given: object) -> BuiltIn:
        if isinstance(given, str):
            check_choice("measure", given, self.catalog)
            return self.catalog[given]
        for row in self.catalog.values():
            if given is row.function or given is row:
                return row
        raise TypeError(
            f"{brief(_name(given))} is not one of this report's measures. For a function of your "
            "own, which takes lists of sets, say what comes first: "
            'cq.Measure(function, against="graph" or "truth").'
        )

    def _check_options(self, options: Mapping[str, Any], has_graph: bool) -> None:
        """Refuse a slip now, so that it does not surface after hours of runs."""
        rows = {name: row for row in self.catalog.values() for name in row.options}
        valid = [*rows, *(name for choice in self.named.values() for name in choice.options)]
        for name in options:
            if name not in valid:
                common = ["measures", "missing", "nodes", *["weight"] * has_graph]
                raise TypeError(unknown_name("option", name, dict.fromkeys([*common, *valid])))
            if name in rows and name in self.options:
                rows[name].check_option(name, self.options[name])


def _given(options: Mapping[str, Any]) -> dict[str, Any]:
    """Drop the options that are not set, and read iterators, which many results will use."""
    return {
        name: list(value) if isinstance(value, Iterator) else value
        for name, value in options.items()
        if value is not None
    }


def _name(given: Any) -> str:
    """Return the name of a measure that is given in a list."""
    if isinstance(given, Measure):
        return _name(given.function)
    if isinstance(given, partial):
        return _name(given.func)
    return given if isinstance(given, str) else getattr(given, "__name__", type(given).__name__)
