"""The one message for a missing optional dependency."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_full_extra() -> Iterator[None]:
    """Wrap imports of the `full` extra, so that a missing one says how to install it."""
    try:
        yield
    except ImportError as error:
        raise ImportError(
            f"This feature needs {error.name or 'the full extra'}. "
            'In a clone of nx_commquality, run: pip install ".[full]"'
        ) from None
