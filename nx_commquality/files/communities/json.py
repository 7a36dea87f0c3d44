"""JSON: a list of lists, an object from node to label, or cdlib's."""

from __future__ import annotations

import json
from collections.abc import Hashable
from typing import Any

import numpy as np

from ...model.conversion import as_integers, flatten, group_numbers, int_array, number_by_appearance
from ...model.errors import Option, brief, examples
from ..rows import Cells
from ..text import Source, strip_comments
from .listing import Listing

MAX_DEPTH = 20
REMEDY = 'Save [[1, 2], [3]] or {"1": "a"}; save a DataFrame as CSV.'


class Pairs(list[tuple[str, Any]]):
    """A JSON object. A dict would drop a repeated key without a word."""


def read_json(text: str, format: str | None, level: int | None, source: Source) -> Listing:
    """Read the memberships; `format` says what an object of lists means."""
    try:
        content = json.loads(
            strip_comments(text) if text.lstrip()[:1] in "#%" else text, object_pairs_hook=Pairs
        )
    except json.JSONDecodeError as error:
        raise source.error(f"The JSON is broken: {error.msg}.", line=error.lineno) from None
    except RecursionError:
        raise _too_deep(source) from None
    except ValueError as error:  # a number of thousands of digits
        raise source.error(f"The JSON is broken: {str(error)[:60]}.") from None

    if isinstance(content, Pairs) and content and all(_is_result(entry) for _, entry in content):
        results = dict(content)
        if len(results) > 1 and str(level) not in results:
            shown = examples(results, len(results))
            raise source.error(
                f"The file holds several results: {shown}.", "Pick one with ", Option("level"), "."
            )
        content = results.get(str(level), content[0][1])
    if isinstance(content, Pairs) and {"codelength", "nodes"} <= dict(content).keys():
        raise source.error("Infomap's JSON is not read.", "Save its .tree file, with write_tree.")
    if _is_result(content):
        content, format = dict(content)["communities"], "named"
    if not isinstance(content, list) or not content:
        raise source.error("The file holds no communities.")
    if not isinstance(content, Pairs):
        return _from_groups(content, range(len(content)), source)

    keys, values = zip(*content, strict=True)
    if list not in set(map(type, values)):
        format = "labels"
    groups = [value if type(value) is list else [value] for value in values]
    if format == "named":
        return _from_groups(groups, keys, source)
    labels = [label if type(label) is bool else _id(label, source) for label in flatten(groups)]
    if format != "labels":
        raise source.error(
            "An object of lists is ambiguous.",
            *("If it maps each name to its members, pass ", Option("format", "named")),
            *(". If it maps each node to its labels, pass ", Option("format", "labels"), "."),
        )
    nodes = np.array(keys, object).repeat(int_array(list(map(len, groups))))
    return Listing("JSON, from node to label", nodes, *number_by_appearance(labels))


def _is_result(value: object) -> bool:
    return isinstance(value, Pairs) and any(
        k == "communities" and isinstance(v, list) for k, v in value
    )


def _from_groups(groups: list[Any], names: Any, source: Source) -> Listing:
    if set(map(type, groups)) != {list}:
        stray = next(group for group in groups if type(group) is not list)
        found = "an object" if isinstance(stray, Pairs) else brief(stray)
        raise source.error(f"Expected lists of nodes, but the list holds {found}.", REMEDY)
    community = group_numbers(list(map(len, groups)))
    return Listing("JSON lists of members", _ids(flatten(groups), source), community, names)


def _ids(values: list[Any], source: Source) -> Cells:
    kinds = set(map(type, values))
    if kinds == {int} and (integers := as_integers(values)) is not None:
        return integers
    if not kinds <= {int, str}:
        values = [_id(value, source) for value in values]
    return np.fromiter(values, object, len(values))


def _id(value: object, source: Source, depth: int = 3) -> Hashable:
    """Read a node or a label. A list is a tuple, as JSON writes the nodes of a grid."""
    if type(value) is int or type(value) is str:
        return value
    if type(value) is float and value.is_integer():
        return int(value)
    if type(value) is not list:
        found = "An object" if isinstance(value, Pairs) else json.dumps(value)
        raise source.error(f"{found} cannot be a node or a label.", REMEDY)
    if depth > MAX_DEPTH:
        raise _too_deep(source)
    return tuple(_id(item, source, depth + 1) for item in value)


def _too_deep(source: Source) -> Exception:
    return source.error(f"The JSON is nested over {MAX_DEPTH} deep, which is the limit.")
