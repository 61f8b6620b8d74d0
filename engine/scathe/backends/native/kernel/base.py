"""What the subset is built on, and the variables that Python shares with every kernel."""

from typing import Generic, TypeVar

Item = TypeVar("Item", int, float)

PAUSED = -2


class Array(Generic[Item]):
    """It starts as zeros. Only what is reserved may be touched, and nothing checks that.

    One with a `limit` has all of it from the start, and never moves.
    """

    def __init__(self, limit: int = 0) -> None:
        self.limit = limit

    def __getitem__(self, at: int) -> Item:
        raise NotImplementedError

    def __setitem__(self, at: int, item: Item) -> None:
        raise NotImplementedError

    def reserve(self, length: int) -> None:
        raise NotImplementedError

    def release(self) -> None:
        """Empty it, so that others can have its room."""
        raise NotImplementedError


class Words(Array[int]):
    """Of 64 bits."""


class Ints(Array[int]):
    """Of 32 bits."""


class Bytes(Array[int]):
    """Of 8 bits."""


class Floats(Array[float]):
    """Of 64 bits."""


class Trap(Exception):
    pass


def shift_in_zeros(word: int, bits: int) -> int:
    raise NotImplementedError


def leading_zeros(word: int) -> int:
    raise NotImplementedError


def copy_bytes(to: int, source: int, count: int) -> None:
    raise NotImplementedError


def fill_bytes(to: int, byte: int, count: int) -> None:
    raise NotImplementedError


def grow_to(size: int) -> int:
    """Whether the memory could be made to have so many bytes."""
    raise NotImplementedError


def python_pause() -> int:
    """For a trial that outlasts its fuel, and cannot return. Absent to abandon it."""
    raise NotImplementedError


def python_apply(key: int) -> int:
    """Works out a primitive that has no native code. Absent if that fails."""
    raise NotImplementedError


def python_tabulate(pool: int) -> int:
    """Writes out the totals of a pool. Absent if that fails."""
    raise NotImplementedError


def rules_main() -> int:
    raise NotImplementedError


def rules_start() -> None:
    """As `rules_main`, but it stops at the first roll, choice or round."""
    raise NotImplementedError


def rules_resume(value: int) -> None:
    raise NotImplementedError


class Control:
    fuel = 0  # left for this call, in steps of a few nanoseconds
    fetched = 0  # of words that are read only to bring them into the cache, which needs a use
