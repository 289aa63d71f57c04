"""The model as it stood at any moment of a run, rebuilt from the record."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from svmviz.core.jit import LAST_BIT, Flags, Floats
from svmviz.core.optimality import is_free, violations
from svmviz.core.probes import Probes, sum_at
from svmviz.core.run import Run

FEW = 100  # points. So few come up again and again, and their rows of K are worth keeping


@dataclass(frozen=True, eq=False)
class Moment:
    """One state of the model. `beta` and each group's b are measured from the problem's centre."""

    run: Run
    alpha: Floats
    beta: Floats
    centred_biases: Floats
    dual: float
    probe_f: Floats  # f at the replay's probes

    @cached_property
    def centred_b(self) -> float:
        return float(self.centred_biases.mean())

    @cached_property
    def divisor(self) -> float:
        """ρ in ν-SVM, and otherwise 1. f and b are divided by it, but α and the errors are not."""
        return self.run.problem.divisor(self.centred_biases)

    @property
    def has_margins(self) -> bool:
        return self.run.problem.has_margins(self.centred_biases)

    @cached_property
    def is_degenerate(self) -> bool:
        """Whether this is where a run with ν found that there is no model."""
        is_last = self.run.status == "no-margin" and np.array_equal(self.alpha, self.run.alpha)
        return is_last and self.run.problem.is_degenerate(self.run.alpha, self.run.beta)

    @cached_property
    def own_biases(self) -> Floats:
        """For each variable, that of its group."""
        return self.centred_biases[self.run.problem.group_of]

    @cached_property
    def errors(self) -> Floats:
        return self.own_biases - self.beta

    @cached_property
    def f(self) -> Floats:
        """At each point."""
        problem = self.run.problem
        return (self.centred_b - self.beta + problem.targets)[: len(problem.X)] / self.divisor

    def f_at(self, Z: Floats) -> Floats:
        """At other points, as the kernel sees them."""
        problem = self.run.problem
        return (problem.f_minus_b(self.alpha, problem.points_at(Z)) + self.centred_b) / self.divisor

    @cached_property
    def b(self) -> float:
        """In the user's coordinates."""
        problem = self.run.problem
        return (self.centred_b - float(problem.w(self.alpha) @ problem.centre)) / self.divisor

    @cached_property
    def margins(self) -> Floats:
        """y·f"""
        return self.run.problem.y * self.f

    @cached_property
    def shortfalls(self) -> Floats:
        """For each variable, its slack ξ if this is positive, and otherwise its room to spare."""
        return -self.run.problem.signs * self.errors

    @cached_property
    def has_slack(self) -> Flags:
        """The points that fall short by more than tol: margin errors, or outliers."""
        return self._any_variable(self.shortfalls > self.run.tol)

    @cached_property
    def coefficients(self) -> Floats:
        return self.run.problem.coefficients(self.alpha)

    @cached_property
    def free(self) -> Flags:
        return is_free(self.alpha, self.run.problem.bounds)

    @cached_property
    def at_C(self) -> Flags:
        return np.equal(self.alpha, self.run.problem.bounds)

    @cached_property
    def bound_points(self) -> Flags:
        """The support vectors at C."""
        problem = self.run.problem
        return self._any_variable(
            self.coefficients[problem.point_of] == problem.signs * problem.bounds
        )

    @cached_property
    def free_points(self) -> Flags:
        """The other support vectors."""
        return np.not_equal(self.coefficients, 0) & ~self.bound_points

    @cached_property
    def violating_points(self) -> Flags:
        return self._any_variable(self.violators)

    @cached_property
    def primal(self) -> float:
        return self.run.problem.primal(self.alpha, self.beta, self.own_biases, self.run.tol)

    @cached_property
    def gap(self) -> float:
        return self.run.problem.gap(self.alpha, self.beta)

    @cached_property
    def violations(self) -> Floats:
        """By how much each variable misses its KKT condition at this b."""
        problem = self.run.problem
        return violations(problem.signs, self.alpha, self.beta, self.own_biases, problem.bounds)

    @cached_property
    def violators(self) -> Flags:
        """The variables that miss it by more than tol."""
        amounts, tol = self.violations, self.run.tol
        violators = amounts > tol
        # Two points can each be within tol of b and yet too far from each other.
        violators[amounts.argmax()] |= self.gap > tol
        return violators

    @cached_property
    def is_flat(self) -> bool:
        """Whether w = 0 as far as the tolerance can tell: f is the same at every point."""
        targets = self.run.problem.targets
        limit = min(self.run.tol, 1e-9 * float(np.ptp(targets)))
        return bool(np.ptp(targets - self.beta) <= limit + 4 * LAST_BIT * np.abs(targets).max())

    def _any_variable(self, flags: Flags) -> Flags:
        """For each point, whether any of its variables has the flag."""
        return np.asarray(flags.reshape(-1, len(self.run.problem.X)).any(axis=0))


