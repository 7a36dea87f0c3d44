"""A Styler that escapes for the format that is asked for. Importing this needs pandas."""

import copy
import html
from collections.abc import Callable
from typing import Any

from pandas.io.formats.style import Styler

from .. import latex


class Summary(Styler):
    """A plain Styler escapes for one format, and its bold is either CSS or LaTeX."""

    data: Any

    def as_html(self) -> Styler:
        """Escape for HTML, and keep Jupyter from reading a name with $ as mathematics."""
        self.set_table_attributes('class="tex2jax_ignore mathjax_ignore"')
        return self._escaped(lambda value: html.escape(str(value)))

    def _escaped(self, escape: Callable[[object], str]) -> Styler:
        return self.format(escape).format_index(escape, axis=0).format_index(escape, axis=1)

    def to_latex(self, buf: Any = None, **options: Any) -> Any:
        """Write a `tabular` that needs no package. `hrules=True` uses booktabs' rules."""
        table = copy.deepcopy(self)._escaped(latex.escape)
        if not options.get("hrules"):
            rules: Any = [
                {"selector": f"{place}rule", "props": ":hline;"}
                for place in ("top", "mid", "bottom")
            ]
            table.set_table_styles(rules, overwrite=False)
        defaults: dict[str, Any] = {"convert_css": True, "multirow_align": "naive"}
        return Styler.to_latex(table, buf, **(defaults | options))

    def to_string(self, buf: Any = None, **options: Any) -> Any:
        """Write the table as aligned text."""
        return self.data.to_string(buf, **options)

    def __repr__(self) -> str:
        return str(self.to_string())
