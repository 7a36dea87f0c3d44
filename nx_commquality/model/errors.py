"""The three errors, and the pieces that keep their messages short."""

import math
import re
import reprlib
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from itertools import islice
from numbers import Real

import networkx as nx
import numpy as np

MAX_EXAMPLES = 5


class InputError(nx.NetworkXError, ValueError):
    """What the three errors share. A message gives the cause first, and then the remedy."""

    @property
    def cause(self) -> str:
        """The first sentence, for a note in a table."""
        return re.split(r"(?<=[^.]\.) (?=[A-Z])", str(self), maxsplit=1)[0]


class InvalidCommunities(InputError):
    """The communities are malformed or ambiguous, or do not fit the graph or each other."""


class InvalidWeight(InputError):
    """An edge weight, or the name given for the weights, cannot be used."""


class UndefinedScore(InputError):
    """The input is well formed, but the measure has no value for it."""


def brief(value: object) -> str:
    """Show a value in a few characters, however large it is."""
    text = reprlib.repr(value.item() if isinstance(value, np.generic) else value)
    return text if len(text) <= 40 else text[:37] + "..."


def examples(values: Iterable[object], total: int) -> str:
    """Show the first few of `total` values."""
    shown = ", ".join(map(brief, islice(values, MAX_EXAMPLES)))
    return shown + ", ..." if total > MAX_EXAMPLES else shown


def counted(number: int, noun: str) -> str:
    """Write "1 node" or "2 nodes"."""
    if number != 1:
        noun = noun[:-1] + "ies" if noun.endswith("y") else noun + "s"
    return f"{number:,} {noun}"


def unknown_name(what: str, given: object, valid: Collection[str]) -> str:
    """Say that a name is not among the valid ones, and list those."""
    close = get_close_matches(str(given).lower(), list(valid), n=1, cutoff=0.7)
    guess = f" Did you mean {close[0]!r}?" if close else ""
    return f"Unknown {what} {brief(given)}.{guess} Choose from: {', '.join(valid)}."


def check_choice(what: str, given: object, valid: Collection[str]) -> None:
    """Refuse an option that is not one of the valid names."""
    if not (isinstance(given, str) and given in valid):
        raise ValueError(unknown_name(what, given, valid))


def non_negative(what: str, given: object) -> float:
    """Return a numeric option as a float, or refuse it."""
    if isinstance(given, (int, float, Real)) and 0 <= float(given) < math.inf:
        return float(given)
    raise ValueError(f"{what} must be a finite number, 0 or more, not {brief(given)}.")
