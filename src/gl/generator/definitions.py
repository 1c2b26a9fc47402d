"""Finds the validate_, apply_, compile_ and query_ functions that the sources define."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

_DEFINITION = re.compile(
    r"^(?P<result>\w[\w *]*?)\s+(?P<name>(?P<role>validate|apply|compile|query)_(?P<command>\w+))"
    r"\(\s*(?P<context>(?:const )?Context&)[^(){};]*\)(?P<noexcept> noexcept)?\s*\{",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Definition:
    name: str
    result: str
    context: str
    noexcept: bool


class Definitions:
    """A function belongs to the command whose name it spells, whatever the case and the underscores."""

    def __init__(self, directory: Path) -> None:
        self._found: dict[tuple[str, str], Definition] = {}
        for path in sorted(directory.rglob("*.cpp")):
            for match in _DEFINITION.finditer(path.read_text(encoding="utf-8")):
                definition = Definition(match["name"], match["result"], match["context"], bool(match["noexcept"]))
                self._found[match["role"], match["command"].replace("_", "")] = definition

    def find(self, role: str, command: str) -> Definition | None:
        return self._found.get((role, command.lower()))
