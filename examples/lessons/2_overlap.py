"""
Overlap and EQ
==============

People belong to several groups. Shen's EQ extends Q to such *covers*: a node in :math:`O_v`
communities counts in each with the share :math:`1 / O_v`.
"""

import networkx as nx

import nx_commquality as cq

# %%
# Two triangles, with both ends of the bridge in both communities:
cq.explain("eq", nx.barbell_graph(3, 0), [{0, 1, 2, 3}, {2, 3, 4, 5}])

# %%
# Clique percolation
# ------------------
# It finds overlapping communities, but leaves out each node that is in no k-clique. Shared nodes
# are drawn as pies, and those left out in grey.
G = nx.karate_club_graph()
cliques = list(nx.community.k_clique_communities(G, 4))
ax = cq.draw_communities(G, cliques)

# %%
# What the nodes left out do to EQ
# --------------------------------
# By default they have no term, though their edges still count. As singletons, each adds a small
# negative term. Deleting them scores another, easier graph, and flatters the result.
covered = set().union(*cliques)
print(f"no term:    {cq.eq(G, cliques, weight=None):.4f}")
print(f"singletons: {cq.eq(G, cliques, weight=None, missing='singletons'):.4f}")
print(f"deleted:    {cq.eq(G.subgraph(covered), cliques, weight=None):.4f}")

# %%
# Exercises
# ---------
# 1. Show from the formula that EQ equals Q on a partition.
# 2. Compare k = 3, 4 and 5 with ``cq.score_table``. Why should a paper report ``covered`` too?
# 3. List each community twice. Predict EQ before you compute it.
