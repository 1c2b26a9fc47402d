"""An installation works wherever it is moved, and offers the driver to no program that has not asked."""

import tempfile
import unittest
from pathlib import Path

from installing import install, run

TRIANGLE_OFF = "OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n"


class MovedInstallation(unittest.TestCase):
    prefix: Path

    @classmethod
    def setUpClass(cls) -> None:
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory())).resolve()
        install("runtime", folder / "first")
        cls.prefix = (folder / "first").rename(folder / "moved here")

    def test_only_the_command_is_outside_private_folders(self) -> None:
        files = [str(file.relative_to(self.prefix)) for file in self.prefix.rglob("*") if not file.is_dir()]
        public = [name for name in files if not name.startswith(("lib/rastrum/", "share/doc/rastrum/"))]
        self.assertEqual(public, ["bin/rastrum"])

    def test_the_command_uses_its_own_driver(self) -> None:
        self.assertIn(f"{self.prefix}/lib/rastrum/lib\n", run(self.prefix / "bin/rastrum", "info"))

    def test_each_renderer_draws_a_model_that_needs_a_helper(self) -> None:
        model = self.prefix.parent / "triangle.off"
        model.write_text(TRIANGLE_OFF)
        for renderer in ("raster", "ray"):
            picture = model.with_name(f"{renderer}.png")
            run(self.prefix / "bin/rastrum", "render", model, "-o", picture, "--size", "16x16", "--renderer", renderer)
            self.assertEqual(picture.read_bytes()[:4], b"\x89PNG")

    def test_the_viewer_starts(self) -> None:
        self.assertIn("rastrum view", run(self.prefix / "bin/rastrum", "view", "--help"))


if __name__ == "__main__":
    unittest.main()
