"""Drawing a graph, from its layout to its pixels, against `nx.draw`."""

from functools import partial

import networkx as nx
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

import nx_commquality as cq

from . import inputs
from .races import Race


def rendered(draw, G, **options):
    canvas = FigureCanvasAgg(Figure(figsize=(7, 7)))
    draw(G, ax=canvas.figure.subplots(), **options)
    canvas.draw()


def drawing():
    n = 2000
    for edges in (1_000, 10_000, 45_000):  # the first falls into a thousand components
        labels, tail, head = inputs.planted(n, edges, 20)
        G = inputs.graph(range(n), tail, head)
        yield Race(
            f"`draw_communities`, 2,000 nodes and {edges:,} edges",
            partial(rendered, cq.draw_communities, G, communities=labels),
            {"NetworkX": partial(rendered, nx.draw, G, node_color=labels, node_size=10)},
            2,
            comparable=False,
        )


GROUPS = [drawing]
