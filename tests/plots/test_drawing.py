"""What `draw_communities` and `draw_comparison` show."""

import io
import pickle
from itertools import combinations

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.font_manager import fontManager

import nx_commquality as cq

from ..samples import TRIANGLES, barbell, labels, sets
from .figures import (
    centres,
    colour_at,
    contrast,
    fills,
    in_reading_order,
    is_inside,
    legend_texts,
    marks,
    radius,
    rendered,
    ringed,
)

ZIGZAG = {v: (v, v % 2) for v in range(6)}
KARATE = nx.karate_club_graph()
SPLIT = next(nx.community.girvan_newman(KARATE))
RED, GREEN, BLUE = "#ff0000", "#00ff00", "#0000ff"


def sizes(ax):
    rendered(ax)
    return np.array([radius(ax), ax.texts[0].get_fontsize(), *marks(ax, "edges").get_linewidth()])


def karate_in(width, height, **options):
    ax = plt.subplots(figsize=(width, height))[1]
    return cq.draw_communities(KARATE, "club", ax=ax, **options)


def test_pies_grey_nodes_and_rings():
    ax = cq.draw_communities(barbell(), sets("012|234"), truth=sets("0|1234"), pos=ZIGZAG)
    first, *_, second, grey = fills(ax)
    assert fills(ax) == [first, first, first, second, second, second, grey]
    assert first != second
    assert grey[1:3] == grey[3:5] == grey[5:]
    assert centres(ax, "misplaced").tolist() == [[1, 1]]
    assert legend_texts(ax) == ["0", "1", "no community", "misplaced"]


@pytest.mark.parametrize("degrees", [(0, 180), (270, 90), (200, 80, 320), (10, 130, 250)])
def test_slices_face_their_communities(degrees):
    angles, colours = np.radians(degrees), [RED, GREEN, BLUE]
    pos = {0: (0, 0)} | {v: (np.cos(a), np.sin(a)) for v, a in enumerate(angles, 1)}
    cover = [{0, v} for v in range(1, len(pos))]
    G = nx.star_graph(len(angles))
    ax = cq.draw_communities(G, cover, pos=pos, colors=colours, with_labels=False)
    for turn in (-0.7, 0, 0.7):
        assert [colour_at(ax, (0, 0), a + turn, 0.7) for a in angles] == colours[: len(angles)]


@pytest.mark.parametrize(
    ("arcs", "heads"), [([(0, 1)], [1]), ([(1, 0)], [0]), ([(0, 1), (1, 0)], [0, 1])]
)
def test_arrows_stand_outside_the_nodes_that_arcs_lead_to(arcs, heads):
    options = {"pos": {0: (0, 0), 1: (2, 1)}, "with_labels": False}
    plain, directed = (
        cq.draw_communities(kind(arcs), [{0, 1}], node_size=900, **options)
        for kind in (nx.Graph, nx.DiGraph)
    )
    changed = np.argwhere((rendered(plain) != rendered(directed)).any(2))
    distances = np.linalg.norm(
        changed[:, None] - directed.transData.transform(centres(directed)), axis=2
    )
    assert sorted({list(nx.Graph(arcs))[i] for i in distances.argmin(1)}) == heads
    assert distances.min(1).max() < 2 * radius(directed)


@pytest.mark.parametrize("paper", ["white", "black", "#202a44", "0.5"])
def test_rings_and_the_legend_show_on_any_background(paper):
    ax = plt.subplots(facecolor=paper)[1]
    cq.draw_communities(barbell(), TRIANGLES, truth=sets("01|2345"), pos=ZIGZAG, ax=ax)
    assert contrast(colour_at(ax, ZIGZAG[2], -np.pi / 2, 1.22), paper) > 4
    assert all(contrast(text.get_color(), paper) > 4 for text in ax.get_legend().get_texts())


