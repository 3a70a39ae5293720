"""The C library's functions and structures, as its headers declare them."""

import ctypes
import os
from ctypes import POINTER, c_bool, c_char_p, c_double, c_int, c_int64, c_size_t, c_void_p
from pathlib import Path
from typing import Any

OK, BAD_INPUT, BAD_USAGE, NO_MEMORY, SYSTEM, NOT_INSTANCE, STOPPED = range(7)
FLAG, INTEGER, NUMBER, DURATION, CHOICE, TEXT, LIST, INPUT, INPUTS, OUTPUT = range(10)
MAXIMISE, MINIMISE = range(2)
TYPE_REAL, TYPE_INTEGER = 1, 2
LINE, POWER, NEGATED_POWER = range(3)
NONE = c_size_t(-1).value
FAMILY_ABI = 2


class Error(ctypes.Structure):
    _fields_ = (("status", c_int), ("message", ctypes.c_char * 1024))


class Option(ctypes.Structure):
    _fields_ = (
        ("name", c_char_p),
        ("kind", c_int),
        ("argument", c_char_p),
        ("fallback", c_char_p),
        ("least", c_double),
        ("most", c_double),
        ("help", c_char_p),
    )


class Array(ctypes.Structure):
    _fields_ = (
        ("name", c_char_p),
        ("length", c_size_t),
        ("reals", c_void_p),
        ("integers", c_void_p),
    )


class Feature(ctypes.Structure):
    _fields_ = (("name", c_char_p), ("weight", c_double), ("definition", c_char_p))


Run = ctypes.CFUNCTYPE(c_double, c_void_p, c_void_p, c_void_p)
Build = ctypes.CFUNCTYPE(c_int, POINTER(Array), c_size_t, c_void_p, POINTER(c_void_p), c_void_p)
Destroy = ctypes.CFUNCTYPE(None, c_void_p)
Fingerprint = ctypes.CFUNCTYPE(ctypes.c_uint64, c_void_p)


class Family(ctypes.Structure):
    _fields_ = (
        ("abi", c_int),
        ("name", c_char_p),
        ("goal", c_int),
        *((name, c_double) for name in ("theta_low", "theta_high", "theta_default")),
        ("read", c_void_p),
        ("run", Run),
        ("destroy", Destroy),
        *(
            (name, c_void_p)
            for name in ("summary", "group_name", "options", "formats", "configure", "from_path")
        ),
        ("from_arrays", Build),
        *((name, c_void_p) for name in ("sweep", "scale", "size", "breakpoints")),
        ("fingerprint", Fingerprint),
        *((name, c_void_p) for name in ("generate", "generator_options", "extension")),
        ("features", POINTER(Feature)),
        ("run_rule", Run),
        ("unit", c_char_p),
        ("generated_size", c_size_t),
        ("needs_theta_from_0", c_bool),
    )


class Progress(ctypes.Structure):
    _fields_ = (("done", c_size_t), ("fraction", c_double), ("seconds_left", c_double))


Report = ctypes.CFUNCTYPE(None, POINTER(Progress), c_void_p)


class Command(ctypes.Structure):
    _fields_ = (("name", c_char_p), ("operands", c_char_p), ("summary", c_char_p))


class Matrix(ctypes.Structure):
    _fields_ = (
        ("rows", c_size_t),
        ("width", c_size_t),
        *((name, c_void_p) for name in ("singles", "doubles", "starts", "columns", "labels")),
    )


class RaceCall(ctypes.Structure):
    _fields_ = (
        ("candidate", c_size_t),
        ("instance", c_size_t),
        ("values", POINTER(c_char_p)),
        ("seed", ctypes.c_uint32),
        ("timed_out", c_bool),
    )


RaceCost = ctypes.CFUNCTYPE(c_double, c_void_p, POINTER(RaceCall))


class RaceFunction(ctypes.Structure):
    _fields_ = (
        ("cost", RaceCost),
        ("user", c_void_p),
        ("instances", c_size_t),
        ("fingerprints", c_void_p),
        ("cutoff", c_double),
        ("uses_seed", c_bool),
        ("thread_safe", c_bool),
    )


class SearchOptions(ctypes.Structure):
    _fields_ = (
        ("instances", c_size_t),
        ("goal", c_int),
        ("uses_seed", c_bool),
        ("seed", ctypes.c_uint64),
    )


