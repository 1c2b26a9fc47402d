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
_PROGRAM_PARAMETER_NAME = re.compile(r"(glProgram(?:Env|Local)Parameter4)[fd]v?ARB")
_PACKED_NAME = re.compile(rf"gl({'|'.join(_VECTORS)}|VertexAttrib)P([1-4])uiv?")
_ATTRIBUTE_NAME = re.compile(r"glVertexAttrib(?P<pure>I?)(?P<size>[1-4])(?P<normalized>N?)(?P<unsigned>u?)[bsifd]v?")
_UNIFORM_NAME = re.compile(r"glUniform(?P<matrix>Matrix)?(?P<size>[1-4])(?:x(?P<rows>[2-4]))?(?:u?i|f)(?P<array>v?)")
_PARAMETER_NAME = re.compile(r"gl(\w+?)(?:(?P<pure>Iu?i)|[ifd]|(?P<fixed>x))v?")
_QUERY_NAME = re.compile(r"glGet(?P<of>\w+?)(?:(?P<pure>Iu?i)|u?i(?:64)?|f|d|(?P<fixed>x))v(?P<suffix>(?:ARB)?)")
_STATE_QUERY_NAME = re.compile(r"glGet(?:Boolean|Integer(?:64)?|Float|Double|(?P<fixed>Fixed))(?P<indexed>i_)?v")
_EXACT_TYPES = ("GLfloat", "GLubyte")  # They become floats with no rounding at run time.
_MISSING_COMPONENTS = ("0", "0", "0", "1")


@dataclass(frozen=True)
class Route:
    """`command` is named without "gl". `arguments` are C++ expressions of the entry point's parameters."""

    command: Signature
    arguments: list[str]
    converts_floats: bool = False
    before: tuple[str, ...] = ()  # Statements around the call.
    after: str = ""


def _command(signature: Signature) -> Signature:
    return replace(signature, name=signature.name.removeprefix("gl"))


def _components(parameters: list[Parameter], size: str) -> list[str]:
    if not parameters[0].is_pointer:
        return [parameter.name for parameter in parameters]
    return [f"{each.name}[{i}]" for each in parameters for i in range(int(each.length or size))]


def _filled(command: Signature, selectors: list[str], components: list[str]) -> list[str]:
    return [*selectors, *components, *_MISSING_COMPONENTS[len(components) : len(command.parameters) - len(selectors)]]


def _answered(entry: Signature, name: str, meaning: str) -> Route:
    *selectors, output = entry.parameters
    command = Signature(f"Get{name}", "void", (*selectors, Parameter("Answer&", "answer")))
    arguments = [*entry.arguments()[:-1], "answer"]
    return Route(command, arguments, before=(f"Answer answer({meaning});",), after=f"answer.write({output.name});")


def _widened(given: Parameter, wanted: Parameter) -> str:
    if given.element == wanted.element:
        return given.name
    if given.is_pointer:
        return f"widen<{wanted.element}, {wanted.length}>({given.name}).data()"
    return f"{wanted.element}(widen({given.name}))"


