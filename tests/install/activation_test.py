"""rastrum.activate(), in a package laid out as the wheel is. Each case has a process of its own."""

import shutil
import sys
import tempfile
import unittest
from pathlib import Path

from installing import install, run

SOURCE = Path(__file__).resolve().parents[2] / "python/rastrum"
PRELUDE = "import ctypes, os, sys, rastrum\n"
PLATFORMS = "rastrum.activate(); print(os.environ['MUJOCO_GL'], os.environ['PYOPENGL_PLATFORM'])"
QUERY_EGL = "ctypes.CDLL('libEGL.so.1').eglQueryString(None, 0x3055)"
OSMESA_RENDERER = """
import ctypes
gl = ctypes.CDLL({name!r})
gl.OSMesaCreateContext.restype, gl.glGetString.restype = ctypes.c_void_p, ctypes.c_char_p
context, pixel = ctypes.c_void_p(gl.OSMesaCreateContext(0x1908, None)), ctypes.create_string_buffer(4)
gl.OSMesaMakeCurrent(context, pixel, 0x1401, 1, 1)
print(gl.glGetString(0x1F01).decode())
"""
REFUSAL = """
before = dict(os.environ)
try:
    rastrum.activate()
except rastrum.ActivationError as error:
    print(error)
assert os.environ == before
"""


class Activation(unittest.TestCase):
    folder: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="it's here")))
        for component in ("runtime", "python"):
            install(component, cls.folder / "staged")
        # As in a wheel, each link becomes a copy.
        shutil.copytree(cls.folder / "staged", cls.folder / "rastrum")
        shutil.copytree(SOURCE, cls.folder / "rastrum", dirs_exist_ok=True)

    def python(self, code: str, **variables: str) -> str:
        return run(sys.executable, "-S", "-c", PRELUDE + code, PYTHONPATH=str(self.folder), **variables).strip()

    def test_every_name_of_osmesa_is_ours(self) -> None:
        asks = [OSMESA_RENDERER.format(name=f"libOSMesa.so{version}") for version in ("", ".6", ".8")]
        answers = self.python("rastrum.activate()" + "".join(asks)).splitlines()
        self.assertEqual([answer[:7] for answer in answers], ["Rastrum"] * 3)

    def test_a_child_process_gets_the_driver(self) -> None:
        child = OSMESA_RENDERER.format(name="libOSMesa.so")
        code = f"rastrum.activate(); os.execv(sys.executable, [sys.executable, '-S', '-c', {child!r}])"
        self.assertRegex(self.python(code), "^Rastrum")

    def test_egl_stays_hidden_from_mujoco(self) -> None:
        code = "rastrum.activate(); print(hasattr(ctypes.CDLL(None), 'eglGetProcAddress'))"
        self.assertEqual(self.python(code), "False")

    def test_a_second_call_changes_nothing(self) -> None:
        self.assertEqual(self.python("rastrum.activate(); sys.modules['mujoco'] = os" + REFUSAL), "")

    def test_platforms_follow_the_users_choice(self) -> None:
        self.assertEqual(self.python(PLATFORMS), "osmesa osmesa")
        self.assertEqual(self.python(PLATFORMS, MUJOCO_GL="EGL"), "EGL egl")
        self.assertEqual(self.python(PLATFORMS, MUJOCO_GL="glfw"), "glfw glx")
        self.assertEqual(self.python(PLATFORMS, MUJOCO_GL="off"), "off osmesa")
        self.assertEqual(self.python(PLATFORMS, PYOPENGL_PLATFORM="egl", MUJOCO_GL=""), "egl egl")

    def test_a_platform_that_we_lack_is_refused(self) -> None:
        self.assertIn("PYOPENGL_PLATFORM=wayland", self.python(REFUSAL, PYOPENGL_PLATFORM="wayland"))

    def test_a_library_that_has_chosen_is_refused(self) -> None:
        self.assertIn("mujoco has already chosen", self.python("sys.modules['mujoco'] = os" + REFUSAL))

    def test_another_driver_is_refused(self) -> None:
        self.assertIn("libEGL_mesa", self.python(QUERY_EGL + REFUSAL))

    def test_an_egl_that_found_no_driver_is_refused(self) -> None:
        self.assertIn("used before", self.python(QUERY_EGL + REFUSAL, __EGL_VENDOR_LIBRARY_FILENAMES="none.json"))

    def test_an_unused_loader_is_no_obstacle(self) -> None:
        self.assertEqual(
            self.python("ctypes.CDLL('libGL.so.1'); ctypes.CDLL('libEGL.so.1');" + PLATFORMS)[:6], "osmesa"
        )

    def test_the_command_runs(self) -> None:
        self.assertIn("Rastrum", run(sys.executable, "-m", "rastrum", "info", PYTHONPATH=str(self.folder)))


if __name__ == "__main__":
    unittest.main()
