"""The headers that a body needs follow from the names in it."""

import re
from functools import cache
from pathlib import Path

from sycl_litmus_gen.metadata import Api

BASE_HEADERS: dict[Api, str] = {"sycl": "litmus/sycl.hpp", "opencl": "litmus/opencl.hpp"}

_STANDARD = {
    "algorithm": (
        "all_of any_of copy copy_n count count_if equal fill fill_n find max min reverse sort"
    ),
    "array": "array",
    "atomic": "atomic",
    "chrono": "chrono",
    "cstdint": "int64_t uint8_t uint32_t uint64_t uintptr_t",
    "cstring": "memcmp memcpy memset",
    "ctime": "clock",
    "deque": "deque",
    "exception": "exception exception_ptr make_exception_ptr rethrow_exception",
    "forward_list": "forward_list",
    "functional": "cref function hash ref",
    "future": "async launch",
    "iterator": "back_inserter distance istream_iterator make_move_iterator next",
    "limits": "numeric_limits",
    "list": "list",
    "map": "map",
    "memory": "make_shared make_unique shared_ptr unique_ptr weak_ptr",
    "new": "bad_alloc",
    "mutex": "lock_guard mutex unique_lock",
    "numeric": "accumulate iota",
    "optional": "in_place make_optional nullopt optional",
    "set": "set",
    "sstream": "istringstream ostringstream",
    "stdexcept": "logic_error runtime_error",
    "string": "string to_string",
    "thread": "this_thread thread",
    "system_error": "error_category error_code is_error_code_enum",
    "type_traits": (
        "decay_t is_aggregate_v is_assignable_v is_const_v is_convertible_v is_enum_v is_same_v "
        "is_signed_v remove_const_t underlying_type_t"
    ),
    "utility": "as_const declval exchange move pair swap",
    "vector": "vector",
}
_STANDARD_HEADER = {name: header for header, names in _STANDARD.items() for name in names.split()}


def headers_for(code: str, root: Path) -> list[str]:
    """`litmus::name` is in litmus/name.hpp, unless the API's base header has it."""
    ours = (
        f"{name.replace('::', '/')}.hpp"
        for name in re.findall(r"litmus::(?:opencl::|explore::|gates::)?\w+", code)
    )
    standard = (_STANDARD_HEADER.get(name) for name in re.findall(r"\bstd::(\w+)", code))
    return sorted({*(name for name in ours if _exists(root, name)), *filter(None, standard)})


@cache
def _exists(root: Path, header: str) -> bool:
    return (root / "tests/support" / header).is_file()
