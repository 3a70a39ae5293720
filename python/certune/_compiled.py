"""A heuristic that numba has compiled. The library calls it directly, so no run takes the GIL.

To the library, an instance is the address of a slot. That holds the address of a function to call
after an exception, and then the instance as numba lays it out.
"""

import ctypes
import functools
import weakref
from collections.abc import Sequence
from typing import Any, NamedTuple

import numba
import numpy as np
from llvmlite import binding, ir
from numba import types
from numba.core.registry import cpu_target
from numba.extending import intrinsic, overload, overload_method

from . import _native
from ._choices import FORMS, RunEndedError, blame_empty_choice
from ._job import InputError

_HEADER_BYTES = 16
_word, _real = types.intp, types.float64
_RUN = _real(_word, _word, _word)


def _external(name: str, signature: Any) -> Any:
    """By name, not by address, so that numba can cache a function that calls it."""
    binding.add_symbol(name, ctypes.cast(getattr(_native.library, name), ctypes.c_void_p).value)
    return types.ExternalFunction(name, signature)


_choose = _external("ct_chooser_best", _word(_word, types.voidptr, _word))
_stopped = _external("ct_chooser_stopped", types.uint8(_word))
_best = _external("ct_best", _word(_word, types.intc, types.voidptr, types.voidptr, _word))
_less = _external("ct_less", types.uint8(_word, types.intc, _real, _real, _real, _real))
_add = _external("ct_solution_add", types.void(_word, types.int64))


class Chooser(NamedTuple):
    handle: int
    solution: int
    width: int


class Tracer(NamedTuple):
    handle: int
    solution: int
    width: int


def _doubles(numbers):
    """In compiled code: a contiguous array of doubles, which is a copy only if it must be."""


@overload(_doubles)
def _compile_doubles(numbers):
    if not isinstance(numbers, types.Array):
        return lambda numbers: np.array(numbers, np.float64)
    if numbers.dtype == _real and numbers.layout == "C":
        return lambda numbers: numbers
    return lambda numbers: np.ascontiguousarray(numbers).astype(np.float64)


@numba.njit
def _best_row(chooser, rows):
    if rows.ndim != 2 or rows.shape[-1] != chooser.width:
        raise ValueError("best() takes a row for each candidate and a column for each feature")
    best = _choose(chooser.handle, rows.ctypes, len(rows))
    if _stopped(chooser.handle):
        raise RunEndedError
    return best


def _is_given(kind):
    return not (kind is None or isinstance(kind, types.Omitted | types.NoneType))


@overload_method(types.BaseNamedTuple, "best")
def _compile_best(chooser, features, where=None):
    def among_all(chooser, features, where=None):
        return _best_row(chooser, _doubles(features))

    def among_some(chooser, features, where=None):
        if len(where) != len(features):
            raise ValueError("where= needs a truth value for each candidate")
        places = np.flatnonzero(where)
        return places[_best_row(chooser, _doubles(features)[places])]

    if chooser.instance_class is not Chooser:
        return None
    return among_some if _is_given(where) else among_all


def _form(given):
    """Settled while compiling, as code for strings would take seconds to compile."""
    name = getattr(given, "literal_value", getattr(given, "value", given))
    if name not in FORMS:
        raise numba.TypingError("form must be written out as 'line', 'power' or 'negated_power'")
    return FORMS[name]


@numba.njit
def _best_score(tracer, first, second, form):
    if first.ndim != 1 or second.ndim != 1 or len(first) != len(second):
        raise ValueError("a and b must be flat arrays of one length")
    best = _best(tracer.handle, form, first.ctypes, second.ctypes, len(first))
    if best < 0:
        raise RunEndedError
    return best


@overload_method(types.BaseNamedTuple, "argmax", prefer_literal=True)
def _compile_argmax(tracer, a, b, form="line", where=None):
    def among_all(tracer, a, b, form="line", where=None):
        return _best_score(tracer, _doubles(a), _doubles(b), code)

    def among_some(tracer, a, b, form="line", where=None):
        return _best_score(tracer, np.where(where, _doubles(a), -np.inf), _doubles(b), code)

    if tracer.instance_class is not Tracer:
        return None
    code = _form(form)
    return among_some if _is_given(where) else among_all


@overload_method(types.BaseNamedTuple, "less", prefer_literal=True)
def _compile_less(tracer, first, second, form="line"):
    def less(tracer, first, second, form="line"):
        return _less(tracer.handle, code, first[0], first[1], second[0], second[1]) != 0

    if tracer.instance_class is not Tracer:
        return None
    code = _form(form)
    return less


@overload_method(types.BaseNamedTuple, "record")
def _compile_record(lent, item):
    def record(lent, item):
        _add(lent.solution, item)

    return record if lent.instance_class in (Chooser, Tracer) else None


