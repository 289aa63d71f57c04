"""From a feature map to the kernel trick."""

import math
from dataclasses import replace

import numpy as np

from svmviz.core.jit import Floats
from svmviz.core.kernels import Polynomial
from svmviz.core.run import Run
from svmviz.course import drawing, samples
from svmviz.course.board import MOST_STEPS, TOL, Board, Unsuitable
from svmviz.course.kernels import charts, common, features, space
from svmviz.course.kernels.charts import X1, X2
from svmviz.course.result_cache import cached
from svmviz.figures.contours import Grid
from svmviz.figures.polylines import joined
from svmviz.figures.view import View
from svmviz.model.scene import Points
from svmviz.model.settings import Settings
from svmviz.model.solving import solve_points

SHAPES = {
    "circles": samples.generated("circles", 32, 0.1),
    "xor": samples.generated("xor", 32, 0.1),
}
SQUARE = Polynomial(gamma=1, coef0=0, degree=2)
C = 10.0
PIXELS = 28 * 28
FLOOR = View(0, 0, 2.4, 2.4)


@cached
def lifted_run(shape: str, height: str) -> Run:
    points = SHAPES[shape]
    return solve_points(
        features.lifted(points.X, height), points.y, Settings("linear", C=math.inf, tol=TOL)
    )


@cached
def squares_run(points: Points) -> Run:
    """A linear SVM on the three features, which knows nothing of their kernel."""
    return solve_points(
        features.squares(points.X), points.y, Settings("linear", C=C, tol=TOL, max_steps=MOST_STEPS)
    )


