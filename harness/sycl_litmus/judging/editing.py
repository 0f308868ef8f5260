"""Changes an expectations file, and keeps its comments, line ends and byte-order mark."""

import codecs
import os
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import AoT

from sycl_litmus.judging.expectations import Entry
from sycl_litmus.system.files import make_folder, write_atomically
from sycl_litmus_common.documents import line_of, parse_toml, read_text
from sycl_litmus_common.errors import SourceError

_STRING_OR_COMMENT = re.compile(
    r'"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\])*"|\'[^\']*\'|(#[^\n]*)', re.DOTALL
)
_EMPTIED = re.compile(r"(?m)^[ \t]*\[\[.*\]\].*\n(?=(?:[ \t]*(?:#.*)?\n)*[ \t]*(?:\[\[|\Z))")


class Draft:
    """Refuses a file that could not be updated."""

    def __init__(self, path: Path) -> None:
        make_folder(path.resolve().parent)
        self.path = path
        self._saved = read_text(path) if path.exists() else ""
        self.text = self._saved if path.exists() else "format = 2\n"
        if path.exists() and not os.access(path, os.W_OK):
            raise SourceError(path, None, "it is read-only, so it cannot be updated")
        has_entries = "expect" in parse_toml(path, self.text)
        if has_entries and not isinstance(tomlkit.parse(self.text)["expect"], AoT):
            problem = "write the entries as [[expect]] tables to have them updated"
            raise SourceError(path, line_of(self.text, "expect"), problem)

    def add(self, entry: Mapping[str, Any]) -> None:
        table = tomlkit.table()
        lists = {key: _selectors(entry[key]) for key in ("cases", "needs") if key in entry}
        table.update({**entry, **lists})
        self.text = f"{self.text.rstrip()}\n\n[[expect]]\n{table.as_string()}"

    def upgrade(self, entries: Sequence[Entry]) -> bool:
        """Gives a file of format 1 the selectors of `entries`, which were read from it."""
        if tomlkit.parse(self.text)["format"] != 1:
            return False
        document: Any = tomlkit.parse(self.text)
        document["format"] = 2
        self.text = tomlkit.dumps(document)
        for index, entry in enumerate(entries):
            table, before = document["expect"][index], self.text
            for key, selectors in (("cases", entry.cases), ("needs", entry.needs)):
                written = table.get(key, ())
                if ([written] if isinstance(written, str) else list(written)) != list(selectors):
                    table[key] = _selectors(selectors)
            after = tomlkit.dumps(document)
            self.text = _with_comments_of(before, after)
            if self.text != after:
                document = tomlkit.parse(self.text)
        return True

    def remove(self, index: int, listed_in: str, globs: Collection[str]) -> None:
        """Takes these globs from a key of an entry, and the entry from the file if none is left."""
        before = self.text.rstrip("\n") + "\n"
        document: Any = tomlkit.parse(before)
        table = document["expect"][index]
        cases = table[listed_in]
        if isinstance(cases, str) or set(cases) <= set(globs):
            for key in list(table):
                del table[key]
        else:
            for position in reversed([n for n, glob in enumerate(cases) if glob in globs]):
                del cases[position]
        after = _EMPTIED.sub("", tomlkit.dumps(document))
        self.text = _with_comments_of(before, after).rstrip("\n") + "\n"

    def save(self) -> None:
        if self.text == self._saved:
            return
        earlier = self.path.read_bytes() if self.path.exists() else b""
        text = self.text.replace("\n", "\r\n") if b"\r\n" in earlier else self.text
        write_atomically(
            self.path, ("\ufeff" if earlier.startswith(codecs.BOM_UTF8) else "") + text
        )


def _selectors(texts: Sequence[str]) -> Any:
    return tomlkit.item(list(texts)).multiline(True) if texts[1:] else texts[0]


def _with_comments_of(before: str, after: str) -> str:
    """tomlkit drops the comments beside what it deletes. This puts them back in that place."""
    lost = _comments(before) - _comments(after)
    place = os.path.commonprefix([before, after]).rfind("\n") + 1
    return after[:place] + "".join(f"{comment}\n" for comment in lost.elements()) + after[place:]


def _comments(text: str) -> Counter[str]:
    return Counter(filter(None, _STRING_OR_COMMENT.findall(text)))
