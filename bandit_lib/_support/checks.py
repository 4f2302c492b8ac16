"""Argument checks. Each returns its argument in standard form, or names it in an error."""

import reprlib
from collections.abc import Callable, Hashable, Iterable
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import memory

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]
StepSize = float | Floats | Callable[[int], float]

_LARGEST = 1e100
"""The limit on means, noise and steps, which keeps their products and squares finite."""

_BRIEF = reprlib.Repr()
_BRIEF.maxother = 80  # room for an agent or a bandit


def refusal(name: str, expected: str, value: object) -> str:
    """The one wording of every complaint about an argument."""
    shown = f"the class {value.__name__}" if isinstance(value, type) else _BRIEF.repr(value)
    return f"{name} must be {expected}, got {shown}"


def number(name: str, value: object, low: float = -_LARGEST, high: float = _LARGEST) -> float:
    """One real number from ``low`` to ``high``, or one that rounding has left just outside."""
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value.item()
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(refusal(name, "a number", value))
    if low <= (x := float(value)) <= high or low <= (x := round(x, 12)) <= high:
        return x
    raise ValueError(refusal(name, f"a number from {low:g} to {high:g}", value))


def count(name: str, value: Any, low: int = 1) -> int:
    """A whole number of at least ``low``. ``1e3`` counts as one."""
    if not number(name, value, -np.inf, np.inf).is_integer() or int(value) < low:
        raise ValueError(refusal(name, f"a whole number of at least {low}", value))
    return int(value)


def floats(name: str, value: ArrayLike) -> Floats:
    """An array of real numbers, of any shape."""
    array = as_array(name, value)
    # NumPy keeps fractions and very large integers as objects.
    if array.dtype.kind not in "biuf" and not all(isinstance(x, Real) for x in array.flat):
        raise TypeError(refusal(name, "made of real numbers", value))
    return array.astype(np.float64, copy=False)


def bounded(name: str, value: ArrayLike, low: float = -_LARGEST, high: float = _LARGEST) -> Floats:
    """An array of numbers from ``low`` to ``high``, as ``number`` has it, so with no NaN."""
    array = floats(name, value)
    if array.size and not (low <= array.min() and array.max() <= high):
        given, array = array, array.clip(low, high)
        if not np.allclose(given, array, rtol=0, atol=5e-13):
            raise ValueError(refusal(name, f"finite and from {low:g} to {high:g}", value))
    return array


def per_arm(name: str, value: ArrayLike) -> Floats:
    """An array whose last axis holds at least one arm."""
    array = floats(name, value)
    if array.ndim == 0 or array.shape[-1] == 0:
        raise ValueError(refusal(name, "one number for each of at least one arm", value))
    return array


def finite(name: str, array: Floats) -> Floats:
    """An array with no NaN or infinity, checked quickly enough for every step."""
    if np.count_nonzero(np.isfinite(array)) < array.size:
        raise ValueError(refusal(name, "finite", array[~np.isfinite(array)][0].item()))
    return array


def means(name: str, value: ArrayLike, *limits: float) -> Floats:
    """A copy of one mean for each arm."""
    array = bounded(name, per_arm(name, value), *limits)
    if array.ndim != 1:
        raise ValueError(refusal(name, "a flat list with one mean per arm", value))
    return array.copy()


def numbers(name: str, value: ArrayLike, *limits: float) -> float | Floats:
    """One number, or a copy of several, which ``one_or_each`` will count."""
    if as_array(name, value).ndim == 0:
        return number(name, value, *limits)
    return bounded(name, value, *limits).copy()


def one_or_each[T](name: str, value: T, count: int, things: str) -> T:
    """What ``numbers`` gave, if it is one number for all, or one for each."""
    if isinstance(value, np.ndarray) and value.shape != (count,):
        expected = f"one number, or one for each of the {count} {things}"
        raise ValueError(refusal(name, expected, value))
    return value


def step_size(name: str, alpha: StepSize, *limits: float) -> StepSize:
    """Numbers, or a function of the step, whose values ``step_size_at`` will check."""
    return alpha if callable(alpha) else numbers(name, alpha, *limits)


def step_size_at(alpha: StepSize, t: int, runs: int, high: float = _LARGEST) -> float | Floats:
    """The step size for step ``t``."""
    if callable(alpha):
        return number(f"alpha({t})", alpha(t), 0, high)
    return one_or_each("alpha", alpha, runs, "runs")


