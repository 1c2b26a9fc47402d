"""The tarball and the wheel hold only libraries that may be passed on under permissive terms, each with its notice."""

import tempfile
import unittest
from pathlib import Path

from installing import install

# Debian's source packages, by their libraries' licences. Read a new one's notice before adding it.
PERMISSIVE = {
    "Apache-2.0": "draco embree highway khronos-api lerc onetbb simdjson",
    "BSD": "assimp imath libisal libjpeg-turbo libwebp libzstd openexr tinyexr xbyak",
    "MIT": "brotli giflib glm lcms2 libdeflate libglvnd libstb meshoptimizer yaml-cpp",
    "Zlib": "glfw3 minizip zlib",
    "of their own": "freetype libpng1.6 tiff utfcpp xz-utils",
}


class Licences(unittest.TestCase):
    prefix: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.prefix = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        for component in ("runtime", "bundle", "python"):
            install(component, cls.prefix)

    def test_the_notices_are_those_of_permissive_libraries(self) -> None:
        notices = (self.prefix / "share/doc/rastrum/bundled").glob("*.txt")
        self.assertEqual({file.name.partition("_")[0] for file in notices}, set(" ".join(PERMISSIVE.values()).split()))

    def test_jbig_kit_is_neither_linked_nor_compiled_in(self) -> None:
        files = [file for file in (self.prefix / "lib").rglob("*") if file.is_file()]
        self.assertIn("read-picture", [file.name for file in files])
        self.assertEqual([file.name for file in files if b"jbg_dec_" in file.read_bytes()], [])


if __name__ == "__main__":
    unittest.main()
