"""Draw the README's picture again: python docs/draw_readme_picture.py"""

from pathlib import Path

import networkx as nx

import nx_commquality as cq

G = nx.karate_club_graph()
ax = cq.draw_communities(G, nx.community.k_clique_communities(G, 3))
ax.figure.savefig(
    Path(__file__).with_name("_static") / "karate.png", dpi=90, metadata={"Software": None}
)
