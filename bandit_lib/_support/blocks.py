"""Means over blocks of steps. Unequal blocks are kept out of arrays, which average them alike."""

from collections.abc import Iterator
from typing import Any, NoReturn

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

_REFUSAL = (
    "these columns cover unequal numbers of steps, which an array would forget. Use .mean() or "
    "even checkpoints, or take the bare numbers with .to_numpy()"
)


def weighted(means: Any, lengths: Any) -> Any:
    """``means`` as they are if each covers as many steps, and otherwise as ``Blocks``."""
    return means if np.size(means) < 2 or np.ptp(lengths) == 0 else Blocks(means, lengths)


class Blocks(NDArrayOperatorsMixin):
    """Indexing, arithmetic and ``mean`` keep each entry's ``lengths``. All else is refused."""

    def __init__(self, means: Any, lengths: Any) -> None:
        self._means, self.shape = means, means.shape
        self.lengths = np.broadcast_to(lengths, self.shape)

    def to_numpy(self) -> Any:
        """The bare numbers. Matplotlib asks for them by this name."""
        return self._means

    def mean(self, axis: Any = None, keepdims: Any = False) -> Any:
        steps = self.lengths.sum(axis, keepdims=keepdims)
        return weighted((self._means * self.lengths).sum(axis, keepdims=keepdims) / steps, steps)

    def __getitem__(self, key: Any) -> Any:
        return weighted(self._means[key], self.lengths[key])

    def __iter__(self) -> Iterator[Any]:
        return map(weighted, self._means, self.lengths) if self.shape[1:] else self.__array__()

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **more: Any) -> Any:
        alike = all(np.all(x.lengths == self.lengths) for x in inputs if isinstance(x, Blocks))
        if method != "__call__" or ufunc.signature or more or not alike:
            raise TypeError(_REFUSAL)
        return Blocks(ufunc(*map(bare, inputs)), self.lengths)

    def __array_function__(self, function: Any, types: Any, args: Any, more: Any) -> Any:
        return Blocks.mean(*args, **more) if function is np.mean else self.__array__()

    def __array__(self, *args: Any, **more: Any) -> NoReturn:
        raise TypeError(_REFUSAL)

    __bool__ = __array__

    def __len__(self) -> int:
        return len(self._means)

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"no .{name}: {_REFUSAL}")

    def __repr__(self) -> str:
        return f"Blocks({self._means})"


def bare(value: Any) -> Any:
    """The numbers alone, for a use that takes no mean across blocks."""
    return value.to_numpy() if isinstance(value, Blocks) else value