def _wires(height: str) -> Floats:
    """Rings and spokes on the lifted surface, with gaps between them."""
    radii, angles = np.linspace(0, FLOOR.half_width, 13), np.linspace(0, 2 * np.pi, 49)
    net = radii[:, None, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    return features.lifted(joined([*net[3::3], *net.swapaxes(0, 1)[:-1:4]]), height)


def lift(board: Board) -> None:
    theme, shape = board.theme, board.choice("shape", list(SHAPES))
    X, y = SHAPES[shape].X, SHAPES[shape].y
    t = board.point("marked", 2, among=range(len(y)))
    height = board.choice("height", ["bowl", "saddle"])
    run, phi, wires = lifted_run(shape, height), features.lifted(X, height), _wires(height)
    box = space.box_around(np.vstack([phi, wires[np.isfinite(wires[:, 0])]]))
    above = [
        space.line(wires, theme.muted, 1),
        *space.by_class(theme, phi, y),
    ]
    above.append(space.dots(phi[[t]], theme.i, 10, "circle-open"))
    below = [*drawing.by_class(theme, X, y, 8), drawing.dots(X[t], theme.i, 18, "circle-open")]
    board.identity("kernels.lift", phi[t], None)

    is_separated = run.status == "optimal"
    if is_separated:
        w, b, grid = run.problem.w(run.alpha), run.b, Grid(SQUARE, FLOOR.scaled(1.8))
        cut = grid.level(features.lifted(grid.mesh.points, height) @ w + b, 0)
        above += space.plane(theme, w, b, box)
        below.append(drawing.curve(cut, theme.ink, 2.5))
        f = run.decision_function(phi)
        board.identity("kernels.plane", f[t], w, phi[t], b)
        board.identity("kernels.separated", (y * f).min(), 1)
        board.identity("kernels.curve", f[t], *(w * phi[t]), b)
        board.readout(board.say("separated", width=2 / float(np.linalg.norm(w))))
    else:
        board.readout(board.say("not_separated"))

    picture = space.figure(
        theme, above, box, ("x₁", "x₂", "h"), (1.7, -1.1, 0.55), (1.4, 1.4, 1.15)
    )
    board.figure(picture, board.say("caption.lifted" if is_separated else "caption.only_lifted"))
    board.figure(
        charts.plane_chart(theme, below, FLOOR, right=10),
        board.say("caption.from_above" if is_separated else "caption.no_cut"),
        weight=0.85,
    )


def feature_space(board: Board) -> None:
    X, y, theme, (t, u) = board.X, board.y, board.theme, common.two_points(board)
    common.require_modest_coordinates(board)
    # Two separate trainings: one sees only K, and the other only φ.
    plain, lifted = board.solve(kernel=SQUARE, C=C), squares_run(board.points)
    if lifted.status != "optimal":
        raise Unsuitable("unsolved")
    phi, w, alpha = features.squares(X), lifted.problem.w(lifted.alpha), plain.alpha
    pulls, gram = alpha * y, SQUARE(X, X)

    board.plane(
        *common.rings(board, t, u), run=plain, hide=common.MARKS,
        caption=board.say("caption.curved"),
    )  # fmt: skip
    box = space.box_around(phi)
    traces = space.by_class(theme, phi, y)
    if not board.final(plain).is_flat:
        traces += space.plane(theme, w, lifted.b, box)
    picture = space.figure(
        theme, traces, box, ("x₁²", "√2 x₁x₂", "x₂²"), (1.9, -0.5, 0.6), (1.3, 1.9, 1.1)
    )
    board.figure(picture, board.say("caption.feature_space"), weight=1.25)
    board.readout(board.say("same_model", lifted=lifted.dual, plain=plain.dual))

    board.words(C=C)
    hinge = np.maximum(0, 1 - y * (phi @ w + lifted.b))
    primal = lifted.problem.primal(lifted.alpha, lifted.beta, lifted.centred_b)
    board.identity("kernels.squares", phi[t], None)
    board.identity("kernels.primal", primal, w @ w / 2, C * hinge.sum())
    board.identity("kernels.w", w, pulls @ phi)
    board.identity("kernels.dual", plain.dual, alpha.sum(), pulls @ (phi @ phi.T) @ pulls / 2)
    board.identity("kernels.definition", gram[t, u], phi[t] @ phi[u])
    board.identity("dual", lifted.dual, alpha.sum(), pulls @ gram @ pulls / 2)
    board.identity("decision", w @ phi[t] + plain.b, pulls @ gram[:, t], plain.b)


def _monomial(powers: features.Powers) -> str:
    factors = [
        symbol + (f"<sup>{power}</sup>" if power > 1 else "")
        for symbol, power in zip((X1, X2), powers, strict=True)
        if power
    ]
    return "".join(factors) or "1"


def trick(board: Board) -> None:
    theme, (t, u) = board.theme, common.two_points(board)
    d = int(board.slider("power", 1, 4, 2, step=1))
    r = board.slider("constant", 0, 2, 0, step=0.5)
    common.require_modest_coordinates(board)
    x, z = board.X[t], board.X[u]
    of_x, of_z = (features.polynomial_features(point, r, d) for point in (x, z))
    terms = [of_x[powers] * of_z[powers] for powers in of_x]
    long, short = math.fsum(terms), Polynomial(1, r, d)(x, z).item()

    board.plane(
        *common.rings(board, t, u), caption=board.say("caption.trick"), numbers=len(board.y) <= 20
    )
    names = [_monomial(powers) for powers in of_x]
    board.figure(charts.terms(theme, names, terms), board.say("caption.terms"), weight=0.85)
    board.readout(board.say("two_ways", count=len(terms), long=long, short=short))

    product, squared = features.squares(x) @ features.squares(z), SQUARE(x, z).item()
    (x1, x2), (z1, z2) = x, z
    board.identity("kernels.long_way", product, x1**2 * z1**2, 2 * x1 * x2 * z1 * z2, x2**2 * z2**2)
    board.identity("kernels.short_way", product, (x1 * z1 + x2 * z2) ** 2, squared)
    board.identity("kernels.constant", replace(SQUARE, coef0=1)(x, z).item(), squared, 2 * x @ z, 1)
    board.identity("kernels.any_degree", long, short)
    board.words(pixels=PIXELS, features=f"{features.feature_count(PIXELS, r, d):,}")
