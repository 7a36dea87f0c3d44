"""Run detectors many times: seeded, timed, in parallel, with a progress bar."""

from __future__ import annotations

import random
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from inspect import Parameter, signature
from time import perf_counter
from typing import Any, NamedTuple, TypeAlias

import networkx as nx
import numpy as np

from ..extras import needs_full_extra
from ..inputs.communities import read_memberships
from ..model.errors import brief
from ..model.memberships import Memberships

Detector: TypeAlias = Callable[..., Any]
Seed: TypeAlias = int | np.random.Generator | None

FAILED = "Failed with"
_GLOBAL_GENERATORS = threading.RLock()


class Run(NamedTuple):
    """What a detector found, or else why it failed."""

    found: Memberships | str
    seconds: float


def draw_seeds(seed: Seed, count: int, option: str, spare: int = 0) -> list[int]:
    """Draw a seed for each run, before any is handed to a worker."""
    if not isinstance(count, (int, np.integer)) or count < 1:
        raise ValueError(f"{option} must be a whole number, 1 or more, not {brief(count)}.")
    seeds: list[int] = np.random.default_rng(seed).integers(2**31, size=count + spare).tolist()
    return seeds


def check_detection(G: object, detect: object) -> None:
    """Refuse what no detector could run on, or what is no detector."""
    if not isinstance(G, nx.Graph):
        raise TypeError(f"A detector needs a NetworkX graph, not {type(G).__name__}.")
    if not callable(detect):
        raise TypeError(
            f"A detector is a function of the graph, not {type(detect).__name__}: it must run "
            "anew on each graph. Pass nx.community.louvain_communities, say, and not its result."
        )


def parameters(detect: Detector) -> Mapping[str, Parameter]:
    """Return a detector's parameters, but for those that `functools.partial` has fixed."""
    try:
        declared = signature(detect).parameters
    except ValueError:  # some compiled functions declare none
        return {}
    return {k: v for k, v in declared.items() if k not in getattr(detect, "keywords", ())}


def detect_once(detect: Detector, G: nx.Graph[Any], seed: int, offers: Mapping[str, Any]) -> Run:
    """Run a detector with the seed, and with those offered options that it declares."""
    declared = parameters(detect)
    options = {name: value for name, value in {**offers, "seed": seed}.items() if name in declared}
    with nullcontext() if "seed" in options else _seeded_globally(seed):
        start = perf_counter()
        found = detect(G, **options)
        if isinstance(found, Iterator):  # a generator does its work only now
            found = read_memberships(found)
        seconds = perf_counter() - start
    return Run(read_memberships(found, G), seconds)


def try_once(detect: Detector, G: nx.Graph[Any], seed: int, offers: Mapping[str, Any]) -> Run:
    """Run a detector, and turn a failure into a note so that the other runs are kept."""
    try:
        return detect_once(detect, G, seed, offers)
    except Exception as error:
        return Run(failure(error), np.nan)


def failure(error: Exception) -> str:
    """Describe a failed run in one short line."""
    return f"{FAILED} {type(error).__name__}: {' '.join(str(error).split())[:300]}"


def in_parallel(
    task: Callable[..., Any], jobs: Sequence[tuple[Any, ...]], n_jobs: int | None
) -> Iterator[Any]:
    """Yield `task(*job)` for each job, in order."""
    with needs_full_extra():
        from joblib import Parallel, delayed
        from tqdm import tqdm

    results = Parallel(n_jobs, return_as="generator")(delayed(task)(*job) for job in jobs)
    watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    yield from tqdm(results, total=len(jobs), unit="run", delay=1, disable=not watched)


@contextmanager
def _seeded_globally(seed: int) -> Iterator[None]:
    """Seed the global generators, from which a detector with no `seed` draws, and restore them."""
    with _GLOBAL_GENERATORS:
        states = random.getstate(), np.random.get_state()  # noqa: NPY002
        random.seed(seed)
        np.random.seed(seed)  # noqa: NPY002
        try:
            yield
        finally:
            random.setstate(states[0])
            np.random.set_state(states[1])  # noqa: NPY002
