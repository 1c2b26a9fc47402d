"""Loads the driver under the names that programs will ask for, and selects it in the environment."""

from __future__ import annotations

import ctypes
import functools
import os
import re
import shlex
import subprocess
from pathlib import Path

from rastrum import _COMMAND, _HOME, ActivationError, _platforms

LIBRARIES = Path(_HOME, "lib").resolve()
# The core is first, so that each door finds this one and not one on LD_LIBRARY_PATH. PyOpenGL asks for libOSMesa.so.
DRIVER = ("librastrum_core.so", "libOSMesa.so", "libOSMesa.so.8", "libOSMesa.so.6", "libGLX_rastrum.so.0")
# libglvnd's libraries, each after those that it links, and the names of this package's copies.
LOADERS = {
    "libGLdispatch.so.0": "libGLdispatch.so.0",
    "libGLX.so.0": "libGLX.so.0",
    "libEGL.so.1": "libEGL.so",
    "libOpenGL.so.0": "libOpenGL.so",
    "libGL.so.1": "libGL.so",
    "libGLESv2.so.2": "libGLESv2.so",
}
# libglvnd's vendors, any OSMesa, and what Mesa and NVIDIA load behind them.
ANY_DRIVER = re.compile(r"(lib(EGL_\w+|GLX_\w+|OSMesa\d*|gallium.*|nvidia-e?glcore|rastrum_core)|\w+_dri)\.so.*")
EGL_EXTENSIONS = 0x3055


def loaded_drivers() -> set[Path]:
    lines = os.fsdecode(Path("/proc/self/maps").read_bytes()).splitlines()
    files = {Path(line[line.index("/") :]) for line in lines if "/" in line}
    return {file for file in files if ANY_DRIVER.fullmatch(file.name)}


def refuse_other_drivers() -> None:
    if others := sorted(file for file in loaded_drivers() if file.parent != LIBRARIES):
        raise ActivationError(
            f"another OpenGL is already loaded ({others[0]}): call rastrum.activate() before whatever loads it"
        )


def driver_variables() -> dict[str, str]:
    done = subprocess.run([_COMMAND, "env"], capture_output=True, check=False)
    if done.returncode != 0:
        raise ActivationError(os.fsdecode(done.stderr).strip())
    return dict(word.split("=", 1) for word in shlex.split(os.fsdecode(done.stdout)) if word != "export")


def load_ours(name: str) -> str | None:
    """Load a library of this package by its bare name. Return why that failed, if it did."""
    load = ctypes.CDLL(str(LIBRARIES / "librastrum_python.so")).rastrum_load
    load.restype = ctypes.c_char_p
    error = load(name.encode())
    return os.fsdecode(error) if error else None


def can_load(name: str) -> bool:
    try:
        ctypes.CDLL(name)
    except OSError:
        return False
    return True


def load_loaders() -> None:
    """Load the system's libglvnd, which other libraries may be using, and ours for any part that it lacks.

    libGL stays unloaded where there is no libX11, and nothing that needs it could work there.
    """
    errors = {name: load_ours(copy) for name, copy in LOADERS.items() if not can_load(name)}
    if error := errors.get("libEGL.so.1"):
        raise ActivationError(f"cannot load EGL: {error}")


def bind_egl() -> None:
    """libglvnd chooses its vendors once, at the first call. Make that now, and see that it chose Rastrum."""
    egl = ctypes.CDLL("libEGL.so.1")
    egl.eglQueryString(None, EGL_EXTENSIONS)
    if LIBRARIES / "libEGL_rastrum.so.0" not in loaded_drivers():
        raise ActivationError(
            "libEGL.so.1 did not load Rastrum: it was used before rastrum.activate(), or it is not libglvnd's"
        )


def select_driver(variables: dict[str, str]) -> None:
    for name in DRIVER:
        if error := load_ours(name):
            raise ActivationError(f"cannot load the driver: {error}")
    os.environ.update(variables)
    load_loaders()
    bind_egl()
    # ModernGL would ask ldconfig, which knows nothing of what is loaded.
    os.environ.setdefault("GLCONTEXT_LINUX_LIBEGL", "libEGL.so.1")
    os.environ.setdefault("GLCONTEXT_LINUX_LIBGL", "libGL.so.1" if can_load("libGL.so.1") else "libOpenGL.so.0")


@functools.cache
def activate() -> None:
    refuse_other_drivers()
    variables = {**_platforms.missing_variables(), **driver_variables()}
    before = {name: os.environ[name] for name in variables if name in os.environ}
    try:
        select_driver(variables)
    except ActivationError:
        for name in variables:
            os.environ.pop(name, None)
        os.environ.update(before)
        raise
