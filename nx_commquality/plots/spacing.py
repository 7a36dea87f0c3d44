"""What both layouts end with. Their unit is the distance between close nodes."""

import numpy as np

from ..model.arrays import Floats


def push_apart(centres: Floats, radii: Floats) -> None:
    """Move overlapping discs away from each other, in place."""
    from scipy.spatial import KDTree

    i, j = KDTree(centres).query_pairs(2 * radii.max(), output_type="ndarray").T
    offset = centres[i] - centres[j]
    distance = np.hypot(*offset.T) + 1e-9
    push = offset * (0.4 * (radii[i] + radii[j] - distance).clip(0) / distance)[:, None]
    np.add.at(centres, i, push)
    np.subtract.at(centres, j, push)


def lying_flat(position: Floats) -> Floats:
    """Turn the picture so that its long side is horizontal, and its first node on the left."""
    position = position - position.mean(0)
    turned: Floats = position @ np.linalg.eigh(position.T @ position)[1][:, ::-1]
    turned[:, 0] *= -1 if turned[0, 0] > 0 else 1
    return turned
