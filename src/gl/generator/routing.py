"""Decides how each entry point reaches a command.

A command is one slot of the dispatch table. Aliases and type variants, such as glVertex3sv or glLightiv, have no slot:
their entry points convert the arguments and use the slot of their family.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from definitions import Definitions
from registry import Parameter, Signature

# Each family of vectors: the member that the others convert to, and whether integers map to the range -1 to 1.
_VECTORS = {
    "Color": ("glColor4f", True),
    "EvalCoord1": ("glEvalCoord1f", False),
    "EvalCoord2": ("glEvalCoord2f", False),
    "FogCoord": ("glFogCoordf", False),
    "Index": ("glIndexf", False),
    "MultiTexCoord": ("glMultiTexCoord4f", False),
    "Normal": ("glNormal3f", True),
    "RasterPos": ("glRasterPos4f", False),
    "Rect": ("glRectf", False),
    "Rotate": ("glRotatef", False),
    "Scale": ("glScalef", False),
    "SecondaryColor": ("glSecondaryColor3f", True),
    "TexCoord": ("glTexCoord4f", False),
    "Translate": ("glTranslatef", False),
    "Vertex": ("glVertex4f", False),
    "WindowPos": ("glWindowPos3f", False),
}
_VECTOR_NAME = re.compile(rf"gl({'|'.join(_VECTORS)})([1-4]?)(?:u?[bsi]|f|d)v?")
_PARAMETER_NAME = re.compile(r"gl(\w+?)[ifd]v?")
_QUERY_NAME = re.compile(r"glGet(?:Boolean|Integer|Float|Double|(\w+?)(?:u?i|f|d))v")
_MISSING_COMPONENTS = ("0", "0", "0", "1")


@dataclass(frozen=True)
class Route:
    """`command` is named without "gl". `arguments` are C++ expressions of the entry point's parameters."""

    command: Signature
    arguments: list[str]
    converts_floats: bool = False
    answers_to: str = ""  # For a query, the parameter that receives the answer.


def _command(signature: Signature) -> Signature:
    return replace(signature, name=signature.name.removeprefix("gl"))


def _components(parameters: list[Parameter], size: str) -> list[str]:
    if not parameters[0].is_pointer:
        return [parameter.name for parameter in parameters]
    return [f"{each.name}[{i}]" for each in parameters for i in range(int(each.length or size))]


class Router:
    def __init__(self, signatures: dict[str, Signature], definitions: Definitions) -> None:
        self._signatures = signatures
        self._definitions = definitions

    def route(self, entry: Signature) -> Route | None:
        """None if the entry point is not offered."""
        for name in self._names(entry):
            named = replace(entry, name=name)
            if found := self._own(named) or self._vector(named) or self._parameters(named) or self._query(named):
                return found
        return None

    def _names(self, entry: Signature) -> list[str]:
        core = self._signatures.get(entry.alias or re.sub(r"(ARB|EXT)$", "", entry.name), entry)
        return [entry.name, core.name] if len(core.parameters) == len(entry.parameters) else [entry.name]

    def _own(self, entry: Signature) -> Route | None:
        command = _command(self._signatures[entry.name])
        return Route(command, entry.arguments()) if self._definitions.find("apply", command.name) else None

    def _vector(self, entry: Signature) -> Route | None:
        match = _VECTOR_NAME.fullmatch(entry.name)
        if not match:
            return None
        target, normalized = _VECTORS[match[1]]
        command = _command(self._signatures[target])
        if not self._definitions.find("apply", command.name):
            return None
        selectors = [each.name for each in entry.parameters if each.type == "GLenum"]
        values = list(entry.parameters[len(selectors) :])
        convert = "normalize" if normalized else "GLfloat"
        components = [f"{convert}({each})" for each in _components(values, match[2] or "1")]
        components += _MISSING_COMPONENTS[len(components) : len(command.parameters) - len(selectors)]
        return Route(command, selectors + components, converts_floats=values[0].element != "GLfloat")

    def _parameters(self, entry: Signature) -> Route | None:
        match = _PARAMETER_NAME.fullmatch(entry.name)
        if not match or entry.arguments()[-2:-1] != ["pname"] or not self._definitions.find("apply", match[1]):
            return None
        *selectors, value = entry.parameters
        command = Signature(match[1], "void", (*selectors, Parameter("const Parameters&", "parameters")))
        return Route(command, [*entry.arguments()[:-1], f"Parameters(pname, {value.name})"], converts_floats=True)

    def _query(self, entry: Signature) -> Route | None:
        match = _QUERY_NAME.fullmatch(entry.name)
        if not match or not self._definitions.find("query", match[1] or "State"):
            return None
        *selectors, output = entry.parameters
        command = Signature(f"Get{match[1] or 'State'}", "void", (*selectors, Parameter("Answer&", "answer")))
        return Route(command, [*entry.arguments()[:-1], "answer"], answers_to=output.name)
