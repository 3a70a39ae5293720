"""The search of `race`, for a loop of your own."""

import weakref
from collections.abc import Sequence
from ctypes import byref, c_size_t, c_void_p
from dataclasses import dataclass
from typing import Any

from . import _native
from ._job import call
from ._native import library
from .space import Configuration, Space


@dataclass(frozen=True)
class Trial:
    number: int
    configuration: Configuration
    instance: Any
    seed: int


class Search:
    """`ask` for a trial, run it, and `tell` its cost. Any number of trials may be open at once.

    It holds nothing out, so it proves nothing: race `best` against the default on new instances.
    """

    def __init__(
        self,
        space: Any,
        instances: Sequence[Any] = (None,),
        *,
        default: Any = None,
        forbidden: Sequence[str] = (),
        maximise: bool = False,
        seed: int = 1,
    ) -> None:
        self._space, self._instances = Space(space, default, forbidden), list(instances)
        candidates, self._handle = self._space.handle, c_void_p()
        goal = _native.MAXIMISE if maximise else _native.MINIMISE
        options = _native.SearchOptions(len(self._instances), goal, True, seed)
        call(library.ct_search_new, candidates, byref(options), byref(self._handle))
        weakref.finalize(self, library.ct_search_free, self._handle)

    def ask(self) -> Trial:
        asked, number = _native.RaceCall(), c_size_t()
        call(library.ct_search_ask, self._handle, byref(asked), byref(number))
        configuration = self._space.configuration(asked.values)
        return Trial(number.value, configuration, self._instances[asked.instance], asked.seed)

    def tell(self, trial: Trial, cost: float) -> None:
        """NaN stands for a failure."""
        call(library.ct_search_tell, self._handle, trial.number, float(cost))

    @property
    def best(self) -> Configuration:
        """What the model rates best, among the configurations that have run."""
        index, space = c_size_t(), self._space
        call(library.ct_search_best, self._handle, byref(index))
        places = range(len(space.readers))
        return space.configuration(
            [library.ct_candidate_value(space.handle, index, place) for place in places]
        )
