"""Reads the commands of OpenGL and OpenGL ES from Khronos's gl.xml."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

# Types that only OpenGL ES's headers have.
_DESKTOP_TYPES = {"GLclampx": "GLfixed", "GLDEBUGPROCKHR": "GLDEBUGPROC"}


@dataclass(frozen=True)
class Api:
    name: str  # As in extensions.txt.
    family: str  # As in gl.xml.
    version: str


# In the order of the C++ enumeration.
APIS = (
    Api("compatibility", "gl", "3.3"),
    Api("core", "gl", "3.3"),
    Api("es1", "gles1", "1.0"),
    Api("es3", "gles2", "3.0"),
)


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
    spelled = "".join(element.itertext()).removesuffix(name).strip()
    return _DESKTOP_TYPES.get(spelled, spelled), name


def _signature(command: ElementTree.Element) -> Signature:
    result, name = _type_and_name(command[0])
    parameters = (Parameter(*_type_and_name(each), each.get("len", "")) for each in command.findall("param"))
    alias = command.find("alias")
    return Signature(name, result, tuple(parameters), "" if alias is None else alias.get("name", ""))


def read_extensions(path: Path) -> dict[str, list[str]]:
    """The APIs of each extension, which the heading above it names. The extensions are sorted."""
    offered: dict[str, list[str]] = {}
    apis: list[str] = []
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            apis = line.strip("[]").split()
        elif line:
            offered[line] = apis
    return dict(sorted(offered.items()))


def _named(kind: str, parts: list[ElementTree.Element], tag: str, api: Api) -> set[str]:
    return {
        item.get("name", "")
        for part in parts
        for change in part.findall(tag)
        if change.get("api", api.family) == api.family and change.get("profile", api.name) in (api.name, "common")
        for item in change.findall(kind)
    }


class Registry:
    def __init__(self, path: Path, extensions: dict[str, list[str]]) -> None:
        self._root = ElementTree.parse(path).getroot()
        self._extensions = extensions
        self.offered = {api.name: self._names_in(api, "command") for api in APIS}
        # Loaders expect to find every command of every desktop version.
        self.desktop = self.offered["compatibility"] | _named("command", self._features(APIS[0]), "require", APIS[0])
        wanted = self.desktop.union(*self.offered.values())
        signatures = sorted(map(_signature, self._root.findall("commands/command")), key=lambda each: each.name)
        self.signatures = {each.name: each for each in signatures if each.name in wanted}

    def _features(self, api: Api) -> list[ElementTree.Element]:
        return self._root.findall(f"feature[@api='{api.family}']")

    def _names_in(self, api: Api, kind: str) -> set[str]:
        names: set[str] = set()
        for version in self._features(api):
            if version.get("number", "") <= api.version:
                names = (names | _named(kind, [version], "require", api)) - _named(kind, [version], "remove", api)
        extensions = self._root.findall("extensions/extension")
        extensions = [each for each in extensions if api.name in self._extensions.get(each.get("name", ""), [])]
        return names | _named(kind, extensions, "require", api)

    def enumerants(self, api: Api) -> list[int]:
        """Those that fit 16 bits, as every name of a state does. They are sorted."""
        names = self._names_in(api, "enum")
        values = {
            int(each.get("value", ""), 0) for each in self._root.findall("enums/enum") if each.get("name") in names
        }
        return sorted(value for value in values if value >> 16 == 0)
