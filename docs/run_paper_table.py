"""Run the code on paper_table.md, so that the page shows what its own code makes."""

import io
import re
from contextlib import chdir, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

import matplotlib.pyplot as plt

generated = Path(__file__).resolve().with_name("generated")
generated.mkdir(exist_ok=True)
page = generated.with_name("paper_table.md").read_text(encoding="utf-8")
made = {}
plt.switch_backend("agg")
# Importing cdlib restyles matplotlib, which must not reach the other pages.
with (
    plt.rc_context(),
    TemporaryDirectory() as folder,
    chdir(folder),
    redirect_stdout(io.StringIO()),
):
    for code in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(code, made)
        for name in re.findall(r'savefig\("(\w+)\.pdf"\)', code):
            made["ax"].figure.savefig(generated / f"{name}.svg")
            plt.close(made["ax"].figure)

pairwise = made["ranking"].pairwise.rename_axis(index=None, columns=None).style.format(precision=3)
for name, table in {"paper_table": made["table"], "pairwise": pairwise}.items():
    html = table.to_html(table_attributes='class="table"')
    (generated / f"{name}.html").write_text(html, encoding="utf-8")
(generated / "ranking.txt").write_text(str(made["ranking"]), encoding="utf-8")
