"""
Three ways to compare partitions
================================

Labels are arbitrary, so two partitions cannot be compared label by label. Every measure starts
from the contingency table, and then counts pairs, matches communities or measures information.
"""

import math

import networkx as nx

import nx_commquality as cq

G = nx.karate_club_graph()
clubs = dict(G.nodes(data="club"))
found = nx.community.greedy_modularity_communities(G)
axes = cq.draw_comparison(G, clubs, found)

# %%
# The table counts the nodes of each club in each community that was found.
ax = cq.plot_contingency(clubs, found)

# %%
# Pairs
# -----
# Are two nodes together in both partitions, or apart in both?
cq.explain("rand_index", clubs, found)

# %%
# Matching
# --------
# How many nodes lie outside the framed cells of the table? They are the ones with a ring.
cq.explain("classification_error", clubs, found)

# %%
# Information
# -----------
# How much does one label tell about the other? NMI divides that by the mean of the two entropies.
cq.explain("nmi", clubs, found, base=2)

# %%
# Exercises
# ---------
# **Exercise 1.** Merge the two communities that lie mostly in Mr. Hi's club. Which of the Rand
# index, the accuracy and NMI gains most?
#
# **Answer.** The accuracy. A one-to-one matching gave no credit at all for the third community,
# while pairs and information gave it some.
measures = ["rand_index", "accuracy", "nmi"]
before = cq.compare(clubs, found, measures=measures)
after = cq.compare(clubs, [found[0], found[1] | found[2]], measures=measures)
for name in measures:
    gain = after[name] - before[name]
    print(f"{name:10} from {before[name]:.3f} to {after[name]:.3f}: {gain:+.3f}")

# %%
# **Exercise 2.** ``cq.wallace`` returns two numbers. Which one suffers when a community is split?
#
# **Answer.** :math:`W_I`, the share of the reference's pairs that stay together. Every pair that
# the candidate keeps is still right, so :math:`W_{II}` stays at 1.
split = cq.wallace([{0, 1, 2, 3}, {4, 5}], [{0, 1}, {2, 3}, {4, 5}])
print(split)

# %%
# **Exercise 3.** For the table [[3, 2], [2, 0]], show that matching the largest cell first is not
# optimal.
#
# **Answer.** Taking the 3 leaves only the 0. The two cells of 2 keep more.
cq.explain("accuracy", table=[[3, 2], [2, 0]])

# %%
# **Exercise 4.** NMI is :math:`2I / (H(X) + H(Y))`. Some tutorials print :math:`2I / (H(X) H(Y))`.
# Work out both for two equal halves compared with themselves, in nats and in bits. Why is the sum
# right?
#
# **Answer.** :math:`I` is at most :math:`H(X)` and at most :math:`H(Y)`, so :math:`2I` is at most
# their sum, and reaches it for equal partitions. The sum also has the unit of :math:`I`, which
# cancels. The product has that unit squared: its ratio changes with the base, and can exceed 1.
over_sum, over_product = {}, {}
for unit, base in {"nats": math.e, "bits": 2}.items():
    terms = cq.explain("nmi", table=[[2, 0], [0, 2]], base=base).terms
    over_sum[unit] = 2 * terms["I"] / (terms["H(X)"] + terms["H(Y)"])
    over_product[unit] = 2 * terms["I"] / (terms["H(X)"] * terms["H(Y)"])
    print(f"{unit}: sum {over_sum[unit]:.3f}, product {over_product[unit]:.3f}")
