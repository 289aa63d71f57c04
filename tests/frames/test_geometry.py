"""Our plane geometry, against Shapely's."""

import numpy as np
import pytest
import shapely

from svmviz.course.geometry import closest_pair, convex_hull, nearest_in_hull
from svmviz.figures.polylines import joined, nearest_on, thinned
from svmviz.model.scene import Points


def clouds(seed):
    """On a coarse grid, many have repeated points, lie on a line, touch or overlap."""
    rng = np.random.default_rng(seed)
    for _ in range(60):
        yield [
            rng.integers(-3, 4, (rng.integers(1, 7), 2)) + rng.integers(-3, 4, 2) * 1.0
            for _ in "ab"
        ]


@pytest.mark.parametrize("seed", range(5))
def test_hulls_and_their_closest_places(seed):
    for A, B in clouds(seed):
        first, second = (shapely.MultiPoint(X).convex_hull for X in (A, B))
        assert set(map(tuple, convex_hull(A))) == set(map(tuple, shapely.get_coordinates(first)))
        gaps = np.linalg.norm(nearest_in_hull(convex_hull(A), B) - B, axis=1)
        assert gaps == pytest.approx(shapely.distance(first, shapely.points(B)))

        rows = np.vstack([np.insert(A, 2, 1, axis=1), np.insert(B, 2, -1, axis=1)])
        p, q = closest_pair(Points(rows))
        assert np.linalg.norm(p - q) == pytest.approx(first.distance(second), abs=1e-12)
        assert max(first.distance(shapely.Point(p)), second.distance(shapely.Point(q))) < 1e-12


@pytest.mark.parametrize("seed", range(5))
def test_thinning_stays_within_its_tolerance_and_keeps_gaps(seed):
    rng = np.random.default_rng(seed)
    angles = rng.normal(0, 0.08, (3, 300)).cumsum(axis=1) + np.pi * (rng.random((3, 300)) < 0.02)
    curves = list(np.stack([np.cos(angles), np.sin(angles)], axis=-1).cumsum(axis=1))
    line = thinned(joined(curves), 0.3)
    gaps = np.flatnonzero(np.isnan(line[:, 0]))
    assert len(line) < 400
    for curve, part in zip(curves, np.split(line, gaps), strict=True):
        kept = part[~np.isnan(part[:, 0])]
        assert shapely.distance(shapely.LineString(kept), shapely.points(curve)).max() <= 0.3
        assert np.array_equal(kept[[0, -1]], curve[[0, -1]])

    points = rng.normal(0, 50, (20, 2))
    wanted = shapely.distance(shapely.MultiLineString(curves), shapely.points(points))
    assert np.linalg.norm(nearest_on(joined(curves), points) - points, axis=1) == pytest.approx(
        wanted
    )
