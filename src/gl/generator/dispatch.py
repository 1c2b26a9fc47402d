"""Writes the dispatch tables: for executing in each API, for compiling a display list, and for inside glBegin."""

from __future__ import annotations

import re

from definitions import Definition, Definitions
from registry import Signature

# GL 2.1 §2.6.3
_ALLOWED_INSIDE_BEGIN = re.compile(
    r"Vertex4f|Color4f|SecondaryColor3f|Indexf|Normal3f|(Multi)?TexCoord4f|FogCoordf|EdgeFlagv?|Material|ArrayElement"
    r"|Eval(Coord|Point).*|CallLists?|End|VertexAttrib(4f|I4u?i)|PrimitiveRestartNV"
)
# GL 3.3 compatibility profile §5.5.1
_NEVER_COMPILED = re.compile(
    r"(Get|Is|Gen|Delete|Are)[A-Z].*|(New|End)List|(Feedback|Select)Buffer|RenderMode|.*Pointer(EXT)?|InterleavedArrays"
    r"|.*Client.*|(Lock|Unlock)ArraysEXT|ReadPixels|PixelStore.?|Flush|Finish|(Bind|Map|Unmap)Buffer|Buffer(Sub)?Data"
    r"|.*(Framebuffer|Renderbuffer).*|GenerateMipmap|Getn.*|ReadnPixels.*|.*PointerOES"
    r"|(En|Dis)ableVertexAttribArray|BindVertexArray|PrimitiveRestartIndex.*|BindBuffer(Base|Range|Offset).*"
    r"|ClearBuffer(Sub)?Data"
    r"|(Map|FlushMapped)BufferRange|CopyBufferSubData|BufferStorage|Tex(Buffer|Storage.*|Image.DMultisample)"
    r"|Invalidate.*|FenceSync|(Create|Attach|Detach|Compile|Link|Validate)(Shader|Program|Object).*|Shader(Source|Binary)"
    r"|Bind(Attrib|FragData)Location.*|TransformFeedbackVaryings|ProgramBinary|ReleaseShaderCompiler"
    r"|.*Debug.*|Object(Ptr)?Label"
)


def _list(first: str, rest: list[str]) -> str:
    return ", ".join([first, *rest])


class Command:
    def __init__(self, signature: Signature, definitions: Definitions) -> None:
        self.signature = signature
        self.name = signature.name
        self.spoken = re.sub(r"^glGet(Indexed)?State$", "glGet", f"gl{self.name}")  # For messages.
        self.validate = definitions.find("validate", self.name)
        self.compile = definitions.find("compile", self.name)
        apply = definitions.find("apply", self.name) or definitions.find("query", self.name.removeprefix("Get"))
        assert apply
        self.apply = apply
        self.parameters = _list("Context& context", signature.declarations())
        self.arguments = _list("context", signature.arguments())
        self.types = _list(signature.result, [each.type for each in signature.parameters])

    def declarations(self) -> list[str]:
        return [self._declaration(each) for each in (self.validate, self.apply, self.compile) if each]

    def _declaration(self, function: Definition) -> str:
        parameters = _list(function.context, self.signature.declarations())
        return f"{function.result} {function.name}({parameters}){' noexcept' * function.noexcept};"

    def _guarded(self, role: str, body: list[str]) -> str:
        result = self.signature.result
        return "\n".join(
            [
                f"{result} {role}{self.name}({self.parameters}) try {{",
                *(f"    {line}" for line in body),
                "} catch (const std::exception&) {",
                f'    report_out_of_memory(context, "{self.spoken}");',
                f"    return static_cast<{result}>(0);",
                "}",
            ]
        )

    def execution(self) -> tuple[str, str]:
        """The function in the table that executes, and its definition if it needs one."""
        if self.apply.noexcept and not self.validate and self.apply.result != "Error":
            return self.apply.name, ""
        body = [] if self.apply.noexcept else ["const StandardFloatEnvironment environment;"]
        body.append(f'context.command = "{self.spoken}";')
        if self.validate:
            failure = f"static_cast<{self.signature.result}>(0)"
            body.append(f"if (!check(context, {self.validate.name}({self.arguments}))) return {failure};")
        call = f"{self.apply.name}({self.arguments})"
        body.append(f"check(context, {call});" if self.apply.result == "Error" else f"return {call};")
        return f"execute{self.name}", self._guarded("execute", body)

    def compilation(self) -> tuple[str, str]:
        """The same for the table that compiles."""
        if _NEVER_COMPILED.fullmatch(self.name):
            return f"execute_now<&Dispatch::{self.name}>", ""
        if self.compile:
            body = [
                "const StandardFloatEnvironment environment;",
                f'context.command = "{self.spoken}";',
                f"{self.compile.name}({self.arguments});",
            ]
            return f"compile{self.name}", self._guarded("compile", body)
        call = f"record_call({_list(f'context, &Dispatch::{self.name}', self._captures())});"
        return f"compile{self.name}", self._guarded("compile", [call])

    def _captures(self) -> list[str]:
        if any(each.is_pointer and not each.length.isdigit() for each in self.signature.parameters):
            raise SystemExit(f"gl{self.name} takes a pointer, so display lists need a compile_ function for it")
        return [
            f"CopiedArray<{each.element}, {each.length}>({each.name})" if each.is_pointer else each.name
            for each in self.signature.parameters
        ]

    def refusal(self) -> tuple[str, str]:
        """The same for the table of an API that lacks the command."""
        parameters = _list("Context& context", [each.type for each in self.signature.parameters])
        result = self.signature.result
        body = f'report_outside_api(context, "{self.spoken}"); return static_cast<{result}>(0);'
        return f"refuse{self.name}", f"[[gnu::cold]] {result} refuse{self.name}({parameters}) {{ {body} }}"

    def inside_begin(self) -> str:
        return self.execution()[0] if _ALLOWED_INSIDE_BEGIN.fullmatch(self.name) else f"reject<{self.types}>"


def dispatch_header(commands: list[Command]) -> list[str]:
    slots = [f"    {each.signature.result} (*{each.name})({each.parameters});" for each in commands]
    return [
        "#pragma once",
        '#include "gl/context.h"',
        "namespace rastrum::gl {",
        "struct Dispatch {",
        *slots,
        "};",
        "}  // namespace rastrum::gl",
    ]


def _table(name: str, functions: list[str]) -> list[str]:
    return [f"const Dispatch {name} = {{", *(f"    {each}," for each in functions), "};"]


def _execution_table(api: str, commands: list[Command], offered: set[str]) -> list[str]:
    name = "kExecuteDispatch" if api == "compatibility" else f"k{api.title()}Dispatch"
    return _table(name, [(each.execution() if each.name in offered else each.refusal())[0] for each in commands])


def dispatch_source(commands: list[Command], offered: dict[str, set[str]]) -> list[str]:
    """`offered` has the names of each API's commands."""
    refusals = [each.refusal() for each in commands if not all(each.name in names for names in offered.values())]
    executions = [each.execution() for each in commands]
    compilations = [each.compilation() for each in commands]
    return [
        '#include "gl/dispatch.h"',
        '#include "gl/generator/dispatch_support.h"',
        "namespace rastrum::gl {",
        *(line for each in commands for line in each.declarations()),
        "namespace {",
        *(definition for _, definition in executions + compilations + refusals if definition),
        "}  // namespace",
        *(line for api, names in offered.items() for line in _execution_table(api, commands, names)),
        *_table("kCompileDispatch", [name for name, _ in compilations]),
        *_table("kInsideBeginDispatch", [each.inside_begin() for each in commands]),
        "}  // namespace rastrum::gl",
    ]
