"""What is wrong with a picture, judged from its shapes alone by sampling points along them."""

from itertools import combinations

import numpy as np

from cpmsem.display.shapes import Disc, Label, Path


def samples(path, step=1.5):
    """Points along a path, about ``step`` apart."""
    points = [np.array(path.segments[0])]
    for segment in path.segments[1:]:
        controls = np.array([points[-1][-1], *segment])
        length = np.linalg.norm(np.diff(controls, axis=0), axis=1).sum()
        t = np.linspace(0, 1, int(length / step) + 2)[:, None]
        u = 1 - t
        weights = [u, t] if len(segment) == 1 else [u**3, 3 * u * u * t, 3 * u * t * t, t**3]
        points.append(sum(w * c for w, c in zip(weights, controls, strict=True)))
    return np.concatenate(points)


def paths(picture, kind):
    return [shape for shape in picture.shapes if isinstance(shape, Path) and shape.kind == kind]


def labels(picture):
    return [shape for shape in picture.shapes if isinstance(shape, Label)]


def discs(picture):
    return [shape for shape in picture.shapes if isinstance(shape, Disc)]


def within(points, bounds, margin):
    """Which points lie in the bounds, once those have grown by ``margin``."""
    low, high = np.array(bounds[:2]) - margin, np.array(bounds[2:]) + margin
    return ((points > low) & (points < high)).all(axis=1)


def overlap(first, second):
    a, b = first.bounds, second.bounds
    return min(a[2], b[2]) - max(a[0], b[0]) > 0.01 and min(a[3], b[3]) - max(a[1], b[1]) > 0.01


def contains(outer, inner):
    return within(np.reshape(inner.bounds, (2, 2)), outer.bounds, 0.01).all()


def faults(picture):
    """Each wire through a label or a box, each overlap, and each shape outside the frame."""
    found = []
    wires = [samples(wire) for wire in paths(picture, "wire")]
    points = np.concatenate([np.zeros((0, 2)), *wires])
    boxes = paths(picture, "box") + discs(picture)
    outlines = paths(picture, "outline")
    for label in labels(picture):
        if within(points, label.bounds, 1.2).any():
            found.append(f"a wire crosses {label}")
        for box in boxes + outlines:
            if overlap(label, box) and not contains(box, label):
                found.append(f"{label} overflows a box")
    for box in boxes:
        if isinstance(box, Path):
            crossed = within(points, box.bounds, -1).any()
        else:
            # Only a spider's own legs may run to its centre.
            distances = [np.linalg.norm(wire - box[:2], axis=1) for wire in wires]
            crossed = any(d.min() < box.radius - 1 and min(d[0], d[-1]) > 0.1 for d in distances)
        if crossed:
            found.append(f"a wire crosses the box at {box.bounds}")
        if any(overlap(box, outline) and not contains(outline, box) for outline in outlines):
            found.append(f"the box at {box.bounds} juts out of its word")
    for group in (labels(picture), boxes, outlines):
        found += [f"{a} overlaps {b}" for a, b in combinations(group, 2) if overlap(a, b)]
    frame = (0, 0, picture.width, picture.height)
    corners = np.reshape([shape.bounds for shape in picture.shapes], (-1, 2))
    return found if within(corners, frame, 0).all() else [*found, "a shape is outside the frame"]


def loose_ends(picture):
    """How many ends of wires meet neither another wire nor a glyph."""
    wires = paths(picture, "wire")
    ends = np.reshape([(w.segments[0][0], w.segments[-1][-1]) for w in wires], (-1, 2))
    loose = (np.linalg.norm(ends[:, None] - ends[None], axis=2) < 0.01).sum(axis=1) == 1
    for glyph in paths(picture, "box") + paths(picture, "mark") + discs(picture):
        loose &= ~within(ends, glyph.bounds, 0.1)
    return int(loose.sum())


def crossings(picture):
    """How many pairs of wires touch other than end to end."""
    count = 0
    for first, second in combinations(paths(picture, "wire"), 2):
        if (
            np.maximum(first.bounds[:2], second.bounds[:2])
            > np.minimum(first.bounds[2:], second.bounds[2:]) + 3
        ).any():
            continue
        a, b = samples(first), samples(second)
        if np.linalg.norm(a[[0, -1], None] - b[None, [0, -1]], axis=2).min() > 0.01:
            count += np.linalg.norm(a[:, None] - b[None], axis=2).min() < 3
    return count
