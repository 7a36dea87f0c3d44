"""One run of a detector: which options it gets, how it is seeded, and how long it takes."""

from __future__ import annotations

import random
import threading
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import contextmanager
from inspect import Parameter, signature
from time import perf_counter
from typing import Any, TypeAlias

import numpy as np

from ..catalog import BY_NAME
from ..inputs.graphs import GraphLike
from ..model.errors import brief
from ..model.memberships import Memberships
from ..reports.scoring import read_result

Detector: TypeAlias = Callable[..., Any]
Seed: TypeAlias = int | np.random.Generator | None

SEED_NAMES = "seed", "random_state"
_GLOBAL_GENERATORS = threading.RLock()


def draw_seeds(seed: Seed, count: int, option: str, spare: int = 0) -> list[int]:
    """Draw a seed for each run, before any is handed to a worker."""
    if not isinstance(count, (int, np.integer)) or count < 1:
        raise ValueError(f"{option} must be a whole number, 1 or more, not {brief(count)}.")
    seeds: list[int] = np.random.default_rng(seed).integers(2**31, size=count + spare).tolist()
    return seeds


def check_detector(detect: object) -> None:
    """Refuse what is no detector."""
    if not callable(detect):
        raise TypeError(
            f"A detector is a function of the graph, not {type(detect).__name__}: it must run "
            "anew on each graph. Pass nx.community.louvain_communities, say, and not its result."
        )


def parameters(function: Callable[..., Any]) -> Mapping[str, Parameter]:
    """Return a function's parameters, but for those that `functools.partial` has fixed."""
    try:
        declared = signature(function).parameters
    except ValueError:  # some compiled functions declare none
        return {}
    return {k: v for k, v in declared.items() if k not in getattr(function, "keywords", ())}


def is_required(parameter: Parameter) -> bool:
    """Tell whether a parameter has a name and no default."""
    return parameter.kind in BY_NAME and parameter.default is Parameter.empty


def accepted(function: Callable[..., Any], seed: int, offers: Mapping[str, Any]) -> dict[str, Any]:
    """Choose the options that a function declares. None goes only where a value is required."""
    declared = parameters(function)
    seed_name = next((name for name in SEED_NAMES if name in declared), "seed")
    return {
        name: value
        for name, value in {**offers, seed_name: seed}.items()
        if name in declared and (value is not None or is_required(declared[name]))
    }


def detect_once(
    detect: Detector, G: GraphLike, seed: int, offers: Mapping[str, Any], *, fuzzy: bool = False
) -> tuple[Memberships, float]:
    """Run a detector on a graph that it may change. Return what it found, and the seconds."""
    options = accepted(detect, seed, offers)
    with seeded_globally(seed, options):
        start = perf_counter()
        found = detect(G, **options)
        if isinstance(found, Generator):  # it does its work only now
            found = read_result(found, G, fuzzy=fuzzy)
        elif isinstance(found, Iterator):  # just made, so if it is empty it is not used up
            found = list(found)
        seconds = perf_counter() - start
    return read_result(found, G, fuzzy=fuzzy), seconds


@contextmanager
def seeded_globally(seed: int, options: Mapping[str, Any]) -> Iterator[None]:
    """Seed the generators of `random` and NumPy for one call, and restore them.

    Threads take turns with them. A call that has a seed among its options does not wait for one.
    """
    if not _GLOBAL_GENERATORS.acquire(blocking=options.keys().isdisjoint(SEED_NAMES)):
        yield
        return
    states = random.getstate(), np.random.get_state()  # noqa: NPY002
    try:
        random.seed(seed)
        np.random.seed(seed)  # noqa: NPY002
        yield
    finally:
        random.setstate(states[0])
        np.random.set_state(states[1])  # noqa: NPY002
        _GLOBAL_GENERATORS.release()
