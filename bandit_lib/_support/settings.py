"""The settings of agents, baselines and bandits: checked when assigned, and shown as a call."""

import inspect
import reprlib
from collections.abc import Callable
from typing import Any

import numpy as np


class Setting[T]:
    """An attribute that keeps ``check(name, value, *limits)``, whenever it is assigned.

    Read it where it is used, and store nothing derived from it. Then assigning it later does
    what passing it to the constructor does.
    """

    def __init__(self, check: Callable[..., T], *limits: float) -> None:
        self._check, self._limits = check, limits

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __set__(self, instance: object, value: object) -> None:
        vars(instance)[self._name] = self._check(self._name, value, *self._limits)

    def __get__(self, instance: object, owner: type) -> T:
        try:
            return instance.__dict__[self._name]
        except (KeyError, AttributeError):
            raise AttributeError(f"{self._name} is not set: call super().__init__()") from None


class Described:
    """Shows each argument of ``__init__`` that is kept in an attribute of the same name."""

    _testbed: dict[str, float] | None = None  # on a bandit made by testbed(), its arguments

    def __repr__(self) -> str:
        kept, arguments = vars(self), dict(self._testbed or {})
        for name, parameter in inspect.signature(type(self)).parameters.items():
            if name in kept and not (self._testbed and name == "means"):
                gathered = parameter.kind is parameter.VAR_KEYWORD
                arguments |= kept[name] if gathered else {name: kept[name]}
        spelled = ", ".join(f"{name}={_brief(value)}" for name, value in arguments.items())
        return f"{type(self).__name__}{'.testbed' if self._testbed else ''}({spelled})"


def _brief(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return reprlib.repr(value.tolist())
    return getattr(value, "__name__", None) or repr(value)  # a function's repr holds its address
