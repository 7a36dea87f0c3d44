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
    if not all(map(shutil.which, ["pdflatex", "pdftotext", "kpsewhich"])):
        pytest.skip("needs pdflatex and pdftotext")
    # Latin Modern has a glyph for every ASCII character, so the text can be read back.
    readable = subprocess.run(["kpsewhich", "lmodern.sty"], capture_output=True).returncode == 0
    fonts = r"\usepackage[T1]{fontenc}\usepackage{lmodern}" if readable else ""
    _compile(r"\documentclass{article}" + fonts + packages, body, folder, "pdflatex")
    _run(["pdftotext", "-layout", "page.pdf"], folder)
    if not readable:
        pytest.skip("it compiles, but reading it back needs lmodern")
    return (folder / "page.txt").read_text(encoding="utf-8")


def overflows(body, folder, preamble=r"\documentclass{article}", engine="pdflatex"):
    """Compile, and return TeX's complaints about what is past a margin or has no glyph."""
    if not shutil.which(engine):
        pytest.skip(f"needs {engine}")
    _compile(preamble, body, folder, engine)
    log = (folder / "page.log").read_text(errors="replace")
    return [line for line in log.splitlines() if line.startswith(("Overfull", "Missing char"))]


def _compile(preamble, body, folder, engine):
    source = f"{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"
    (folder / "page.tex").write_text(source, encoding="utf-8")
    _run([engine, "-halt-on-error", "page.tex"], folder)


def _run(command, folder):
    done = subprocess.run(command, cwd=folder, capture_output=True, input=b"")
    assert done.returncode == 0, done.stdout[-1500:].decode(errors="replace")