@intrinsic
def _call_first_word(_typing, slot, handle, solution):
    def generate(context, builder, _signature, arguments):
        function = ir.FunctionType(ir.DoubleType(), [context.get_value_type(_word)] * 3)
        address = builder.load(builder.inttoptr(arguments[0], function.args[0].as_pointer()))
        return builder.call(builder.inttoptr(address, function.as_pointer()), arguments)

    return _RUN, generate


class _Slots:
    """Compiled code that puts instances of one type into slots, reads them, and lets them go."""

    def __init__(self, kind: Any) -> None:
        def content(context, builder, slot):
            address = builder.add(slot, slot.type(_HEADER_BYTES))
            return builder.inttoptr(address, context.get_data_type(kind).as_pointer())

        @intrinsic
        def store(_typing, slot, instance):
            def generate(context, builder, _signature, arguments):
                context.nrt.incref(builder, kind, arguments[1])
                context.pack_value(
                    builder, kind, arguments[1], content(context, builder, arguments[0]), 1
                )

            return types.void(_word, kind), generate

        def reader(owns: bool) -> Any:
            @intrinsic
            def read(_typing, slot):
                def generate(context, builder, _signature, arguments):
                    place = content(context, builder, arguments[0])
                    instance = context.unpack_value(builder, kind, place, 1)
                    if not owns:
                        context.nrt.incref(builder, kind, instance)
                    return instance

                return kind(_word), generate

            return read

        self.borrow, take = reader(owns=False), reader(owns=True)

        def empty(slot):
            take(slot)

        self.fill = numba.njit((_word, kind))(lambda slot, instance: store(slot, instance))
        self.empty = numba.njit((_word,))(empty)
        context = cpu_target.target_context
        self.size = _HEADER_BYTES + -(-context.get_abi_sizeof(context.get_data_type(kind)) // 8) * 8


_slots_for = functools.cache(_Slots)


@functools.lru_cache(maxsize=32)
def _compile_entry(function: Any, width: int, kind: Any) -> Any:
    borrow, lend = _slots_for(kind).borrow, Chooser if width else Tracer
    # On its own first, so that an error in it is not buried in the entry's.
    function.compile((kind, numba.typeof(lend(0, 0, 0))))

    def entry(slot, handle, solution):
        try:
            return np.float64(function(borrow(slot), lend(handle, solution, width)))
        except Exception:
            return _call_first_word(slot, handle, solution)

    return numba.cfunc(_RUN)(entry)


def _common_type(instances: Sequence[Any]) -> Any:
    common = None
    for place, instance in enumerate(instances):
        try:
            kind = numba.typeof(instance)
        except (ValueError, TypeError) as failure:
            raise InputError(
                f"numba cannot take instances[{place}], a {type(instance).__name__}; "
                "use arrays, numbers and tuples of them"
            ) from failure
        unified = cpu_target.typing_context.unify_pairs(common or kind, kind)
        if unified is None:
            raise InputError(
                f"a compiled function needs instances of one type, but instances[{place}] is "
                f"{kind} and those before it are {common}"
            )
        common = unified
    return common


def _empty(slots: _Slots, filled: list[int], _memory: object) -> None:
    for address in filled:
        slots.empty(address)


class Compiled:
    def __init__(self, function: Any, width: int, instances: Sequence[Any]) -> None:
        self._function, self._width, self._instances = function, width, instances
        # Numba's own threads cannot always be started from two threads at once.
        self.threads = 1 if function.targetoptions.get("parallel") else None
        kind = _common_type(instances)
        self._entry, slots = _compile_entry(function, width, kind), _slots_for(kind)
        self._memory = np.zeros((len(instances), slots.size // 8), np.intp)
        start = self._memory.ctypes.data
        self.addresses = range(start, start + self._memory.nbytes, slots.size)
        filled: list[int] = []
        weakref.finalize(self, _empty, slots, filled, self._memory)
        for address, instance in zip(self.addresses, instances, strict=True):
            slots.fill(address, instance)
            filled.append(address)

    def entry(self, in_python: Any) -> Any:
        self._in_python = in_python
        self._memory[:, 0] = ctypes.c_void_p.from_buffer(in_python).value
        return _native.Run(self._entry.address)

    def run(self, place: int, handle: int, solution: int | None) -> float:
        """Compiled code cannot hand an exception over, so the run is repeated to raise it here."""
        lent = (Chooser if self._width else Tracer)(handle, solution or 0, self._width)
        try:
            self._function(self._instances[place], lent)
        except RunEndedError:
            if not self._width:
                blame_empty_choice(handle)
            raise
        raise RuntimeError("the heuristic raised an exception, but not when it was run again")
