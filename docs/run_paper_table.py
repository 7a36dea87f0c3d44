"""Run the code on paper_table.md, so that the page shows what its own code makes."""

from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

generated = Path(__file__).resolve().with_name("generated")
how_to = {}
with TemporaryDirectory() as folder, chdir(folder):
    page = generated.with_name("paper_table.md").read_text(encoding="utf-8")
    exec(page.split("```python")[1].split("```")[0], how_to)
table = how_to["table"].to_html(table_attributes='class="table"')
(generated / "paper_table.html").write_text(table, encoding="utf-8")
