"""How good a model is on its own training points."""

import numpy as np

from svmviz.core.replay import Moment

FEWEST_TO_MEMORISE = 8  # among fewer points, any RBF model is a bump around each


def mistakes(moment: Moment) -> int:
    """The points whose class is predicted wrongly. As in LIBSVM, f = 0 predicts −1."""
    return int(np.count_nonzero((moment.f > 0) != (moment.run.problem.y > 0)))


def rmse(moment: Moment) -> float:
    """The root of the mean squared distance between f and y."""
    return float(np.sqrt(np.mean((moment.f - moment.run.problem.y) ** 2)))


def has_memorised(moment: Moment) -> bool:
    """Whether most points are support vectors, and f at most comes mainly from their own term."""
    m = len(moment.f)
    if m < FEWEST_TO_MEMORISE or np.count_nonzero(moment.coefficients) < 2 * m / 3:
        return False
    own_terms = moment.coefficients * moment.run.problem.diagonal[:m]
    other_terms = moment.f - moment.centred_b - own_terms
    return bool(np.mean(np.abs(other_terms) < np.abs(own_terms) / 4) >= 1 / 2)
