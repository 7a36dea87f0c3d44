"""Write computed numbers and the user's names for worked steps, abridged where they are many."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import islice
from math import lcm
from typing import SupportsFloat, TypeAlias

from ..alignment import display_width
from ..model.cover import Cover
from .blocks import Math

Number: TypeAlias = Fraction | float

MAX_DENOMINATOR = 10**7  # beyond this a fraction says less than a decimal
MAX_ROWS, ABRIDGED_ROWS = 40, 10
MAX_TERMS, ABRIDGED_TERMS = 100, 5
MORE = Math("...")


def decimal(value: SupportsFloat) -> Math:
    """Write a whole number in full, and any other to six digits."""
    value = float(value)
    return Math(int(value) if abs(value) < 1e15 and value.is_integer() else f"{value:.6g}")


def common_denominator(values: Iterable[Number], least: int | None = 1) -> int | None:
    """Return the first multiple of `least` that all can be written over, if it is small."""
    for value in values:
        if least is None or not isinstance(value, Fraction):
            return None
        least = lcm(least, value.denominator)
    return least if least and least <= MAX_DENOMINATOR else None


def over(value: Number, denominator: int | None) -> Math:
    """Write a number over this denominator, unreduced; with none, as a decimal."""
    if not value or denominator in (None, 1):
        return decimal(value)
    return Math(f"{value * denominator}/{denominator}")


def fraction(value: Number) -> Math:
    """Write a number in lowest terms, if those are small."""
    return over(value, common_denominator([value]))


def as_given(value: Number) -> Math:
    """Write a weight as its user would: a decimal, unless that never ends, as for 1/3."""
    never_ends = isinstance(value, Fraction) and 10**64 % value.denominator
    return fraction(value) if never_ends else decimal(value)


def result(value: Number) -> str:
    """Write a score as a fraction and a decimal, where the two differ."""
    exact, rounded = fraction(value), decimal(value)
    if exact == rounded:
        return exact
    return f"{exact} = {rounded}" if Fraction(rounded) == value else f"{exact} (about {rounded})"


def terms_shown(total: int) -> int:
    """Return how many of a sum's terms to show."""
    return total if total <= MAX_TERMS else ABRIDGED_TERMS


def added(terms: Iterable[str], total: int) -> str:
    """Write a sum of `total` terms, or its beginning. It may wrap before each plus."""
    shown = list(islice(terms, terms_shown(total)))
    shown[1:] = [f"({term})" if term.startswith("-") else term for term in shown[1:]]
    return "\n+ ".join(shown + [MORE] * (total > len(shown))) or "0"


def summed(values: Sequence[SupportsFloat], total: SupportsFloat) -> str:
    """Write numbers as a sum, with its total."""
    terms = added(map(decimal, values), len(values))
    return f"{terms} = {decimal(total)}" if len(values) > 1 else terms


def rows_shown(total: int) -> int:
    """Return how many of a table's rows to show."""
    return total if total <= MAX_ROWS else ABRIDGED_ROWS


def with_rest(rows: list[list[str]], total: int) -> list[list[str]]:
    """Say, under a header and some rows, how many rows are not shown."""
    hidden = total - len(rows) + 1
    return [*rows, [f"({hidden:,} more)", *[""] * (len(rows[0]) - 1)]] if hidden else rows


def label(value: object, width: int = 24) -> str:
    """Show a node or a label on one line, at a bounded length."""
    text = "".join(c if c.isprintable() else " " for c in str(value)[: width + 1])
    return text if len(text) <= width else text[: width - 3] + "..."


def listing(values: Iterable[object], total: int, width: int = 30) -> str:
    """List as many of `total` nodes or labels as fit."""
    shown: list[str] = []
    for text in map(label, islice(values, width)):
        if shown and display_width(", ".join([*shown, text])) > width:
            break
        shown.append(text)
    return ", ".join(shown + ["..."] * (total > len(shown))) or "none"


def members(cover: Cover, community: int) -> str:
    """List as many of a community's nodes as fit."""
    positions = cover.member[cover.community == community]
    return listing(cover.nodes.at(positions[:30]), positions.size)
