"""Time, memory, and tables of both."""

import tracemalloc
from time import perf_counter

import numpy as np


def best_times(calls, budget=1.5):
    """Return each call's result and best time. They take turns, so that noise hits all alike."""
    results, best, spent = [None] * len(calls), [np.inf] * len(calls), [0.0] * len(calls)
    for turn in range(40):
        for i, call in enumerate(calls):
            if spent[i] > (budget if turn >= 3 else 8 * budget):
                continue
            repeats = max(1, int(0.005 / best[i]))
            start = perf_counter()
            for _ in range(repeats):
                results[i] = call()
            elapsed = perf_counter() - start
            best[i], spent[i] = min(best[i], elapsed / repeats), spent[i] + elapsed
    return results, best


def peak_bytes(call):
    """Python's and NumPy's allocations; not those inside SciPy's C++."""
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def check_equal(work, ours, theirs):
    # scikit-learn's own expected mutual information is good to about 1e-9.
    if not np.allclose(ours, theirs, rtol=1e-9, atol=1e-8, equal_nan=True):
        raise SystemExit(f"{work}: we give {ours}, but the peer gives {theirs}")


def duration(seconds):
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size or unit == "µs":
            return f"{seconds / size:.{1 if seconds < 10 * size else 0}f} {unit}"


def times(ratio):
    return f"{ratio:,.{2 if ratio < 2 else 1 if ratio < 20 else 0}f}x"


def megabytes(size):
    return f"{size / 1e6:,.{2 if size < 1e6 else 0}f} MB"


def header(*names):
    row(*names)
    row(*["---"] * len(names))


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
