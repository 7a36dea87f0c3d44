"""A Styler's table as aligned text."""

from typing import Any, TypeAlias

from ..alignment import display_width, padded

Rows: TypeAlias = list[list[dict[str, Any]]]  # the cells, as a Styler hands them to its templates


class AlignedText:
    """Stands in for pandas' text template, which does not align."""

    def render(self, *, head: Rows, body: Rows, delimiter: str, **_: Any) -> str:
        """Set labels against the left edge, and values against the right."""
        if not body:
            return ""
        values = sum(cell["type"] == "td" for cell in body[0])
        labels = len(body[0]) - values
        # A row of the head has no cells for hidden levels of the index.
        head = [[c for c in row[:-values] if c["is_visible"]] + row[-values:] for row in head]
        shown = [j for j in range(len(body[0])) if any(row[j]["is_visible"] for row in body)]
        columns = []
        for place, j in enumerate(shown):
            cells = [row[place if j < labels else j - labels - values] for row in head]
            cells += [row[j] for row in body]
            texts = [
                str(c["display_value"]) if c["is_visible"] and "blank" not in c["class"] else ""
                for c in cells
            ]
            width = max(map(display_width, texts))
            columns.append([padded(text, width, right=j >= labels) for text in texts])
        gap = "  " if delimiter == " " else delimiter
        return "\n".join(gap.join(line).rstrip() for line in zip(*columns, strict=True))
