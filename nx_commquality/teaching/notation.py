"""Write computed numbers and the user's names for worked steps, abridged where they are many."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import islice
from math import gcd

from .document import Math

MAX_DENOMINATOR = 10**7  # beyond this a fraction says less than a decimal
MAX_ROWS, ABRIDGED_ROWS, MAX_COLUMNS, MAX_TERMS = 40, 10, 6, 5
MORE = Math("...")


def decimal(value: float) -> Math:
    """Write a whole number in full, and any other to six digits."""
    whole = abs(value) < 1e15 and value == int(value)
    return Math(int(value) if whole else f"{value:.6g}")


def fractions(values: Iterable[float], denominator: int | None) -> list[Math]:
    """Recover computed values as fractions over their known denominator, if that is small."""
    if not denominator or denominator > MAX_DENOMINATOR:
        return list(map(decimal, values))
    numerators = [round(value * denominator) for value in values]
    common = gcd(denominator, *numerators)
    below = denominator // common
    return [
        Math(f"{top // common}/{below}" if top and below > 1 else top // common)
        for top in numerators
    ]


def fraction(value: float, denominator: int | None) -> Math:
    """Recover one value, in lowest terms."""
    return fractions([value], denominator)[0]


def result(value: float, denominator: int | None = None) -> str:
    """Write a score as a fraction and a decimal, where the two differ."""
    exact = fraction(value, denominator)
    if "/" not in exact:
        return exact
    rounded = decimal(float(Fraction(exact)))
    return (
        f"{exact} = {rounded}"
        if Fraction(rounded) == Fraction(exact)
        else f"{exact} (about {rounded})"
    )


def bracketed(number: str) -> str:
    """Put a negative number in brackets, to follow an operator."""
    return f"({number})" if number.startswith("-") else number


def added(terms: Sequence[str], total: int, most: int = MAX_TERMS) -> str:
    """Write the sum of the first few of `total` terms."""
    shown = [*terms[:1], *map(bracketed, terms[1:most])]
    return " + ".join(shown + ["..."] * (total > len(shown))) or "0"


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
        if shown and len(", ".join([*shown, text])) > width:
            break
        shown.append(text)
    return ", ".join(shown + ["..."] * (total > len(shown))) or "none"
