import runpy
import sys
from pathlib import Path

import nx_commquality as cq
from nx_commquality.catalog import CATALOG

project = "nx_commquality"
copyright = "the nx_commquality developers"
release = cq.__version__

sys.path.insert(0, str(Path(__file__).resolve().parent))
extensions = [
    "folded_answers",
    "matplotlib.sphinxext.plot_directive",
    "myst_parser",
    "numpydoc",
    "sphinx.ext.autodoc",
    "sphinx.ext.autosummary",
    "sphinx.ext.mathjax",
    "sphinx-mathjax-offline",  # puts MathJax and its fonts into the site
    "sphinx_gallery.gen_gallery",
]
exclude_patterns = ["_build", "generated/*.md"]
templates_path = ["_templates"]
default_role = "py:obj"
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 2
autodoc_typehints = "none"
numpydoc_show_class_members = False
add_module_names = False
plot_pre_code = "import networkx as nx\nimport nx_commquality as cq"
plot_include_source = True
plot_html_show_source_link = False
plot_html_show_formats = False
plot_formats = [("png", 100)]
sphinx_gallery_conf = {
    "examples_dirs": "../examples/lessons",
    "gallery_dirs": "lessons",
    "filename_pattern": ".",
    "within_subsection_order": "FileNameSortKey",
    "write_computation_times": False,
    "show_signature": False,
}

html_theme = "pydata_sphinx_theme"
html_title = project
html_static_path = ["_static"]
html_css_files = ["site.css"]
html_show_sourcelink = False
html_sidebars = {"index": [], "performance": [], "contributing": []}
html_theme_options = {
    "footer_start": ["copyright"],
    "footer_end": [],
    "secondary_sidebar_items": {"**": [], "performance": ["page-toc"]},  # room for code and tables
}


def setup(app):
    # Sphinx does not see the formulas in a lesson's output, and would leave MathJax out.
    app.set_html_assets_policy("always")


def write_overview(path, on_graph):
    """A table of measures, from the catalog."""
    extra = "weights | directed" if on_graph else "symmetric"
    lines = [f"| measure | takes | range | better | {extra} |"]
    lines.append("|---" * (lines[0].count("|") - 1) + "|")
    for row in CATALOG.values():
        if row.on_graph == on_graph:
            span = f"{row.low:g} to {row.high:g}".replace("inf", "∞").replace("-", "−")
            facts = [row.domain.weights, row.domain.directed] if on_graph else [row.symmetric]
            cells = [f"{{func}}`~nx_commquality.{row.name}`", row.takes, span]
            cells += ["higher" if row.higher_is_better else "**lower**"]
            cells += [{True: "yes", False: "no"}.get(fact, fact) for fact in facts]
            lines.append(f"| {' | '.join(cells)} |")
    path.write_text("\n".join(lines), encoding="utf-8")


generated = Path(__file__).resolve().with_name("generated")
generated.mkdir(exist_ok=True)
write_overview(generated / "graph_scores.md", on_graph=True)
write_overview(generated / "comparisons.md", on_graph=False)
runpy.run_path(str(generated.with_name("run_paper_table.py")))
