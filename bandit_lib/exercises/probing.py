"""Comparing an answer with the right one and with known mistakes, and wording the verdict."""

import textwrap
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._support.checks import Floats
from .calling import Failed, Feedback, Function, Unusable, attempt, name_of, without

Case = tuple[Any, ...]
Mistakes = Mapping[str, Sequence[Function]]
"""Each hint, with the wrong answers that earn it."""

NOT_FINITE = "A nan or inf usually comes from dividing by zero, an empty mean, or overflow."


def numbers(value: object) -> Floats:
    """A float copy of a number, or of any nesting of lists, tuples and arrays of numbers."""
    if value is None:
        raise Unusable("None", "Is a `return` missing? Printing or changing a value is not enough.")
    if isinstance(value, list) and "[...]" in repr(value):  # NumPy would unfold it for ever
        raise Unusable("a list that contains itself", "What is appended to it?")
    try:
        array = np.asarray(value)
        if array.dtype.kind in "iuf" or all(isinstance(x, Real) for x in array.flat):
            return array.astype(np.float64)
    except Exception:
        pass
    got = f"an object of type {type(value).__name__!r}"
    if isinstance(value, str):
        got = f"the string {str(value)!r}"
    elif isinstance(value, list | tuple | np.ndarray):
        got = "a sequence with entries that are not numbers, or with rows of unequal length"
    raise Unusable(got, "Give a number, or numbers in a list, a tuple or an array.")


def arm_index(value: object, arms: int) -> int:
    """``value`` as an arm: a Python or NumPy integer that is in range."""
    array, wanted = numbers(value), f"one integer from 0 to {arms - 1}"
    if array.ndim:
        hint = f"Return {wanted}. This is a list or an array, which will not do even with a "
        raise Unusable(show(array), hint + "single entry. Which call makes it one?")
    if np.asarray(value).dtype.kind not in "iu":
        hint = f"Return the arm's number, not its value or its probability: {wanted}."
        raise Unusable(f"{show(array)} (not an integer type)", hint)
    if not 0 <= array < arms:
        raise Unusable(show(array), f"There is no such arm. Return {wanted}.")
    return int(array)


def same(got: ArrayLike, expected: Any) -> bool:
    """Equal in shape, and in value to 0.1% of the largest entry, as the book tells the reader."""
    size = np.abs(expected).max(initial=0, where=np.isfinite(expected))
    return np.shape(got) == np.shape(expected) and np.allclose(
        got, expected, rtol=0, atol=1e-3 * size + 1e-6, equal_nan=True
    )


def plausible(pulls: Sequence[int], chances: Floats) -> bool:
    """Could ``pulls`` be draws from ``chances``? Fair draws fail about once in 50,000 tries."""
    error = np.sqrt(chances * (1 - chances) / len(pulls))
    return bool((np.abs(shares(pulls, len(chances)) - chances) <= 4.5 * error).all())


def shares(pulls: Any, arms: int) -> Floats:
    """The fraction of ``pulls`` that went to each arm."""
    return np.bincount(pulls, minlength=arms) / len(pulls)


def show(value: ArrayLike, decimals: int = 4) -> str:
    """Numbers as text that last-digit noise and the sign of zero do not change."""
    array = np.asarray(value, dtype=np.float64)
    if array.ndim:
        return "[" + ", ".join(show(row, decimals) for row in array[:30]) + "]"
    x = round(round(float(array), 9), decimals) + 0.0
    return f"{x:.12g}" if abs(x) < 1e7 else f"{x:.4g}"


def contrast(got: Floats, expected: Floats) -> tuple[str, str]:
    """Both as text, with enough decimals to tell them apart."""
    decimals = 6 if show(got) == show(expected) else 4
    return show(got, decimals), show(expected, decimals)


def call(answer: Function, *arguments: object) -> str:
    """A call of the answer that the student can paste. A string is taken for code."""
    code = [f"np.array({x.tolist()})" if isinstance(x, np.ndarray) else str(x) for x in arguments]
    return f"{name_of(answer)}({', '.join(code)})"


def wrong(given: str, got: str, expected: str, hint: str) -> Failed:
    """The one layout of every failure. Lines are left whole, for the screen to wrap."""
    got = "\n".join(textwrap.shorten(line, 300, placeholder=" ...") for line in got.splitlines())
    lines = ["Not yet.", "Input:", given, f"Got: {got}", f"Expected: {expected}", hint.strip()]
    return Failed("\n".join(filter(None, lines)), given)


def likely(*hints: str) -> str:
    """Introduce the hints of mistakes that reproduce everything the answer did."""
    return "Likely mistake: " + " Also: ".join(hints)


