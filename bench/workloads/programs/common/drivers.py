"""The drivers that the benchmarks compare, each as the command prefix that selects it."""

import fnmatch
import json
import os
import shlex

from common.harness import CACHE, run

CURRENT_MESA = "26.2.3"
DRIVER_VARIABLES = ("LD_", "__EGL_", "__GLX_", "EGL_", "LIBGL_", "MESA_", "GALLIUM_", "LP_")


def matches(name: str, patterns: tuple[str, ...] | list[str]) -> bool:
    return any(fnmatch.fnmatch(name, pattern) for pattern in patterns)


def current_mesa() -> list[str]:
    """Install it on first use; return the command prefix that selects it."""
    prefix = CACHE / f"mesa-{CURRENT_MESA}"
    select, lib = prefix / "select", prefix / "lib"
    if not (select / "egl.json").exists():
        run("micromamba", "create", "-y", "-q", "-p", prefix, "-c", "conda-forge", f"mesalib={CURRENT_MESA}")
        select.mkdir()
        # A symlink would lose the library's $ORIGIN, and libglvnd would fall back to the system's Mesa.
        run(
            "cc",
            "-shared",
            "-x",
            "c",
            "/dev/null",
            "-x",
            "none",
            "-o",
            select / "libGLX_current.so.0",
            "-Wl,--no-as-needed",
            lib / "libGLX_mesa.so.0",
            f"-Wl,-rpath,{lib}",
        )
        icd = {"file_format_version": "1.0.0", "ICD": {"library_path": str(lib / "libEGL_mesa.so.0")}}
        (select / "egl.json").write_text(json.dumps(icd))
    return [
        "env",
        f"LD_LIBRARY_PATH={select}",
        "__GLX_VENDOR_LIBRARY_NAME=current",
        f"__EGL_VENDOR_LIBRARY_FILENAMES={select / 'egl.json'}",
    ]


def select_drivers(ours: str) -> dict[str, list[str]]:
    """Also takes from the environment whatever would select or tune a driver."""
    for variable in [name for name in os.environ if name.startswith(DRIVER_VARIABLES)]:
        del os.environ[variable]
    return {"system": [], "current": current_mesa(), "ours": shlex.split(ours)}


def confine(cores: int | None) -> None:
    """Keep this process, and those that it starts, to so many cores."""
    if cores:
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])
