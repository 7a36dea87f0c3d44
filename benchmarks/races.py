"""A job against its fastest peer, with the ratio that we aim at."""

import re
from typing import Any, NamedTuple

import numpy as np

from .timing import best_times, check_equal, duration, header, megabytes, peak_bytes, row, times


class Race(NamedTuple):
    work: str
    ours: Any
    peers: dict
    target: float
    allowance: int = 0  # bytes: 100 an edge, and 200 a node, a membership or an intersection
    comparable: bool = True


def allowance(edges=0, others=0):
    return 100 * edges + 200 * others


def run(modules, only):
    header("work", "ours", "fastest peer", "its time", "ratio", "target", "peak memory (bound)")
    groups = [g for m in modules for g in m.GROUPS if re.search(only, f"{m.__name__} {g.__name__}")]
    for race in (race for group in groups for race in group()):
        (ours, *theirs), (time, *peer_times) = best_times([race.ours, *race.peers.values()])
        for result in theirs if race.comparable else ():
            check_equal(race.work, ours, result)
        against = ["none", "", "", ""]
        if theirs:
            ratio, name = min(peer_times) / time, list(race.peers)[np.argmin(peer_times)]
            target = f"{race.target:,.4g}x" if race.target >= 1 else times(race.target)
            against = [
                name,
                duration(min(peer_times)),
                times(ratio),
                target + " **missed**" * (ratio < race.target) if race.target else "",
            ]
        memory = (
            f"{megabytes(peak_bytes(race.ours))} ({race.allowance / 1e6:.0f})"
            if race.allowance
            else ""
        )
        row(race.work, duration(time), *against, memory)
