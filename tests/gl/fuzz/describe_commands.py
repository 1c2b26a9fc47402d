"""Writes, from Khronos's gl.xml, what kind of value each parameter of each command that the driver offers takes."""

import re
import sys
from collections import defaultdict
from pathlib import Path
from xml.etree import ElementTree

GL_SOURCES = Path(__file__).resolve().parents[3] / "src/gl"
sys.path.insert(0, str(GL_SOURCES / "generator"))

from registry import APIS, Parameter, Registry, read_extensions  # noqa: E402

# What a parameter that is only called `param` may stand for.
VALUE_GROUPS = [
    "TextureMinFilter",
    "TextureWrapMode",
    "TextureEnvMode",
    "TextureEnvParameter",
    "DepthFunction",
    "TextureSwizzle",
    "TextureGenMode",
    "FogMode",
    "TextureCompareMode",
    "BlendingFactor",
    "LightModelColorControl",
]


def enumerant_groups(root: ElementTree.Element, offered: set[int]) -> dict[str, list[int]]:
    groups: defaultdict[str, set[int]] = defaultdict(set)
    for each in root.findall("enums/enum"):
        value = int(each.get("value", ""), 0)
        for group in each.get("group", "").split(",") if value in offered else []:
            groups[group or "Any"].add(value)
    groups["Any"] = offered
    groups["Value"] = set().union(*(groups[name] for name in VALUE_GROUPS))
    return {name: sorted(values) for name, values in groups.items() if values}


def element_kind(parameter: Parameter, group: str) -> str:
    element = parameter.element
    if re.search("GLchar", element):
        return "text"
    if element == "GLsync":
        return "sync"
    if element.startswith("GLDEBUGPROC"):
        return "nothing"
    if element == "GLbitfield":
        return "bits"
    if element == "GLenum" or (group and element == "GLint" and parameter.name == "internalformat"):
        return "enumerant"
    if re.fullmatch("params?|value", parameter.name) and element in ("GLint", "GLfloat", "GLfixed"):
        return "value"
    if re.search("float|double|clamp", element):
        return "real"
    return "name" if element in ("GLuint", "GLhandleARB") else "number"


def describe(parameter: Parameter, group: str, groups: dict[str, list[int]]) -> str:
    kind = element_kind(parameter, group)
    values = "Value" if kind == "value" else group if group in groups else "Any"
    return f'{{"{parameter.name}", Kind::{kind}, k{values}}}'


def main() -> None:
    xml, output = map(Path, sys.argv[1:])
    registry, root = Registry(xml, read_extensions(GL_SOURCES / "extensions.txt")), ElementTree.parse(xml).getroot()
    groups = enumerant_groups(root, {value for api in APIS for value in registry.enumerants(api)})
    group_of = {
        command.findtext("proto/name"): [each.get("group", "") for each in command.findall("param")]
        for command in root.findall("commands/command")
    }
    lines = [
        f"[[maybe_unused]] constexpr GLenum k{name}[]{{{', '.join(map(str, values))}}};"
        for name, values in groups.items()
    ]
    lines.append("const Command kCommands[]{")
    for name in sorted(set().union(*registry.offered.values())):
        signature = registry.signatures[name]
        types = ", ".join([signature.result, *(each.type for each in signature.parameters)])
        described = (
            describe(each, group, groups) for each, group in zip(signature.parameters, group_of[name], strict=True)
        )
        lines.append(f'    {{"{name}", invoke<{types}>, {{{{{", ".join(described)}}}}}}},')
    output.write_text("\n".join([*lines, "};", ""]))


if __name__ == "__main__":
    main()
