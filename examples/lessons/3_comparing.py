"""
Three ways to compare partitions
================================

Labels are arbitrary, so two partitions cannot be compared label by label. Every measure starts
from the contingency table, and then counts pairs, matches communities or measures information.
"""

import networkx as nx

import nx_commquality as cq

G = nx.karate_club_graph()
clubs = dict(G.nodes(data="club"))
found = nx.community.greedy_modularity_communities(G)
ax = cq.plot_contingency(clubs, found)

# %%
# Pairs: are two nodes together in both partitions, or apart in both?
cq.explain("rand_index", clubs, found)

# %%
# Matching: how many nodes lie outside the framed cells above?
cq.explain("classification_error", clubs, found)

# %%
# Information: how much does one label tell about the other? NMI divides by the *mean* of the two
# entropies. Some tutorials print their product, which gives 2.885 for two equal halves.
cq.explain("nmi", clubs, found)

# %%
# Exercises
# ---------
# 1. Merge the two candidate communities that lie mostly in one club. Which score gains most?
# 2. ``cq.wallace`` returns two numbers. Which one suffers when a community is split?
# 3. For the table [[3, 2], [2, 0]], show that taking the largest cell first is not optimal.
