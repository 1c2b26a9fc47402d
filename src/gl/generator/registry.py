"""Reads the commands of desktop OpenGL from Khronos's gl.xml."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree


@dataclass(frozen=True)
class Parameter:
    type: str
    name: str
    length: str = ""

    @property
    def is_pointer(self) -> bool:
        return "*" in self.type

    @property
    def element(self) -> str:
        """The type without pointer or const."""
        return re.sub(r"const|\*", "", self.type).strip()


@dataclass(frozen=True)
class Signature:
    name: str
    result: str
    parameters: tuple[Parameter, ...]
    alias: str = ""

    def declarations(self) -> list[str]:
        return [f"{parameter.type} {parameter.name}" for parameter in self.parameters]

    def arguments(self) -> list[str]:
        return [parameter.name for parameter in self.parameters]


def _type_and_name(element: ElementTree.Element) -> tuple[str, str]:
    name = element.findtext("name", "")
    return "".join(element.itertext()).removesuffix(name).strip(), name


def _signature(command: ElementTree.Element) -> Signature:
    result, name = _type_and_name(command[0])
    parameters = (Parameter(*_type_and_name(each), each.get("len", "")) for each in command.findall("param"))
    alias = command.find("alias")
    return Signature(name, result, tuple(parameters), "" if alias is None else alias.get("name", ""))


def read_commands(path: Path, extensions: list[str]) -> dict[str, Signature]:
    """Every command of any desktop version or of the given extensions, by name."""
    root = ElementTree.parse(path).getroot()
    parts = root.findall("feature[@api='gl']")
    parts += [each for each in root.findall("extensions/extension") if each.get("name") in extensions]
    wanted = {
        command.get("name")
        for part in parts
        for requirement in part.findall("require")
        if requirement.get("api", "gl") == "gl"
        for command in requirement.findall("command")
    }
    signatures = map(_signature, root.findall("commands/command"))
    return {each.name: each for each in sorted(signatures, key=lambda each: each.name) if each.name in wanted}