class Router:
    def __init__(self, signatures: dict[str, Signature], definitions: Definitions) -> None:
        self._signatures = signatures
        self._definitions = definitions

    def route(self, entry: Signature) -> Route | None:
        """None if the entry point is not offered."""
        families = (self._own, self._vector, self._attribute, self._packed, self._uniform, self._parameters)
        for name in self._names(entry):
            for family in (*families, self._program_parameter, self._state_query, self._query, self._narrow):
                if found := family(replace(entry, name=name)):
                    return found
        return None

    def _names(self, entry: Signature) -> list[str]:
        core = self._signatures.get(entry.alias or re.sub(r"(ARB|EXT|KHR|OES)$", "", entry.name), entry)
        return [entry.name, core.name] if len(core.parameters) == len(entry.parameters) else [entry.name]

    def _defined(self, name: str) -> Signature | None:
        is_defined = name in self._signatures and self._definitions.find("apply", name.removeprefix("gl"))
        return _command(self._signatures[name]) if is_defined else None

    def _own(self, entry: Signature) -> Route | None:
        command = self._defined(entry.name)
        return Route(command, entry.arguments()) if command else None

    def _vector(self, entry: Signature) -> Route | None:
        match = _VECTOR_NAME.fullmatch(entry.name)
        if not match or not (command := self._defined(_VECTORS[match[1]][0])):
            return None
        selectors = [each.name for each in entry.parameters if each.type == "GLenum"]
        values = list(entry.parameters[len(selectors) :])
        convert = "normalize" if _VECTORS[match[1]][1] else "GLfloat"
        components = [f"{convert}({each})" for each in _components(values, match[2] or "1")]
        return Route(command, _filled(command, selectors, components), values[0].element not in _EXACT_TYPES)

    def _attribute(self, entry: Signature) -> Route | None:
        match = _ATTRIBUTE_NAME.fullmatch(entry.name)
        if not match:
            return None
        command = self._defined(f"glVertexAttribI4{match['unsigned']}i" if match["pure"] else "glVertexAttrib4f")
        if not command:
            return None
        index, *values = entry.parameters
        convert = "normalize" if match["normalized"] else command.parameters[1].type
        components = [f"{convert}({each})" for each in _components(values, match["size"])]
        converts = not match["pure"] and values[0].element not in _EXACT_TYPES
        return Route(command, _filled(command, [index.name], components), converts)

    def _packed(self, entry: Signature) -> Route | None:
        match = _PACKED_NAME.fullmatch(entry.name)
        if not match:
            return None
        target, normalized = _VECTORS.get(match[1], ("glVertexAttrib4f", None))
        if not (command := self._defined(target)):
            return None
        names, word = entry.arguments(), entry.parameters[-1]
        normalizes = "normalized" if normalized is None else str(normalized).lower()
        unpack = f'unpack_attribute(*context, "{entry.name}", type, {normalizes}, {"*" * word.is_pointer}{word.name})'
        before = (f"const std::optional<Vec4> unpacked = {unpack};", "if (!unpacked) return;")
        components = [f"(*unpacked)[{i}]" for i in range(int(match[2]))]
        return Route(command, _filled(command, names[: names.index("type")], components), True, before)

    def _uniform(self, entry: Signature) -> Route | None:
        match = _UNIFORM_NAME.fullmatch(entry.name)
        if not match or not self._definitions.find("apply", "Uniform"):
            return None
        location, *values = entry.parameters
        command = Signature("Uniform", "void", (location, Parameter("const UniformValues&", "values")))
        if not match["array"]:
            before = f"const {values[0].type} values[] = {{{', '.join(each.name for each in values)}}};"
            return Route(command, [location.name, f"UniformValues(values, 1, {match['size']})"], before=(before,))
        shape = f"{match['rows'] or match['size']}, {match['size']}, transpose" if match["matrix"] else match["size"]
        return Route(command, [location.name, f"UniformValues({values[-1].name}, count, {shape})"])

    def _parameters(self, entry: Signature) -> Route | None:
        match = _PARAMETER_NAME.fullmatch(entry.name)
        if not match or entry.arguments()[-2:-1] != ["pname"] or not self._definitions.find("apply", match[1]):
            return None
        *selectors, value = entry.parameters
        command = Signature(match[1], "void", (*selectors, Parameter("const Parameters&", "parameters")))
        meaning = "pure" if match["pure"] else "fixed" if match["fixed"] else "plain"
        return Route(command, [*entry.arguments()[:-1], f"Parameters(pname, {value.name}, Integers::{meaning})"], True)

    def _program_parameter(self, entry: Signature) -> Route | None:
        match = _PROGRAM_PARAMETER_NAME.fullmatch(entry.name)
        if not match or not (command := self._defined(f"{match[1]}fARB")):
            return None
        target, index, *values = entry.parameters
        components = [f"GLfloat({each})" for each in _components(values, "4")]
        return Route(command, [target.name, index.name, *components], values[0].element != "GLfloat")

    def _state_query(self, entry: Signature) -> Route | None:
        match = _STATE_QUERY_NAME.fullmatch(entry.name)
        name = "IndexedState" if match and match["indexed"] else "State"
        if not match or not self._definitions.find("query", name):
            return None
        return _answered(entry, name, "Integers::fixed" if match["fixed"] else "Integers::plain")

    def _query(self, entry: Signature) -> Route | None:
        match = _QUERY_NAME.fullmatch(entry.name)
        if not match or not self._definitions.find("query", name := match["of"] + match["suffix"]):
            return None
        meaning = "Integers::pure" if match["pure"] else "Integers::plain"
        return _answered(entry, name, "fixed_point_meaning(pname)" if match["fixed"] else meaning)

    def _narrow(self, entry: Signature) -> Route | None:
        """OpenGL ES's fixed-point and single-precision forms of commands that take floats or doubles."""
        if not entry.name.endswith(("x", "f")):
            return None
        command = self._defined(f"{entry.name[:-1]}f") or self._defined(entry.name[:-1])
        if not command or len(command.parameters) != len(entry.parameters):
            return None
        return Route(command, list(map(_widened, entry.parameters, command.parameters)), converts_floats=True)
