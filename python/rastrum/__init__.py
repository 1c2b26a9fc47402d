"""OpenGL on the CPU for MuJoCo, pyrender, ModernGL, PyOpenGL and VTK.

Call `rastrum.activate()` before importing any of them.
"""

import os

__all__ = ["ActivationError", "activate"]

_HOME = os.path.join(os.path.dirname(os.path.realpath(__file__)), "lib", "rastrum")
_COMMAND = os.path.join(_HOME, "bin", "rastrum")


class ActivationError(RuntimeError):
    """Rastrum cannot be this process's OpenGL. The message says why."""


def activate() -> None:
    """Make Rastrum the OpenGL of this process and of those that it starts. A second call changes nothing.

    MUJOCO_GL and PYOPENGL_PLATFORM are kept if they are set, and otherwise choose OSMesa, which needs no display.
    Raises ActivationError if another OpenGL driver is loaded, or if a library has already chosen without Rastrum.
    """
    # Imported here because the command starts through this file, and should not wait for it.
    from rastrum import _activation

    _activation.activate()