def probe(
    answer: Function,
    names: str,
    right: Function,
    cases: Sequence[Case],
    mistakes: Mistakes,
    otherwise: str,
    *,
    edges: Sequence[Case] = (),
    read_only: bool = False,
    forbid: str = "",
    guarded: Function | None = None,
) -> Feedback:
    """Compare ``answer`` with ``right`` on ``cases``, random ones and ``edges``, until it fails.

    So list them from small to large. A mistake is named only if it behaves like the answer on all
    of ``cases``, and on every input up to the failure. If none does, the hint is ``otherwise``.
    With ``read_only``, the answer must leave its first argument alone. It may not call the module
    ``forbid``, and may lie anywhere between ``right`` and ``guarded``.
    """
    listed, cases = len(cases), [*cases, *_random_cases(names), *edges]
    arguments = [_fresh(case) for case in cases]
    with without(forbid):
        outcomes = [_outcome(answer, args) for args in arguments[:listed]]
    for number, (case, args) in enumerate(zip(cases, arguments, strict=True)):
        if number >= listed:
            outcomes.append(_outcome(answer, args))
        got, expected = outcomes[number], np.asarray(right(*_fresh(case)))
        if isinstance(got, Unusable):
            texts, hint = (got.got, show(expected)), got.hint
            hint += f" {otherwise}" if got.arithmetic else ""
        elif same(got, expected) or (guarded and _between(got, expected, guarded(*_fresh(case)))):
            continue
        else:
            texts, hint = contrast(got, expected), symptom(got, expected, otherwise)
        raise wrong(call(answer, *_fresh(case)), *texts, _named(mistakes, cases, outcomes) or hint)
    for case, args in zip(cases, arguments, strict=True):
        if read_only and not np.array_equal(args[0], case[0]):
            name = names.split()[0]
            hint = f"The result is right, but the caller's {name} has changed. On an array, += "
            hint += "and -= work in place, as does assigning to an entry."
            after = f"{name} = {show(args[0])} after the call"
            raise wrong(call(answer, *_fresh(case)), after, f"{name} = {show(case[0])} still", hint)
    return Feedback(True, "Correct. Your function gave the right answer on every test input.")


def symptom(got: Floats, expected: Floats, otherwise: str) -> str:
    """What can honestly be said about a wrong result that matches no known mistake."""
    if got.shape != expected.shape:
        shapes = [f"shape {x.shape}" if x.ndim else "a single number" for x in (expected, got)]
        return "The shape is wrong: expected {}, got {}. {}".format(*shapes, otherwise)
    if not np.isfinite(got).all():
        return f"{NOT_FINITE} {otherwise}"
    if np.abs(got - expected).max() < 0.02 * np.abs(expected).max():
        return f"This is close, but not within 0.1%. Is something rounded, or added? {otherwise}"
    return f"This is not a mistake that the check recognises. {otherwise}"


def _between(got: Floats, one: Floats, other: Floats) -> bool:
    low, high = np.minimum(one, other), np.maximum(one, other)
    return got.shape == one.shape and same(got, np.nan_to_num(got).clip(low, high))


def _random_cases(names: str) -> list[Case]:
    """Seeded inputs for the arguments ``names``. Half are whole numbers, so that ties abound."""
    rng, cases = np.random.default_rng(0), []
    for k, decimals in [(k, d) for k in (2, 3, 3, 4, 4, 5, 6, 8, 12, 20) for d in (0, 2)]:
        H, q = rng.normal(0, 1.5, (2, k)).round(decimals) + 0.0
        counts = rng.integers(1, 30, k)
        drawn = {
            "H": H.tolist(), "q": q.tolist(), "estimates": q.tolist(),
            "rewards": rng.permutation([*q[1:], np.ceil(q.max()) + 1]).tolist(),
            "pi": ((1 + rng.multinomial(100 - k, counts / counts.sum())) / 100).tolist(),
            "actions": tuple(rng.integers(k, size=counts[0])), "arm": int(rng.integers(k)),
            "counts": tuple(counts), "t": int(counts.sum()) + 1, "steps": int(counts[0]),
            **{x: round(rng.uniform(0.05, 1), 2) for x in ("alpha", "c")},
            **{x: round(rng.normal(0, 2), 2) for x in ("reward", "baseline")},
        }  # fmt: skip
        cases.append(tuple(drawn[name] for name in names.split()))
    return cases


def _fresh(case: Case) -> list[Any]:
    """Lists become new float arrays, and tuples new integer arrays. Numbers stay as they are."""
    kinds: dict[type, type] = {list: float, tuple: int}
    return [np.array(x, dtype=kinds[type(x)]) if type(x) in kinds else x for x in case]


def _outcome(answer: Function, args: list[Any]) -> Floats | Unusable:
    try:
        return numbers(attempt(answer, *args))
    except Unusable as problem:
        return problem


def _named(mistakes: Mistakes, cases: Sequence[Case], outcomes: list[Floats | Unusable]) -> str:
    def agrees(variant: Function, case: Case, got: Floats | Unusable) -> bool:
        theirs = variant(*_fresh(case))
        if isinstance(got, Unusable):  # plain Python raises where NumPy gives nan or inf
            return got.arithmetic and not np.isfinite(theirs).all()
        return same(got, theirs)

    if not all(isinstance(got, Unusable) for got in outcomes):
        for hint, variants in mistakes.items():
            for variant in variants:
                if all(agrees(variant, *pair) for pair in zip(cases, outcomes, strict=False)):
                    return likely(hint)
    return ""
