"""The window system that MuJoCo and PyOpenGL are told to use."""

from __future__ import annotations

import os
import sys
from typing import NamedTuple

from rastrum import ActivationError

# pyrender asks EGL for OpenGL 4.1 but OSMesa for 3.3, and MuJoCo must use the same as PyOpenGL.
DEFAULT = "osmesa"


class Client(NamedTuple):
    module: str
    variable: str
    # The window system that each value of the variable stands for, or None if it asks for no OpenGL.
    systems: dict[str, str | None]

    def chosen_system(self) -> str | None:
        value = os.environ.get(self.variable, "").strip().lower()
        if value and value not in self.systems:
            raise ActivationError(f"Rastrum cannot serve {self.variable}={value}: unset it, or use osmesa, egl or glx")
        return self.systems.get(value)


SYSTEMS: dict[str, str | None] = {name: name for name in ("osmesa", "egl", "glx")}
MUJOCO_WINDOWED = dict.fromkeys(("glfw", "enable", "enabled", "on", "true", "1"), "glx")
MUJOCO_DISABLED = dict.fromkeys(("disable", "disabled", "off", "false", "0"))
CLIENTS = (
    Client("OpenGL.platform", "PYOPENGL_PLATFORM", {**SYSTEMS, **dict.fromkeys(("x11", "linux", "posix"), "glx")}),
    Client("mujoco", "MUJOCO_GL", {**SYSTEMS, **MUJOCO_WINDOWED, **MUJOCO_DISABLED}),
)


def missing_variables() -> dict[str, str]:
    """Return values for the variables that the user has not set, in agreement with those that the user has."""
    chosen = [system for client in CLIENTS if (system := client.chosen_system())]
    unset = [client for client in CLIENTS if not os.environ.get(client.variable, "").strip()]
    for client in unset:
        if client.module in sys.modules:
            package = client.module.partition(".")[0]
            raise ActivationError(
                f"{package} has already chosen its OpenGL: call rastrum.activate() before importing it"
            )
    return {client.variable: chosen[0] if chosen else DEFAULT for client in unset}
