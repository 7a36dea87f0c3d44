"""Keep users' names from becoming formulas in a spreadsheet. Importing this needs pandas."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from typing import Any

import pandas as pd


@contextmanager
def literal_writer(
    target: Any, sheet_name: str, table: pd.DataFrame, **opening: Any
) -> Iterator[Any]:
    """Give an ExcelWriter for a file or a writer, in which the table's labels stay text.

    Both engines for .xlsx take a string that starts with = for a formula.
    """
    with ExitStack() as stack:
        writer = target
        if not isinstance(target, pd.ExcelWriter):
            writer = stack.enter_context(pd.ExcelWriter(target, **opening))
        if writer.engine == "xlsxwriter":
            sheet = writer.sheets.get(sheet_name) or writer.book.add_worksheet(sheet_name)
            sheet.add_write_handler(str, type(sheet).write_string)
            stack.callback(sheet.write_handlers.pop, str)
        yield writer
        if writer.engine == "openpyxl":
            labels = {
                label
                for index in (table.index, table.columns)
                for label in (*index.names, *index.to_frame().to_numpy().ravel())
            }
            for cell in chain.from_iterable(chain(*writer.book.worksheets)):
                if cell.data_type in ("f", "e") and cell.value in labels:  # a formula, or #N/A
                    cell.data_type = "s"
