"""`read_communities`: choose the parser, and give the ids their nodes."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ...model.errors import InvalidCommunities, brief, check_choice
from .. import detect
from ..detect import MEMBERSHIP_COLUMNS, Header
from ..node_ids import GraphIds, own_ids, refusal
from ..rows import Cells, Rows, cells_of, separator_of, split_table
from ..text import PathLike, Source, below, first_lines, strip_comments
from . import unclear
from .columns import read_columns
from .infomap import read_infomap
from .json import read_json
from .listing import Listing
from .lists import read_labels, read_lines, read_named, split_lines
from .npy import read_npy
from .pajek import nodes_in_turn, read_in_turn, read_pajek
from .table import Column, read_table
from .xlsx import sheet_as_text

FORMATS = ("communities", "named", "labels", "table", "columns", "pajek", "infomap", "json")
BARE: dict[str, Callable[[Rows, Source], Listing]] = {
    "communities": read_lines,
    "named": read_named,
    "labels": read_labels,
    "pajek": read_in_turn,
}


class Options(NamedTuple):
    """What the caller says about a file."""

    format: str | None = None
    encoding: str | None = None
    node_column: Column = None
    community_column: Column = None
    level: int | None = None
    first_node: int | None = None
    sheet: str | None = None

    @property
    def columns(self) -> tuple[Column, Column]:
        """Those of the nodes and of the communities."""
        return self.node_column, self.community_column


def read_communities(
    path: PathLike,
    *,
    format: str | None = None,
    graph: Iterable[Hashable] | None = None,
    encoding: str | None = None,
    node_column: str | int | None = None,
    community_column: str | int | None = None,
    level: int | None = None,
    first_node: int | None = None,
    sheet: str | None = None,
) -> list[set[Any]]:
    r"""Read communities from a file. :doc:`/files` shows each format, and how it is told.

    Parameters
    ----------
    path : str or path
        Text, ``.xlsx`` or ``.npy``, plain or gzipped, of at most 2 GiB once unpacked.
    format : str, optional
        "communities", "named", "labels", "table", "columns", "pajek", "infomap" or "json". It
        switches detection off. Needed only where several readings remain; the error lists them.
    graph : graph or Network, optional
        Ids are matched to its nodes, and any other id raises. Without it, ids are integers if
        all are written as plain integers, and otherwise stay as typed.
    encoding : str, optional
        By default UTF-8. A byte-order mark takes precedence.
    node_column, community_column : str or int, optional
        A table's two columns: by name, or by number from 0, where -1 is the last.
    level : int, optional
        The level of an Infomap tree: by default 1, the top; -1 is the finest. In a JSON file of
        several results, the key of one.
    first_node : int, optional
        In a file with a label for each node in turn, the first label's node. By default the
        graph decides; with no graph it is 1, or 0 in a ``.npy`` file.
    sheet : str, optional
        The name of a workbook's sheet, if several hold cells.

    Returns
    -------
    list of sets
        In the file's order. Tables show each under its name or label, if the file gives one.

    Raises
    ------
    InvalidCommunities
        With the file, the line and the cause, if the file is damaged or ambiguous.

    See Also
    --------
    from_memberships : For labels that are already in Python.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "nodes.csv")
    ...     _ = path.write_text("Id;Community\n1;a\n2;a\n3;b\n")
    ...     cq.read_communities(path)
    [{1, 2}, {3}]
    """
    options = Options(format, encoding, node_column, community_column, level, first_node, sheet)
    return read_file(path, options, None if graph is None else GraphIds(graph))[0]


def read_file(
    path: PathLike, options: Options, graph: GraphIds | None, *, is_truth: bool = False
) -> tuple[list[set[Any]], Listing]:
    """Return the communities, and what the file said. A truth may hold ids that are no nodes."""
    if options.format is not None:
        check_choice("format=", options.format, FORMATS)
    if not (options.level in (None, -1) or (isinstance(options.level, int) and options.level > 0)):
        raise ValueError(f"level is 1 or more, or -1 for the finest, not {brief(options.level)}.")
    if not isinstance(options.first_node, int | None):
        raise TypeError(f"first_node is an integer, not {brief(options.first_node)}.")
    for column in options.columns:
        if not isinstance(column, str | int | None):
            raise TypeError(f"A column goes by its name or its number, not by {brief(column)}.")
    reader = _Reader(Source(Path(path)), options, graph, is_truth)
    listing = reader.listing()
    return listing.as_sets(reader.nodes(listing)), listing


class _Reader(NamedTuple):
    source: Source
    options: Options
    graph: GraphIds | None
    is_truth: bool

    def listing(self) -> Listing:
        """Follow format=, or else a signature, or else a header, or else the bare lines."""
        source, graph, format = self.source, self.graph, self.options.format
        if isinstance(text := self._content(), Listing):
            return text
        signed = detect.signature(text, detect.COMMUNITY_TEXT, source)
        if signed == "clu":  # Infomap's has a node on each line, and Pajek's has none
            lines = first_lines(strip_comments(text))
            signed = "infomap" if re.search(r"\w\W+\w", lines[-1][1] if lines else "") else "pajek"
        if format == "json" or (signed == "json" and format in (None, "named", "labels")):
            return read_json(text, format, self.options.level, source)
        match format or signed:
            case "infomap":
                return read_infomap(text, self.options.level, graph, source)
            case "pajek":
                return read_pajek(strip_comments(text), source)
            case "columns":
                return read_columns(text, source)
            case "table" | None if header := self._header(text):
                text = detect.without_comments(below(text, header.line), header, graph, source)
                return self._table(split_table(text, header.separator, source), header)
        text = detect.without_comments(text, None, graph, source)
        rows = split_lines(text, source)
        if format:
            unclear.refuse_known_header(rows, graph, source)
        format = format or signed or self._bare_format(rows, separator_of(first_lines(text)))
        return BARE[format](rows, source)

    def nodes(self, listing: Listing) -> Cells:
        """Return the node of each membership."""
        ids, lines = listing.ids, listing.lines
        if listing.firsts:
            return nodes_in_turn(listing, self.graph, self.options.first_node, self.source)
        if self.graph:
            columns = [ids, *listing.other_ids]
            return self.graph.match(columns, lines, self.source, is_truth=self.is_truth)
        if lines is None and set(map(type, ids.tolist())) != {str}:
            return ids  # JSON has types of its own
        nodes = own_ids(ids, refusal(ids, lines, self.source))
        if lines is not None and nodes is ids and not self.options.format:
            unclear.refuse_stray_line(ids, lines, self.source)
        return nodes

    def _content(self) -> Listing | str:
        data = self.source.read_bytes()
        match detect.binary_signature(data, self.source):
            case None:
                return self.source.decode(data, self.options.encoding)
            case "xlsx":
                return sheet_as_text(data, self.options.sheet, self.source)
            case "npy":
                return read_npy(data, self.source)
            case other:
                kind = other if " " in other else f"a .{other} file"
                remedy = "Save the communities as text, JSON, .xlsx or .npy."
                raise self.source.error(
                    f"This is {kind}, which is not read as communities.", remedy
                )

    def _header(self, text: str) -> Header | None:
        """Find a table's header. A table with none has one on line 0."""
        given = [c for c in self.options.columns if c is not None]
        lines = first_lines(strip_comments(text))
        separator = separator_of(lines)
        number, top = (lines[0][0], cells_of(lines[0][1], separator)) if lines else (0, [])
        first_row, no_header = Header(top, number, separator), Header([], 0, separator)
        if any(isinstance(c, str) and c in top for c in given) and detect.is_numbering(top):
            return first_row
        # A number that no column has, such as a year, is a name.
        names = [c for c in map(str, given) if not re.fullmatch("-[0-9]+", c)]
        names = [c for c in names if not (c.isdecimal() and int(c) < len(top))]
        if self.options.format and not names:
            return no_header if given else first_row
        known = MEMBERSHIP_COLUMNS
        header = detect.find_header(text, known, names, self.graph, self.source)
        if names and not header:  # the table's parser lists the names that there are
            return detect.find_header(text, known, (), self.graph, self.source) or first_row
        return header or (no_header if given else None)

    def _table(self, rows: Rows, header: Header) -> Listing:
        given = self.options.columns
        if len(header.names) == 1 and given == (None, None) and rows and rows.widths.max() == 1:
            return BARE[self._bare_format(rows, header.separator)](rows, self.source)
        if rows and not (header.line or self.options.format):
            unclear.refuse_possible_header(rows, header.separator, "table", self.graph, self.source)
        return read_table(rows, header, given, self.graph, self.source)

    def _bare_format(self, rows: Rows, separator: str) -> str:
        format = detect.bare_format(rows, self.graph)
        if format != "named":
            unclear.refuse_possible_header(rows, separator, format, self.graph, self.source)
        if format == "communities" and not self.graph:
            unclear.refuse_lone_spaces(rows, self.source)
        if not format:
            fitting = [format for format in BARE if self._fits(rows, format)]
            raise unclear.several_readings(rows, fitting, self.source)
        return format

    def _fits(self, rows: Rows, format: str) -> bool:
        """Tell whether the whole file can be read in this format, with no membership twice."""
        if format != "pajek" and detect.repeats_in_a_line(rows, start=format != "communities"):
            return False
        with suppress(InvalidCommunities):
            listing = BARE[format](rows, self.source)
            if listing.firsts:  # which node comes first is asked next
                return not self.graph or bool(self.graph.in_turn(rows.cells.size, listing.firsts))
            memberships = self._replace(options=Options(format)).nodes(listing).size
            # Several labels a node, and more labels than nodes: these are a table's other columns.
            is_table = format == "labels" and min(len(listing.names), memberships) > len(rows)
            return memberships > 0 and not is_table
        return False
