"""Values that only the convergence chapter's code produces, and the steps of its proofs.

The simulated values come from an independent scalar implementation.
"""

from pathlib import Path

import jupytext
import numpy as np
import pytest

from bandit_lib import BernoulliBandit, Exp3, exact, simulate, softmax

CHAPTER = Path(__file__).parents[2] / "book" / "06-convergence.md"
REFERENCE_RUNS = 2000


def run_cells(*markers):
    """Run, in order, the one code cell that holds each marker, and return their variables."""
    sources = [cell.source for cell in jupytext.read(CHAPTER).cells if cell.cell_type == "code"]
    variables = {"__name__": "chapter"}
    for marker in markers:
        (source,) = (source for source in sources if marker in source)
        exec(compile(source, f"{CHAPTER.name}: {marker}", "exec"), variables)
    return variables


def agrees(samples, expected, rounding):
    """Whether the mean is within four standard errors of the difference from the reference."""
    error = samples.std(ddof=1) * np.sqrt(1 / len(samples) + 1 / REFERENCE_RUNS)
    return abs(samples.mean() - expected) <= 4 * error + rounding


@pytest.fixture(scope="module")
def natural():
    return run_cells("class NaturalGradient", "class NaturalMinimumVariance")


@pytest.fixture(scope="module")
def two_arms():
    return run_cells("class CoinOrNothing", "kappa = np.expm1")


@pytest.mark.parametrize(
    ("name", "sd", "expected"),
    [
        ("natural, least variance", 0, 0.09),
        ("natural, no baseline", 0, 0.095),
        ("natural, no baseline", 1, 0.25),
        ("natural, B = J", 0.5, 0.06),
        ("natural, B = J", 1, 0.21),
    ],
)
def test_natural_gradient_loses_runs(natural, name, sd, expected):
    assert agrees(natural["lost"][name][sd], expected, rounding=0.005)


@pytest.mark.parametrize(
    "name", ["natural, B = J", "ordinary, no baseline", "ordinary, least variance"]
)
def test_without_noise_the_other_learners_lose_none(natural, name):
    assert not natural["lost"][name][0].any()


def test_exp3_is_the_natural_gradient_with_a_baseline_of_one(natural):
    exp3, twin = (
        simulate(agent, BernoulliBandit.testbed(5), steps=300, runs=50)
        for agent in (Exp3(0.2), natural["NaturalGradient"](0.2, 1.0))
    )
    np.testing.assert_array_equal(exp3.actions, twin.actions)


def test_natural_baseline_minimises_the_variance_of_the_update(natural):
    H, q = np.array([0.5, 1.0, -1.0]), np.array([1.0, 0.7, 0.0])
    baseline = natural["NaturalMinimumVariance"]()
    baseline.peek(q)
    best = baseline.value(None, H)

    def variance(level):
        agent = natural["NaturalGradient"](1.0, level, initial=H)
        agent.start(3, 3, np.random.default_rng(0))
        agent.act()
        agent.update(np.arange(3), q)  # run a pulls arm a
        changes = agent.preferences - H
        changes -= changes.mean(axis=1, keepdims=True)
        mean = softmax(H) @ changes
        np.testing.assert_allclose(mean, q - q.mean(), atol=1e-6)  # six digits of policy
        return softmax(H) @ ((changes - mean) ** 2).sum(axis=1)

    assert variance(best) < min(variance(best - 1e-3), variance(best + 1e-3))


@pytest.mark.parametrize(
    ("alpha", "expected", "rounding"), [(0.1, (24, 36), (0.5, 0.5)), (1.0, (17, 80), (0.5, 5))]
)
def test_two_arm_regret_after_1000_and_10000_steps(two_arms, alpha, expected, rounding):
    agent, coin = two_arms["GradientBandit"](alpha, False), two_arms["CoinOrNothing"](0.2)
    regret = simulate(agent, coin, 10_000, runs=1500, checkpoints=[1000, 10_000]).regret
    assert all(map(agrees, regret.T, expected, rounding, strict=True))


def test_small_step_stays_under_the_regret_bound(two_arms):
    assert two_arms["bound"][-1] == pytest.approx(49.68, abs=0.01)
    assert np.all(two_arms["regret"][0.1].mean(axis=0) < two_arms["bound"])


def test_large_step_multiplies_regret_in_each_decade(two_arms):
    means = two_arms["regret"][1][:, ::10].mean(axis=0)
    assert np.all(means[1:] > 3 * means[:-1])


def test_each_step_of_the_proofs_for_exact_ascent():
    rng = np.random.default_rng(0)
    k, alpha, tiny = 4, 2.0, 1e-12
    q = np.sort(rng.random((2000, k)))  # the last arm is the best
    H, u = rng.normal(0, 2, (2000, k)), rng.normal(0, 0.2, (2000, k))
    J, g, pi = exact.expected_reward(H, q), exact.gradient(H, q), softmax(H)
    assert np.all(np.linalg.norm(g, axis=1) >= pi[:, -1] * (q[:, -1] - J) - tiny)
    assert np.all(exact.expected_reward(H + u, q) >= J + (g * u - u**2 / 4).sum(axis=1) - tiny)
    after = softmax(H + alpha * g)
    assert np.all(pi / (1 - pi) - after / (1 - after) <= 2 * alpha)

    path = exact.ascent(np.zeros(k), q, alpha, steps=199)
    shortfall = q[:, -1:] - exact.expected_reward(path, q[:, None])
    assert np.all(np.diff(softmax(path)[..., -1]) >= -tiny)
    assert np.all(shortfall <= 2 * k**2 / (alpha * np.arange(1, 201)))


@pytest.mark.parametrize("sign", [1, -1])
def test_the_moment_bound_holds_for_the_hardest_rewards(sign):
    rng = np.random.default_rng(0)
    p, alpha = rng.uniform(0.001, 0.999, (2, 100_000))
    q1, q0 = np.sort(rng.uniform(-1, 1, (2, 100_000)), axis=0)
    mean = sum(
        p * (1 + R * q0) / 2 * np.exp(sign * 2 * alpha * R * (1 - p))
        + (1 - p) * (1 + R * q1) / 2 * np.exp(-sign * 2 * alpha * R * p)
        for R in (1, -1)
    )
    rho = np.expm1(2 * alpha) / (2 * alpha) - 1
    assert np.all(mean <= 1 + 2 * alpha * p * (1 - p) * (rho + sign * (q0 - q1)) + 1e-12)
