"""The three errors, and the pieces that keep their messages short."""

import math
import reprlib
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from itertools import islice
from numbers import Real
from typing import NamedTuple, TypeAlias

import networkx as nx
import numpy as np

MAX_EXAMPLES = 5


class Option(NamedTuple):
    """An option that a remedy names. Python and the command line each spell it their way."""

    name: str
    value: str | int | None = None
    code: str = ""  # how Python spells it, if that is not name=value

    def __str__(self) -> str:
        if self.code:
            return self.code
        value = f'"{self.value}"' if isinstance(self.value, str) else self.value
        return f"{self.name}={'' if value is None else value}"


Remedy: TypeAlias = tuple[str | Option, ...]

UNWEIGHTED = Option("weight", code="weight=None")


class InputError(nx.NetworkXError, ValueError):
    """What the three errors share: the fields `where`, `cause`, `remedy` and `options`."""

    def __init__(self, cause: str, *remedy: str | Option, where: str = "") -> None:
        """Take the cause as a sentence, and the remedy in pieces of text and options."""
        super().__init__(cause, *remedy)
        self.cause, self.where, self._remedy = cause, where, remedy

    @property
    def remedy(self) -> str:
        """What to do about it."""
        return "".join(map(str, self._remedy))

    @property
    def options(self) -> tuple[Option, ...]:
        """The options that the remedy names."""
        return tuple(piece for piece in self._remedy if isinstance(piece, Option))

    def message(self, spell: Callable[[Option], str] = str) -> str:
        """Write the whole message, with each option as `spell` writes it."""
        remedy = "".join(p if isinstance(p, str) else spell(p) for p in self._remedy)
        return f"{self.where}{': ' if self.where else ''}{self.cause} {remedy}".rstrip()

    def __str__(self) -> str:
        return self.message()


class InvalidCommunities(InputError):
    """The communities are malformed or ambiguous, or do not fit the graph or each other."""


class InvalidWeight(InputError):
    """An edge weight, or the name given for the weights, cannot be used."""


class UndefinedScore(InputError):
    """The input is well formed, but the measure has no value for it."""


@contextmanager
def naming(what: str) -> Iterator[None]:
    """Say which of many inputs an error is about."""
    try:
        yield
    except InputError as error:
        error.where = f"{what}: {error.where}" if error.where else what
        raise


def measure_option(name: str) -> Option:
    """Name another measure in a remedy."""
    return Option("measures", name, f"cq.{name}")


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