_ERROR = POINTER(Error)
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "ct_version": (c_char_p,),
    "ct_command_at": (POINTER(Command), c_size_t),
    "ct_family_at": (POINTER(Family), c_size_t),
    "ct_job_on_progress": (None, c_void_p, Report, c_void_p),
    "ct_family_load": (c_int, c_char_p, POINTER(c_void_p), _ERROR),
    "ct_job_new": (c_int, c_char_p, c_void_p, POINTER(c_void_p), _ERROR),
    "ct_job_free": (None, c_void_p),
    "ct_job_option_at": (POINTER(Option), c_void_p, c_size_t),
    "ct_job_set": (c_int, c_void_p, c_char_p, c_char_p, _ERROR),
    "ct_job_add_path": (c_int, c_void_p, c_char_p, _ERROR),
    "ct_job_add_arrays": (c_int, c_void_p, c_char_p, c_void_p, c_size_t, _ERROR),
    "ct_job_add_test_arrays": (c_int, c_void_p, c_char_p, c_void_p, c_size_t, _ERROR),
    "ct_job_set_matrix": (None, c_void_p, POINTER(Matrix)),
    "ct_job_set_model": (None, c_void_p, c_char_p),
    "ct_job_describe_rows": (None, c_void_p, c_void_p, c_void_p),
    "ct_job_stop": (None, c_void_p),
    "ct_job_add_candidate": (c_int, c_void_p, c_char_p, _ERROR),
    "ct_job_set_function": (None, c_void_p, POINTER(RaceFunction)),
    "ct_candidates_new": (c_void_p,),
    "ct_candidates_free": (None, c_void_p),
    "ct_candidates_read_space": (c_int, c_void_p, c_char_p, _ERROR),
    "ct_candidates_read": (c_int, c_void_p, c_char_p, _ERROR),
    "ct_candidate_value": (c_char_p, c_void_p, c_size_t, c_size_t),
    "ct_parameter_name": (c_char_p, c_void_p, c_size_t),
    "ct_parameter_type_of": (c_int, c_void_p, c_size_t),
    "ct_search_new": (c_int, c_void_p, POINTER(SearchOptions), POINTER(c_void_p), _ERROR),
    "ct_search_free": (None, c_void_p),
    "ct_search_ask": (c_int, c_void_p, POINTER(RaceCall), POINTER(c_size_t), _ERROR),
    "ct_search_tell": (c_int, c_void_p, c_size_t, c_double, _ERROR),
    "ct_search_best": (c_int, c_void_p, POINTER(c_size_t), _ERROR),
    "ct_job_run": (c_int, c_void_p, POINTER(c_void_p), _ERROR),
    "ct_result_free": (None, c_void_p),
    "ct_result_json": (c_void_p, c_void_p),
    "ct_result_text": (c_void_p, c_void_p),
    "ct_result_html": (c_void_p, c_void_p),
    "ct_result_model": (c_void_p, c_void_p),
    "ct_result_number": (c_double, c_void_p, c_char_p),
    "ct_result_numbers": (POINTER(c_double), c_void_p, POINTER(c_size_t)),
    "ct_result_curve": (c_void_p, c_void_p),
    "ct_curve_count": (c_size_t, c_void_p),
    "ct_curve_pieces": (POINTER(c_double), c_void_p),
    "ct_curve_piece_end": (c_double, c_void_p, c_size_t),
    "ct_best": (c_size_t, c_void_p, c_int, c_void_p, c_void_p, c_size_t),
    "ct_less": (c_bool, c_void_p, c_int, c_double, c_double, c_double, c_double),
    "ct_chooser_best": (c_size_t, c_void_p, c_void_p, c_size_t),
    "ct_chooser_stopped": (c_bool, c_void_p),
    "ct_solution_add": (None, c_void_p, c_int64),
    "free": (None, c_void_p),
}

# The variable lets a checkout use the library in its build folder. Global symbols are what a
# user's shared object looks for.
_PATH = os.environ.get("CERTUNE_LIBRARY") or str(Path(__file__).with_name("libcertune.so"))
library = ctypes.CDLL(_PATH, mode=ctypes.RTLD_GLOBAL)
for _name, (_result, *_arguments) in _SIGNATURES.items():
    getattr(library, _name).restype = _result
    getattr(library, _name).argtypes = _arguments


def take_text(pointer: int | None) -> str:
    """Decode a string that the library has handed over, and free it."""
    if not pointer:
        raise MemoryError
    try:
        return ctypes.string_at(pointer).decode(errors="replace")
    finally:
        library.free(pointer)
