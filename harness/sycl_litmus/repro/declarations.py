"""Splits C++ into declarations. It relies on clang-format's layout, and is no parser."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

_COMMENT_OR_LITERAL = re.compile(r"""//.*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'""")
_FOREIGN_NAME = re.compile(r"\b(?:std|sycl)(?:::\w+)+")
_TYPE = r"(?:class|struct|enum class|using(?! namespace))"
_NAME = re.compile(rf"#define (\w+)|{_TYPE} (\w+)\b(?!::)|[^(={{;]*?(~?\w+) *[(={{;\[]")
_NAMELESS = re.compile(r"[^(]*\boperator\b|enum (?!class)|using namespace|static_assert|#(?!def)")
# The standard library and SYCL call these on allocators, ranges and locks that they are given.
_CALLED_BY_LIBRARIES = (
    *("allocate", "deallocate", "construct", "destroy", "max_size"),
    *("begin", "end", "data", "size", "lock", "try_lock", "unlock"),
)


@dataclass(frozen=True, eq=False)
class Declaration:
    text: str  # With the blank lines and comments above it.

    @cached_property
    def code(self) -> str:
        return _code_of(self.text).strip()

    @cached_property
    def name(self) -> str | None:
        """None where it can be used without being named, as an operator can."""
        found = None if _NAMELESS.match(self._signature) else _NAME.match(self._signature)
        return found[found.lastindex or 0] if found else None

    @cached_property
    def members(self) -> list["Declaration"]:
        """Of a class: its head, each member and its end, which together are its text."""
        if not re.match(r"(class|struct) ", self._signature):
            return []
        body = re.match(r"(.*?\{\n)(.*\n)(\};\n)$", self.text, re.DOTALL)
        return [Declaration(body[1]), *split(body[2]), Declaration(body[3])] if body else []

    def is_plain_method_of(self, owner: "Declaration") -> bool:
        """True if nothing can call it without naming it."""
        head = self._signature.partition("{")[0]
        return (
            self.name not in (None, owner.name, f"~{owner.name}", *_CALLED_BY_LIBRARIES)
            and bool(re.match(rf"[^=]*\b{self.name}\(", head))
            and not re.search(r"\b(virtual|override|final|friend)\b", head)
        )

    @cached_property
    def _signature(self) -> str:
        """The code on one line, without what could be mistaken for its name."""
        line, changes = " ".join(self.code.split()), 1
        while changes:
            line, changes = re.subn(r"(?:template )?(?<!operator)<[^<>;{]*>|\[\[\w+\]\]", "", line)
        return re.sub(r"\b(alignas|decltype)\((?:[^()]|\([^()]*\))*\)", "", line).strip()


def split(source: str) -> Iterator[Declaration]:
    """A directive, an access label, and each end of a namespace count as declarations too."""
    text, depth = "", 0
    for line in source.splitlines(keepends=True):
        text += line
        code = _code_of(line).strip()
        if depth or not re.match(r"namespace\b|\}$", code):
            depth += sum(map(code.count, "({")) - sum(map(code.count, ")}"))
        is_directive = _code_of(text).lstrip().startswith("#")
        ends = not code.endswith("\\") if is_directive else re.search(r"[;}{]$|^\w+:$", code)
        if ends and not depth:
            yield Declaration(text)
            text = ""


def names_in(source: str) -> set[str]:
    """Every name that it may use; one that follows "." or "->" is given with a dot only."""
    code = _FOREIGN_NAME.sub("", _code_of(source)).replace("->", ".")
    return set(re.findall(r"\.?[A-Za-z_]\w*", code.replace("...", " ")))


def _code_of(source: str) -> str:
    return _COMMENT_OR_LITERAL.sub("", source)