def result_of(run: Run) -> Moment:
    """The last α with the final b, for a caller that needs f at no other points."""
    return Moment(run, run.alpha, run.beta, run.centred_biases, run.dual, np.empty(0))


class Replay:
    """Gives the moments of a run. A step forwards or back costs two kernel rows."""

    def __init__(self, run: Run, *probes: Probes) -> None:
        """A moment's `probe_f` has f at each set of probes in turn."""
        self._run, self._probe_sums = run, [sum_at(run.problem, each) for each in probes]
        self._alpha = np.zeros(len(run.alpha))
        self._f_minus_b = np.zeros(len(run.problem.X) + sum(map(len, probes)))
        self._k, self._alpha_k = 0, run.alpha_at(0)

    def at(self, k: int, fraction: float = 1.0, since: int | None = None) -> Moment:
        """After k steps, or that fraction of the way there from step `since`, by default k − 1."""
        if not 0 <= k <= len(self._run.steps):
            raise ValueError(f"k must be from 0 to {len(self._run.steps)}, not {k}")
        if fraction == 1 or k == 0:
            return self._moment(self._alpha_after(k), *self._b_and_dual(k))
        since = k - 1 if since is None else since
        old, (b_old, _) = self._alpha_after(since), self._b_and_dual(since)
        new, (b, _) = self._alpha_after(k), self._b_and_dual(k)
        return self._moment(old + fraction * (new - old), b_old + fraction * (b - b_old), None)

    def final(self) -> Moment:
        """The last α, with the final b."""
        run = self._run
        probe_f = self._moment(run.alpha, run.centred_biases, run.dual).probe_f
        return replace(result_of(run), probe_f=probe_f)

    def _alpha_after(self, k: int) -> Floats:
        if min(k, len(self._run.steps) - k) < abs(k - self._k):
            self._alpha_k = self._run.alpha_at(k)
        else:
            self._run.steps.replay(self._alpha_k, self._k, k)
        self._k = k
        return self._alpha_k.copy()

    def _b_and_dual(self, k: int) -> tuple[Floats, float]:
        steps = self._run.steps
        dual = float(steps.records["dual"][k - 1]) if k else self._run.first_dual
        return steps.centred_biases(k), dual

    def _moment(self, alpha: Floats, biases: Floats, dual: float | None) -> Moment:
        problem, m = self._run.problem, len(self._run.problem.X)
        change = alpha - self._alpha
        if np.count_nonzero(change) < np.count_nonzero(alpha):
            with np.errstate(invalid="ignore", over="ignore"):  # K may overflow at a far probe
                self._f_minus_b += self._kernel_sum(change)
        else:
            self._f_minus_b = self._kernel_sum(alpha)
        self._alpha = alpha
        beta = problem.targets - self._f_minus_b[problem.point_of]
        dual = problem.dual(alpha, beta) if dual is None else dual
        probe_f = (self._f_minus_b[m:] + biases.mean()) / problem.divisor(biases)
        return Moment(self._run, alpha, beta, biases, dual, probe_f)

    def _kernel_sum(self, alpha: Floats) -> Floats:
        problem = self._run.problem
        coefficients = problem.coefficients(alpha)
        if self._probe_sums or len(problem.X) > FEW:
            at_probes = (each(coefficients) for each in self._probe_sums)
            return np.concatenate([problem.f_minus_b(alpha), *at_probes])
        rows = coefficients.nonzero()[0]
        return np.asarray((coefficients[rows, None] * self._K[rows]).sum(axis=0))

    @cached_property
    def _K(self) -> Floats:
        problem = self._run.problem
        return problem.rows(np.arange(len(problem.X)))
