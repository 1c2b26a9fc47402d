"""What the tests of an installation share. CTest names the build and CMake in the environment."""

import os
import subprocess
from pathlib import Path


def run(*command: str | Path, **variables: str) -> str:
    """Return the output of a command, which sees only PATH and the given variables, and must succeed."""
    environment = {"PATH": os.environ["PATH"], **variables}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(component: str, prefix: Path) -> None:
    build = os.environ["RASTRUM_BUILD"]
    run(os.environ["RASTRUM_CMAKE"], "--install", build, "--component", component, "--prefix", prefix)
