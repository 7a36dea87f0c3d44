"""Read back what HTML and LaTeX really show."""

import shutil
import subprocess
from html.parser import HTMLParser

import pytest

HOSTILE = r"<b>$x_1^2$ & 5% #{\input}~|"


def html_text(source):
    parts, parser = [], HTMLParser()
    parser.handle_data = parts.append
    parser.feed(source)
    return "".join(parts)


def pdf_text(body, folder, packages=""):
    if not (shutil.which("pdflatex") and shutil.which("pdftotext")):
        pytest.skip("needs pdflatex and pdftotext")
    # T1 fonts have a glyph for every ASCII character, so the text can be read back.
    preamble = r"\documentclass{article}\usepackage[T1]{fontenc}\usepackage{lmodern}" + packages
    source = f"{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"
    (folder / "page.tex").write_text(source, encoding="utf-8")
    for command in ("pdflatex -halt-on-error page.tex", "pdftotext -layout page.pdf"):
        done = subprocess.run(command.split(), cwd=folder, capture_output=True, input=b"")
        assert done.returncode == 0, done.stdout[-1500:].decode(errors="replace")
    return (folder / "page.txt").read_text(encoding="utf-8")