def probabilities(value: ArrayLike) -> Floats:
    """Policies, with the arms on the last axis."""
    pi = per_arm("pi", value)
    if not ((pi >= 0).all() and (np.abs(pi.sum(axis=-1) - 1) < 1e-6).all()):
        raise ValueError(refusal("pi", "probabilities that sum to 1 over the arms", pi))
    return pi


def problem(H: ArrayLike, q: ArrayLike) -> tuple[Floats, Floats]:
    """Preferences and means, broadcast to one shape."""
    H, q = finite("H", per_arm("H", H)), bounded("q", per_arm("q", q))
    if H.shape[-1] != q.shape[-1]:
        raise ValueError(f"H and q must have as many arms, got {H.shape[-1]} and {q.shape[-1]}")
    shape = broadcast("H", H, "q", q)
    return (H, q) if H.shape == q.shape else (np.broadcast_to(H, shape), np.broadcast_to(q, shape))


def shaped(name: str, value: ArrayLike, shape: tuple[int, ...]) -> Floats:
    """An array of exactly this shape, where NumPy would stretch a smaller one to fit."""
    array = floats(name, value)
    if array.shape != shape:
        raise ValueError(f"{name} must have shape {shape}, runs first, got {array.shape}")
    return array


def arm_indices(name: str, value: ArrayLike, shape: tuple[int, ...], arms: int) -> Ints:
    """An array of the given shape whose entries are arms, numbered from 0."""
    array = as_array(name, value)
    if array.shape != shape:
        raise ValueError(f"{name} must have shape {shape}, one arm per run, got {array.shape}")
    if array.dtype.kind in "iu":
        array = array.astype(np.intp, copy=False)
        if not np.count_nonzero(array.view(np.uintp) >= arms):  # unsigned, a negative one is huge
            return array
    raise ValueError(refusal(name, f"an integer arm from 0 to {arms - 1}", value))


def methods(name: str, value: object, needed: tuple[str, ...], hint: str) -> None:
    """An instance that has every one of the ``needed`` methods."""
    if isinstance(value, type) or not all(hasattr(value, method) for method in needed):
        expected = f"an object with the methods {', '.join(needed)}"
        raise TypeError(f"{refusal(name, expected, value)}. {hint}")


def factory(name: str, make: Callable[..., Any]) -> Callable[..., Any]:
    """A class or function that makes one run's agent or baseline."""
    if not callable(make):
        raise TypeError(refusal(name, "the class itself, not an instance of it", make))
    return make


def family(name: object, value: object) -> tuple[Callable[[Any], Any], list[Any]]:
    """A maker of agents, and its settings. They become keys, to which ``True`` is 1."""
    match value:
        case (make, Iterable() as given) if callable(make):
            what, settings = f"the settings of families[{name!r}]", list(given)
            if not all(isinstance(each, Hashable) for each in settings):
                raise TypeError(refusal(what, "numbers, words or tuples", settings))
            if len({(isinstance(each, bool), each) for each in settings}) > len(set(settings)):
                raise ValueError(refusal(what, "distinct, and True == 1 and False == 0", settings))
            return make, settings
    raise TypeError(refusal(f"families[{name!r}]", "a pair such as (UCB, [0.5, 1, 2])", value))


def broadcast(name: str, a: Floats, other: str, b: Floats) -> tuple[int, ...]:
    """The shape that two arrays broadcast to, if it fits in memory."""
    try:
        both = np.broadcast(a, b)
    except ValueError:
        shapes = f"{a.shape} and {b.shape}"
        raise ValueError(f"{name} must broadcast with {other}, got shapes {shapes}") from None
    memory.require(6 * both.size, f"Arrays of shape {both.shape}", "Pass fewer at a time.")
    return both.shape


def as_array(name: str, value: ArrayLike) -> NDArray[Any]:
    """An array of any type, with no entry masked and no row short."""
    if hasattr(value, "_mask") and np.ma.is_masked(value):  # np.asarray would bring them back
        raise ValueError(refusal(name, "free of masked entries", value))
    try:
        return np.asarray(value)
    except ValueError:
        raise ValueError(refusal(name, "numbers in rows of equal length", value)) from None
