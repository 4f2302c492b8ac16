"""Several agents or settings on the same problems and noise, and the uncertainty of a mean."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from concurrent.futures import Executor
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._support import checks, intervals
from ._support.blocks import Blocks, weighted
from ._support.checks import Floats
from ._support.progress import track
from ._support.referee import plan
from .bandits import Bandit
from .results import Result
from .simulation import Agent, simulate


def compare[Name: Hashable](
    agents: Mapping[Name, Agent],
    bandit: Bandit,
    steps: int = 1000,
    runs: int = 2000,
    seed: int = 0,
    *,
    checkpoints: ArrayLike | None = None,
    watch: Callable[[Any], ArrayLike] | None = None,
    executor: Executor | None = None,
) -> dict[Name, Result]:
    """``simulate`` each named agent with one seed, and return the results under those names.

    A ``concurrent.futures`` executor shares the agents out, and changes no result. Other
    processes cannot be sent a ``lambda``: watch with ``operator.attrgetter("preferences")``.
    """
    checks.methods("agents", agents, ("items",), 'Try a dictionary: {"mine": GradientBandit()}.')
    if executor is not None and not isinstance(executor, Executor):
        expected = "like ProcessPoolExecutor(), or client.get_executor() for Dask"
        raise TypeError(checks.refusal("executor", expected, executor))
    plan(bandit, steps, runs, checkpoints, len(agents))
    play = partial(
        simulate, bandit=bandit, steps=steps, runs=runs, seed=seed,
        checkpoints=checkpoints, watch=watch, progress=executor is None,
    )  # fmt: skip
    results = executor.map(play, agents.values()) if executor else map(play, agents.values())
    return dict(zip(agents, track(results, len(agents), "agent"), strict=True))


def sweep[Name: Hashable](
    families: Mapping[Name, tuple[Callable[[Any], Agent], Iterable[Any]]],
    bandit: Bandit,
    steps: int = 1000,
    runs: int = 2000,
    seed: int = 0,
    *,
    checkpoints: ArrayLike | None = 1,
    watch: Callable[[Any], ArrayLike] | None = None,
    executor: Executor | None = None,
) -> dict[Name, dict[Any, Result]]:
    """``compare`` families of agents, each at several settings.

    A family is a function from a setting to an agent, and the settings to try:
    ``sweep({"UCB": (UCB, [0.5, 1, 2])}, bandit)["UCB"][0.5]`` is one result. By default only
    a summary of the whole run is kept, so ``watch`` sees only its end: see ``checkpoints``.
    """
    checks.methods("families", families, ("items",), 'Try a dictionary: {"UCB": (UCB, [1, 2])}.')
    agents: dict[tuple[Name, Any], Agent] = {}
    for name, family in families.items():
        make, settings = checks.family(name, family)
        agents |= {(name, setting): make(setting) for setting in settings}
    results = compare(
        agents, bandit, steps, runs, seed, checkpoints=checkpoints, watch=watch, executor=executor
    )
    table: dict[Name, dict[Any, Result]] = {name: {} for name in families}
    for (name, setting), result in results.items():
        table[name][setting] = result
    return table


def mean_interval(samples: ArrayLike, share: bool | None = None) -> tuple[Floats, Floats]:
    """The mean over runs (the first axis), and the half-width of its 95% confidence interval.

    The half-width is ``t`` standard errors, where Student's ``t`` is 2.78 for five runs and
    falls to 1.96 for many. A few runs of a very lopsided quantity can still mislead it.
    To compare two agents on one seed, pass their run-by-run differences.

    If every sample is 0 or 1, the interval is widened to allow for a rare outcome that the runs
    have missed. ``share=True`` asks for that on any samples from 0 to 1, and ``share=False``
    declines it. The masked entries of a masked array are left out.
    """
    if isinstance(samples, Blocks) and np.all(samples.lengths == samples.lengths[0]):
        mean, margin = mean_interval(samples.to_numpy(), share)
        return weighted(mean, samples.lengths[0]), weighted(margin, samples.lengths[0])
    masked = getattr(samples, "_mask", False)
    samples = checks.floats("samples", np.where(masked, 0, samples) if np.any(masked) else samples)
    kept = np.broadcast_to(np.logical_not(masked), samples.shape)
    n: Any = kept.sum(axis=0)
    if np.any(n < 2):
        raise ValueError(checks.refusal("samples", "at least 2 runs along the first axis", samples))
    mean, s = samples.mean(axis=0, where=kept), samples.std(axis=0, ddof=1, where=kept)
    margin = intervals.student(n - 1) * s / np.sqrt(n)
    if share is None:
        share = bool(np.all((samples == 0) | (samples == 1)))
    if share:
        checks.bounded("samples", samples, 0, 1)
        margin = np.maximum(margin, intervals.wilson(n, mean, s))
    return mean, margin
