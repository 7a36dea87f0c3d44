"""
Overlap and EQ
==============

People belong to several groups. Shen's EQ extends Q to such *covers*: a node in :math:`O_v`
communities counts in each with the share :math:`1 / O_v`.
"""

import networkx as nx

import nx_commquality as cq

# %%
# Two triangles, where node 3 is in both communities. A shared node is drawn as a pie.
G = nx.barbell_graph(3, 0)
cover = [{0, 1, 2, 3}, {3, 4, 5}]
ax = cq.draw_communities(G, cover)

# %%
# Each edge at node 3 counts half, and so does its degree.
cq.explain("eq", G, cover)

# %%
# Clique percolation
# ------------------
# It finds overlapping communities, but leaves out each node that is in no k-clique. Those are
# drawn in grey.
karate = nx.karate_club_graph()
cliques = list(nx.community.k_clique_communities(karate, 4))
ax = cq.draw_communities(karate, cliques)

# %%
# What the nodes left out do to EQ
# --------------------------------
# By default they have no term, though their edges still count. As singletons, each adds a small
# negative term. Deleting them scores another, easier graph, and flatters the result.
covered = set().union(*cliques)
no_term = cq.eq(karate, cliques, weight=None)
singletons = cq.eq(karate, cliques, weight=None, missing="singletons")
deleted = cq.eq(karate.subgraph(covered), cliques, weight=None)
print(f"no term:    {no_term:.4f}\nsingletons: {singletons:.4f}\ndeleted:    {deleted:.4f}")

# %%
# Exercises
# ---------
# **Exercise 1.** Show from the formula that EQ equals Q on a partition.
#
# **Answer.** Every :math:`O_v` is 1. Over the ordered pairs of a community's members,
# :math:`A_{uv}` then adds up to :math:`2 m_i`, and :math:`k_u k_v` to :math:`\mathrm{vol}_i^2`.
# That leaves :math:`m_i / m - (\mathrm{vol}_i / 2m)^2`, which is the community's term of Q.
for measure in (cq.modularity, cq.eq):
    print(measure.__name__, cq.explain(measure, karate, "club", weight=None).exact)

# %%
# **Exercise 2.** Compare k = 3, 4 and 5 with ``cq.score_table``. Why should a paper report
# ``covered`` too?
#
# **Answer.** The three describe very different shares of the club, and EQ does not say how large
# a share. A low score may come from poor communities, or from good ones that hold few nodes.
found = {f"k = {k}": nx.community.k_clique_communities(karate, k) for k in (3, 4, 5)}
table = cq.score_table(karate, found, measures=["eq"], weight=None)
print(table.round(3))

# %%
# **Exercise 3.** List each community of the two triangles' cover twice. Predict EQ before you
# compute it.
#
# **Answer.** Every :math:`O_v` doubles, so each term falls to a quarter. There are twice as many
# terms, so EQ is halved.
once, twice = cq.explain("eq", G, cover).exact, cq.explain("eq", G, cover * 2).exact
print(f"once: {once}, twice: {twice}")
