"""The output of Pajek and of Infomap."""

from __future__ import annotations

import re
from dataclasses import replace

import numpy as np

from ..model.conversion import int_array
from ..model.errors import brief
from .listing import Listing, is_word
from .rows import Rows, as_text, first_lines, split_lists, strip_comments
from .source import Source

VERTICES = re.compile(r'(?im)^[ \t"]*\*vertices[ \t,;]+([0-9]{1,12}).*')
TREE_LINE = re.compile(
    r'[ \t]*([0-9]+(?::[0-9]+)+)[ \t,;]+([-+0-9.eE]+)[ \t,;]+(".*"|[^\s,;]+)([-0-9 \t,;]*)'
)


def infer_program(text: str, source: Source) -> str | None:
    """Return "pajek" or "infomap", if the file is plainly the output of one."""
    lines = first_lines(strip_comments(text[:200_000]))
    if VERTICES.search("\n".join(lines[:5])) and not source.name.endswith(".tree"):
        return "pajek"
    if source.name.endswith((".tree", ".ftree")) or (lines and TREE_LINE.fullmatch(lines[0])):
        return "infomap"
    if source.name.endswith(".clu") or _infomap_columns(text):
        return "infomap" if lines and re.search(r"\S[\s,;]+[^\s,;]", lines[-1]) else "pajek"
    return None


def read_pajek(text: str, source: Source) -> Listing:
    """Read a label for each vertex in turn. Vertices are numbered from 1."""
    text = strip_comments(text)
    if declared := VERTICES.search(text):
        if re.search(r"(?m)^[\s\"]*[0-9]+[\s,;\"]*$", above := text[: declared.start()]):
            raise source.error("Labels stand above *Vertices.", above.count("\n") + 1)
        text = "\n" * above.count("\n") + text[declared.end() :]
    rows = split_lists(text, source)
    if not len(rows):
        raise source.error("The file holds no labels.")
    if len(rows) == 1:  # a vector on one line
        rows = Rows(rows.cells, np.ones(rows.cells.size, int), rows.lines.repeat(rows.widths))
    if not declared and len(rows) > 2 and all(map(is_word, rows.row(0))):
        body = rows.from_row(1)
        rows = rows if any(map(is_word, as_text(body.cells))) else body  # a header above numbers
    if (wide := np.flatnonzero(rows.widths > 1)).size:
        found = brief(" ".join(rows.row(wide.item(0))))
        raise source.error(
            f"Expected one label a line, as in a .clu file, not {found}.", rows.lines[wide[0]]
        )
    if declared and int(declared[1]) != len(rows):
        message = f"*Vertices announces {int(declared[1]):,} labels, but there are {len(rows):,}."
        raise source.error(message, above.count("\n") + 1)
    listing = Listing.from_labels(np.arange(1, len(rows) + 1), rows.cells, rows.lines, source)
    return replace(listing, numbered=True, is_counted=bool(declared))


def read_infomap(text: str, level: int | None, source: Source) -> Listing:
    """Read a .clu, .tree or .ftree file."""
    columns = _infomap_columns(text)
    text = re.split(r"(?im)^\*links", strip_comments(text), maxsplit=1)[0]
    if ":" in next(iter(first_lines(text)), ""):
        return _read_tree(text, columns, 1 if level is None else level, source)
    if level not in (None, 1):
        raise source.error("A .clu file holds one level. For others, read the .tree file.")
    rows = split_lists(text, source)
    if not len(rows):
        raise source.error("The file holds no modules.")
    node = columns.index("node_id") if "node_id" in columns else 0
    if (short := np.flatnonzero(rows.widths < max(node + 1, 2))).size:
        raise source.error("Expected a node, its module and its flow.", rows.lines[short[0]])
    return Listing.from_labels(rows.column(node), rows.column(1), rows.lines, source)


def _read_tree(text: str, columns: list[str], level: int, source: Source) -> Listing:
    # In a network of states, the physical node comes after the state's own id.
    node = columns.index("node_id") - 3 if "node_id" in columns[3:] else 0
    ids, names, modules, lines = [], [], [], []
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip(" \t,;"):
            continue
        if not (match := TREE_LINE.fullmatch(line.rstrip())):
            raise source.error(
                f'Expected a path, a flow, a "name" and an id, not {brief(line)}.', number
            )
        path = match[1].split(":")[:-1]  # its last step is the node itself
        modules.append(":".join(path if level == -1 else path[:level]))
        names.append(match[3].strip('"'))
        ids.append([*re.findall(r"-?[0-9]+", match[4])[node:], names[-1]][0])
        lines.append(number)
    listing = Listing.from_labels(
        np.array(ids, object), np.array(modules, object), int_array(lines), source
    )
    return replace(listing, other_ids=(np.array(names, object),))


def _infomap_columns(text: str) -> list[str]:
    """Return the column names from Infomap's last comment, if it is there."""
    line = re.search(r"(?im)^#\W*(path\W+flow\W|(node|state)_id\W+module\W+flow).*", text[:20_000])
    return re.findall(r"\w+", line[0].lower()) if line else []
