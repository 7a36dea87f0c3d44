"""A Sphinx extension that folds the lessons' answers away.

An answer runs from a paragraph that opens with **Answer.** to the next **Exercise**, or to the
page's downloads. So a lesson needs no markup that would clutter its script or its notebook.
"""

from itertools import takewhile

from docutils import nodes


def opens_with(node, word):
    is_paragraph = isinstance(node, nodes.paragraph) and node.children
    return is_paragraph and isinstance(node[0], nodes.strong) and node[0].astext().startswith(word)


def continues_answer(node):
    return not (opens_with(node, "Exercise") or isinstance(node, nodes.target))


def fold(app, doctree):
    for first in list(doctree.findall(lambda node: opens_with(node, "Answer."))):
        section, start = first.parent, first.parent.index(first)
        end = start + len(list(takewhile(continues_answer, section[start:])))
        del first[0]
        opening = '<details class="answer"><summary>Answer</summary>'
        section.insert(end, nodes.raw("", "</details>", format="html"))
        section.insert(start, nodes.raw("", opening, format="html"))


def setup(app):
    app.connect("doctree-read", fold)
    return {"parallel_read_safe": True}
