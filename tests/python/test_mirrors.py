"""Python's mirrors of the C structures, enumerations and functions, against the headers.

A class `RaceCall` mirrors `ct_race_call`, and a constant `OK` in `_native` mirrors `CT_OK`.
"""

import ctypes
import importlib
import pkgutil
import re
import subprocess

import certune
from certune import _native
from support import ROOT, write

# C++, whose templates can take a function's type apart. The headers compile as both.
PRELUDE = r"""
#include <certune/certune.h>
#include <cstdlib>
#include <iostream>
#include <string>
#include <type_traits>
template <class T> std::string kind() {
    if constexpr (std::is_void_v<T>) return "void";
    else if constexpr (std::is_pointer_v<T>) return "pointer";
    else if constexpr (std::is_same_v<T, bool>) return "bool";
    else if constexpr (std::is_floating_point_v<T>) return "real" + std::to_string(sizeof(T));
    else if constexpr (std::is_unsigned_v<T>) return "unsigned" + std::to_string(sizeof(T));
    else if constexpr (std::is_scalar_v<T>) return "integer" + std::to_string(sizeof(T));
    else return "block" + std::to_string(sizeof(T));
}
template <class R, class... A> std::string signature(R (*)(A...)) {
    return (kind<R>() + ... + (" " + kind<A>()));
}
"""


def kind(mirror):
    if mirror is None:
        return "void"
    code, size = getattr(mirror, "_type_", None), ctypes.sizeof(mirror)
    if issubclass(mirror, ctypes.Array | ctypes.Structure):
        return f"block{size}"
    if not isinstance(code, str) or code in "Pz":
        return "pointer"
    if code == "?":
        return "bool"
    if code in "fd":
        return f"real{size}"
    return f"unsigned{size}" if code.isupper() else f"integer{size}"


def signature(result, arguments):
    return " ".join(map(kind, (result, *arguments)))


def structures():
    for module in pkgutil.iter_modules(certune.__path__):
        importlib.import_module(f"certune.{module.name}")
    return [
        one for one in ctypes.Structure.__subclasses__() if one.__module__.startswith("certune")
    ]


def facts_of(structure):
    """What each C expression must come to."""
    name = "ct" + re.sub("([A-Z])", r"_\1", structure.__name__.lstrip("_")).lower()
    yield f"sizeof({name})", ctypes.sizeof(structure)
    # It compiles only if the mirror has every member, also one that would fit in the padding.
    members = ", ".join(f"m{place}" for place in range(len(structure._fields_)))
    yield f"[] {{ {name} one{{}}; auto [{members}] = one; return 0; }}()", 0
    for member, mirror in structure._fields_:
        yield f"offsetof({name}, {member})", getattr(structure, member).offset
        yield f"kind<decltype({name}::{member})>()", kind(mirror)
        if hasattr(mirror, "_argtypes_"):
            yield f"signature({name}().{member})", signature(mirror._restype_, mirror._argtypes_)


def disagreements(facts, folder):
    lines = "".join(f"std::cout << ({expression}) << '\\n';\n" for expression in facts)
    source = write(folder / "mirrors.cc", f"{PRELUDE}int main() {{\n{lines}}}\n")
    program = folder / "mirrors"
    subprocess.run(["c++", "-std=c++23", f"-I{ROOT}/include", source, "-o", program], check=True)
    found = subprocess.check_output([program], text=True).splitlines()
    pairs = zip(facts.items(), found, strict=True)
    return {fact: (ours, theirs) for (fact, ours), theirs in pairs if str(ours) != theirs}


def test_every_mirror_agrees_with_the_headers(tmp_path):
    facts = {fact: value for one in structures() for fact, value in facts_of(one)}
    for name, value in vars(_native).items():
        if name.isupper() and isinstance(value, int):
            facts[f"CT_{name}"] = value
    for name, (result, *arguments) in _native._SIGNATURES.items():
        facts[f"signature(decltype(&{name})())"] = signature(result, arguments)
    assert {"sizeof(ct_family)", "CT_STOPPED", "signature(ct_family().run_rule)"} <= facts.keys()
    assert disagreements(facts, tmp_path) == {}


def test_a_wrong_mirror_is_noticed(tmp_path):
    class Piece(ctypes.Structure):
        _fields_ = (("value", ctypes.c_double), ("from", ctypes.c_int64))

    assert disagreements(dict(facts_of(Piece)), tmp_path).keys() == {
        "offsetof(ct_piece, value)",
        "offsetof(ct_piece, from)",
        "kind<decltype(ct_piece::from)>()",
    }