@pytest.mark.parametrize("style", ["default", "dark_background"])
def test_edges_and_names_show_in_light_and_dark_styles(style):
    with plt.style.context(style):
        inside = cq.draw_communities(barbell(), sets("01|23"), colors=["navy", "yellow"])
        beside = cq.draw_communities(nx.florentine_families_graph(), [])
    paper = inside.figure.get_facecolor()
    assert all(contrast(colour, paper) > 2 for colour in marks(inside, "edges").get_colors())
    for text, fill in zip(inside.texts, fills(inside), strict=True):
        assert contrast(text.get_color(), fill) > 4.5
    assert all(contrast(text.get_color(), paper) > 7 for text in beside.texts)


@pytest.mark.parametrize("G", [KARATE, nx.florentine_families_graph()], ids=["inside", "beside"])
@pytest.mark.parametrize("size", [(6.4, 4.8), (13, 7.5)])
def test_no_ring_or_name_cuts_a_name(G, size):
    found, ax = nx.community.greedy_modularity_communities(G), plt.subplots(figsize=size)[1]
    cq.draw_communities(G, found, truth=[set(G)], ax=ax)
    rendered(ax)
    boxes = [text.get_window_extent() for text in ax.texts]
    assert len(boxes) == len(G)
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert all(is_inside(box, ax.figure.bbox) for box in boxes)

    def only(*shown):
        for artist in [*ax.collections, *ax.texts, ax.get_legend()]:
            artist.set_visible(artist in shown)
        return rendered(ax).min(2) < 0.7

    rings, letters = only(marks(ax, "misplaced")), only(*ax.texts)
    assert rings.any()
    assert not (rings & letters).any()


def test_sizes_follow_the_figure_even_if_it_is_resized():
    small, slide = karate_in(6.5, 3.75), karate_in(13, 7.5)
    before = sizes(small)
    assert (sizes(slide) > 1.4 * before).all()
    assert is_inside(slide.get_legend().get_window_extent(), slide.figure.bbox)
    small.figure.set_size_inches(13, 7.5)
    assert sizes(small) == pytest.approx(2 * before)


def test_sizes_that_are_given_hold():
    ax = karate_in(6, 4, node_size=400, font_size=9, edge_width=2.5)
    ax.figure.set_size_inches(13, 7.5)
    assert sizes(ax) == pytest.approx([10 * ax.figure.dpi / 72, 9, 2.5])


@pytest.mark.parametrize(
    ("colors", "expected"),
    [
        (["red", (0, 0, 1), "lime"], [BLUE, RED]),
        ({"b": "lime", "a": "blue", "unused": "red"}, [GREEN, BLUE]),
        ("tab10", ["#ff7f0e", "#1f77b4"]),
        ("gray", [to_hex("gray")] * 2),
        ("Greys", ["#000000", "#ffffff"]),
    ],
)
def test_colours_can_be_given(colors, expected):
    ax = cq.draw_communities(barbell(), list("bbbaaa"), colors=colors)
    assert fills(ax)[::3] == expected


def test_a_colour_that_is_fixed_goes_to_no_other_community():
    usual = fills(cq.draw_communities(barbell(), TRIANGLES))[0]
    first, second = fills(cq.draw_communities(barbell(), TRIANGLES, colors={1: usual}))[::3]
    assert first != second == usual


@pytest.mark.parametrize(
    "names", [list(range(12)), ["c1", "c2", "c10"], [f"department {i}" for i in range(20)]]
)
def test_legend_reads_in_order_and_has_the_nodes_colours(names):
    given = dict(enumerate(names[::-1]))
    ax = cq.draw_communities(nx.path_graph(len(names)), given, ax=plt.subplots(figsize=(8, 6))[1])
    assert in_reading_order(ax) == list(map(str, names))
    keys = [to_hex(dot.get_markerfacecolor()) for dot in ax.get_legend().legend_handles]
    assert keys == fills(ax)[::-1]
    assert len(set(keys)) == len(names)


