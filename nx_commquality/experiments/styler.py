"""A Styler whose names stay text in every form. Importing this needs pandas."""

import html
from collections.abc import Callable
from dataclasses import dataclass
from functools import partialmethod
from itertools import chain
from typing import Any

from pandas.io.formats.style import Styler

from .. import latex
from .spreadsheet import literal_writer
from .text_table import AlignedText, Rows

# The user's own rules, or those of `hrules=True`, come later and win.
PLAIN_RULES = [
    {"selector": f"{place}rule", "props": [("", "hline")]} for place in ("top", "mid", "bottom")
]


@dataclass
class Escaping:
    """One of pandas' templates, which first escapes each cell that the user has not reworded."""

    template: Any
    escape: Callable[[str], str]
    styles: list[Any]

    def __getattr__(self, name: str) -> Any:
        return getattr(self.template, name)

    def render(self, *, head: Rows, body: Rows, table_styles: list[Any], **rest: Any) -> Any:
        """Fill the template."""
        for cell in chain(*head, *body):
            text = str(cell.get("display_value"))
            if text == str(cell["value"]) and "blank" not in cell["class"]:
                cell["display_value"] = self.escape(text)
        styles = self.styles + table_styles
        return self.template.render(head=head, body=body, table_styles=styles, **rest)


class Summary(Styler):
    """A plain Styler escapes for one form only, and then writes that into all the others."""

    data: Any
    template_html: Any = Escaping(Styler.template_html, html.escape, [])
    template_latex: Any = Escaping(Styler.template_latex, latex.escape, PLAIN_RULES)
    template_string: Any = AlignedText()
    to_latex: Any = partialmethod(
        Styler.to_latex, convert_css=True, multirow_align="naive", multicol_align="c"
    )

    def to_excel(
        self, excel_writer: Any, sheet_name: str = "Sheet1", *args: Any, **options: Any
    ) -> None:
        """Write a sheet in which a name such as =1+1 is no formula."""
        opening = {key: options.pop(key, None) for key in ("engine", "storage_options")}
        with literal_writer(excel_writer, sheet_name, self.data, **opening) as writer:
            super().to_excel(writer, sheet_name, *args, **options)

    def __repr__(self) -> str:
        return self.to_string()
