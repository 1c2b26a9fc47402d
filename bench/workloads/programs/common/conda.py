"""Run the current script inside the cached conda-forge environment."""

import os
import sys
from pathlib import Path

from common.harness import CACHE, run

PREFIX = CACHE / "conda"
# pyrender 0.1.45 uses np.infty, which NumPy 2 removed.
PACKAGES = ["python=3.12", "mujoco-python=3.12", "pyrender=0.1.45", "numpy=1.26", "pillow"]


def enter_conda() -> None:
    """Create the environment on first use, then restart the script with its Python."""
    if Path(sys.prefix).resolve() == PREFIX.resolve():
        return
    ready = PREFIX / "ready"
    if not ready.exists():
        run("micromamba", "create", "-y", "-q", "-p", PREFIX, "-c", "conda-forge", *PACKAGES)
        ready.touch()
    python = PREFIX / "bin/python"
    os.execv(python, [str(python), *sys.argv])