def test_when_colours_repeat_neighbours_differ_and_carry_their_labels():
    ax = cq.draw_communities(nx.ring_of_cliques(30, 5), np.arange(150) // 5)
    colours, middles = np.array(fills(ax)[::5]), centres(ax).reshape(30, 5, 2).mean(1)
    assert (colours != np.roll(colours, 1)).all()
    assert [tag.get_text() for tag in ax.texts] == list(map(str, range(30)))
    for clique, tag in enumerate(ax.texts):
        assert clique in np.hypot(*(middles - tag.get_position()).T).argsort()[:2]
        assert to_hex(tag.get_bbox_patch().get_facecolor()) == colours[clique]
    assert ax.get_legend().get_title().get_text().startswith("30 communities")


def test_comparison_has_one_layout_and_one_colour_for_each_match():
    # Taking the largest cell first would match the two first communities, and keep 3 nodes, not 4.
    reference, candidate = labels([[3, 2, 1], [2, 0, 0]])
    left, right = cq.draw_comparison(nx.path_graph(8), reference, candidate)
    rendered(left)
    assert (centres(left) == centres(right)).all()
    assert (left.get_xlim(), left.get_ylim()) == (right.get_xlim(), right.get_ylim())
    assert radius(left) == pytest.approx(radius(right))
    ours, theirs = (
        dict(zip(side, fills(ax), strict=True))
        for side, ax in ((reference, left), (candidate, right))
    )
    assert (theirs[1], theirs[0]) == (ours[0], ours[1])
    assert theirs[2] not in ours.values()
    assert (ringed(left), ringed(right)) == ([], [0, 1, 2, 5])


@pytest.mark.parametrize("colors", [[RED, BLUE], {0: RED, 1: BLUE}])
def test_given_colours_are_the_references_and_go_to_no_unmatched_community(colors):
    _, right = cq.draw_comparison(barbell(), TRIANGLES, sets("345|2|01"), colors=colors)
    first, _, unmatched, second, *_ = fills(right)
    assert (first, second) == (RED, BLUE)
    assert unmatched not in (RED, BLUE)


@pytest.mark.parametrize("seed", range(8))
def test_rings_mark_the_nodes_that_change_colour_and_agree_with_the_node_table(seed):
    G, (truth, found) = nx.cycle_graph(12), np.random.default_rng(seed).integers(4, size=(2, 12))
    truth = dict(enumerate(truth[: 12 - seed % 4].tolist()))
    left, right = cq.draw_comparison(G, truth, found)
    table = cq.node_table(G, found, truth, missing="ignore")
    assert ringed(right) == [v for v in truth if fills(left)[v] != fills(right)[v]]
    assert ringed(right) == [v for v in truth if table["misplaced"][v]]


def test_comparison_draws_in_given_axes_and_keeps_their_titles():
    _, axes = plt.subplots(2, 1, sharex=True, sharey=True)
    axes[1].set_title("Girvan-Newman")
    assert cq.draw_comparison(KARATE, "club", SPLIT, axes=axes) == tuple(axes)
    assert [ax.get_title() for ax in axes] == ["reference", "Girvan-Newman"]
    assert ringed(axes[1]) == [2, 8]


def test_a_truth_is_cut_down_to_the_graph_only_on_request():
    truth = sets("01|234589")
    for draw in (
        lambda **options: cq.draw_communities(barbell(), TRIANGLES, truth=truth, **options),
        lambda **options: cq.draw_comparison(barbell(), truth, TRIANGLES, **options)[1],
    ):
        with pytest.raises(cq.InvalidCommunities, match=r'lacks 2 nodes.*missing="ignore"\.$'):
            draw()
        assert ringed(draw(missing="ignore")) == [2]


def test_left_out_nodes_follow_missing():
    assert len(set(fills(cq.draw_communities(barbell(), sets("0123"), missing="singletons")))) == 3
    with pytest.raises(cq.InvalidCommunities, match="leave out 2 nodes"):
        cq.draw_communities(barbell(), sets("0123"), missing="raise")


@pytest.mark.parametrize("kind", ["sparse", "network", "igraph"])
def test_every_kind_of_graph_gives_the_same_picture(kind):
    G = {
        "sparse": nx.to_scipy_sparse_array,
        "network": cq.Network,
        "igraph": lambda G: pytest.importorskip("igraph").Graph.from_networkx(G),
    }[kind](KARATE)
    clubs = [club for _, club in KARATE.nodes(data="club")]
    ours, theirs = (cq.draw_comparison(graph, clubs, SPLIT)[1] for graph in (G, KARATE))
    assert (rendered(ours) == rendered(theirs)).all()


@pytest.mark.parametrize(
    "options", [{}, {"layout": "communities"}, {"pos": dict.fromkeys(range(4), (1, 1))}]
)
@pytest.mark.parametrize(
    ("G", "communities"),
    [
        (nx.empty_graph(1), [{0}]),
        (nx.empty_graph(4, nx.DiGraph), []),
        (nx.MultiDiGraph([(0, 0), (0, 1), (0, 1)]), [{0, 1}, set(), {1}]),
    ],
)
def test_odd_graphs_can_be_drawn(G, communities, options):
    _, ax = plt.subplots()
    assert cq.draw_communities(G, communities, ax=ax, **options) is ax
    for drawn in (ax, cq.draw_comparison(G, communities, communities, **options)[1]):
        assert colour_at(drawn, centres(drawn)[-1], 1, 0.8) in fills(drawn)


def test_given_positions_are_kept_exactly():
    G = nx.florentine_families_graph()
    pos = nx.circular_layout(G, scale=1e-4, center=(11.25, 43.77))
    ax = cq.draw_communities(G, [set(G)], pos=pos, ax=plt.subplots(figsize=(13, 4))[1])
    assert (centres(ax) == [pos[v] for v in G]).all()
    assert colour_at(ax, pos["Medici"]) == fills(ax)[0]


def test_the_legend_can_be_removed():
    ax = cq.draw_communities(barbell(), TRIANGLES)
    before = rendered(ax)
    ax.get_legend().remove()
    assert ax.get_legend() is None
    assert (rendered(ax) != before).any()


def test_a_figure_survives_pickling():
    figure = cq.draw_communities(KARATE, SPLIT, truth="club").figure
    assert (rendered(pickle.loads(pickle.dumps(figure)).axes[0]) == rendered(figure.axes[0])).all()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"layout": "spring"}, "Choose from: edges, communities"),
        ({"node_size": -1}, "node_size= must be a finite number"),
        ({"colors": ["red", "rde"]}, "'rde' is no colour"),
        ({"colors": []}, "holds no colour"),
        ({"colors": {"x": "red"}}, "names none of the communities: 0, 1"),
        ({"pos": nx.spring_layout}, "pos is a dict"),
        ({"pos": {0: (0, 0)}}, "no position for 5 nodes"),
        ({"pos": ZIGZAG | {3: (0, np.nan)}}, r"two finite numbers for 1 node \(3\)"),
        ({"axes": [None, None]}, "two matplotlib Axes"),
    ],
)
def test_bad_options_are_refused_and_leave_no_figure(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        cq.draw_comparison(barbell(), TRIANGLES, TRIANGLES, **options)
    assert not plt.get_fignums()


def test_large_graphs_are_refused():
    with pytest.raises(ValueError, match=r"limit is 2,000.*subgraph"):
        cq.draw_communities(nx.empty_graph(2001), [])


def drawn_with(names):
    """Each plot, with these as the names of both the nodes and the communities."""
    own = {name: name for name in names}
    drawing, table = cq.draw_communities(nx.path_graph(names), own), cq.plot_contingency(own, own)
    for ax in (drawing, table):
        for kind in ("png", "pdf", "svg"):  # a missing letter warns, and a warning fails the test
            ax.figure.savefig(io.BytesIO(), format=kind)
    ticks = [tick.get_text() for tick in table.get_yticklabels()]
    return [text.get_text() for text in drawing.texts], legend_texts(drawing), ticks


def test_names_are_not_typeset():
    names = [r"$\nope$", "_a"]
    assert drawn_with(names) == (names, names, names)


@pytest.mark.skipif(
    not any("CJK" in font.name for font in fontManager.ttflist), reason="no Noto CJK font"
)
def test_chinese_japanese_and_korean_names_find_a_font():
    names, before = ["さくら", "诸葛亮", "김민준"], list(plt.rcParams["font.family"])
    assert drawn_with(names) == (names, names, names)
    assert plt.rcParams["font.family"] == before
