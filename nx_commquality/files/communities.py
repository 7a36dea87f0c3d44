"""`read_communities`."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable
from pathlib import Path
from typing import Any

from ..model.errors import brief, check_choice
from .headers import find_header, with_plain_header
from .json_files import read_json
from .listing import Listing
from .lists import read_lists
from .matching import GraphIds
from .programs import infer_program, read_infomap, read_pajek
from .rows import first_lines, strip_comments
from .source import PathLike, Source
from .tables import read_columns, read_table

FORMATS = ("communities", "named", "labels", "table", "columns", "pajek", "infomap", "json")


def read_communities(
    path: PathLike,
    *,
    format: str | None = None,
    graph: Iterable[Hashable] | None = None,
    encoding: str | None = None,
    node_column: str | None = None,
    community_column: str | None = None,
    level: int | None = None,
) -> list[set[Any]]:
    r"""Read communities from a file, plain or gzipped. :doc:`/files` shows each format.

    Parameters
    ----------
    path : str or path
        The file, of at most 2 GiB once unpacked.
    format : str, optional
        "communities", "named", "labels", "table", "columns", "pajek", "infomap" or "json". Needed
        only where the name and the content leave several readings; the error lists them.
    graph : networkx graph or Network, optional
        Ids are matched to its nodes, and any other id raises. Without it, ids are integers if
        all are written as plain integers, and otherwise stay as typed.
    encoding : str, optional
        By default UTF-8. A byte-order mark takes precedence.
    node_column, community_column : str, optional
        A table's two columns, where their names do not give them away.
    level : int, optional
        The level of an Infomap tree: by default 1, the top; -1 is the finest. In a JSON file of
        several results, the key of one.

    Returns
    -------
    list of sets
        In the file's order. Tables show each under its name or label, if the file gives one.

    Raises
    ------
    InvalidCommunities
        With the file, the line and the cause, if the file is damaged or ambiguous.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "nodes.csv")
    ...     _ = path.write_text("Id;Community\\\n1;a\\\n2;a\\\n3;b\\\n")
    ...     cq.read_communities(path)
    [{1, 2}, {3}]
    """
    ids = None if graph is None else GraphIds(graph)
    return read_file(path, ids, format, encoding, node_column, community_column, level)


def read_file(
    path: PathLike,
    graph: GraphIds | None,
    format: str | None,
    encoding: str | None,
    node_column: str | None,
    community_column: str | None,
    level: int | None,
) -> list[set[Any]]:
    """Read communities for a graph whose ids are already indexed."""
    if format is not None:
        check_choice("format=", format, FORMATS)
    if level is not None and not (isinstance(level, int) and (level >= 1 or level == -1)):
        raise ValueError(f"level is 1 or more, or -1 for the finest, not {brief(level)}.")
    for column in (node_column, community_column):
        if not isinstance(column, (str, type(None))):
            raise TypeError(f"A column goes by its name in the header, not by {brief(column)}.")
    source = Source(Path(path))
    text = source.decode(source.read_bytes(), encoding)
    listing = _read_listing(text, source, graph, format, (node_column, community_column), level)
    return listing.as_sets(graph.match(listing, source) if graph else listing.own_ids(source))


def _read_listing(
    text: str,
    source: Source,
    graph: GraphIds | None,
    format: str | None,
    columns: tuple[str | None, str | None],
    level: int | None,
) -> Listing:
    first = next(iter(first_lines(strip_comments(text[:200_000]))), "")
    is_json = source.name.endswith(".json") or re.match(r'\s*(\[\s*(\[|$)|\{\s*("|$))', first)
    if format == "json" or (is_json and format in (None, "named", "labels")):
        return read_json(text, format, level, source)
    format = format or infer_program(text, source)
    if format == "infomap":
        return read_infomap(text, level, source)
    if format == "columns":
        return read_columns(text, source)
    if format == "pajek":
        return read_pajek(text, source)
    if format in (None, "table", "labels"):
        table = with_plain_header(text)
        header = find_header(table, *columns)
        if header is None and text.startswith((",0\n", ";0\n")):
            header = find_header(table, None, None)
        is_wanted = format == "table" or (any(columns) and source.name.endswith((".csv", ".tsv")))
        if header is None and any(columns) and not is_wanted:
            header = find_header(table, None, None)
        if (header and (format != "labels" or len(header.names) == 2)) or is_wanted:
            return read_table(table, header, graph, source)
    return read_lists(text, format, graph, source)
