"""An X server with no screen, for programs that need a window."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def virtual_display(width: int, height: int) -> Iterator[str]:
    """Start Xvfb on a free display number, and give the value for DISPLAY."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", f"{width}x{height}x24"]
    bare = {"PATH": os.environ["PATH"]}  # The server must not load the driver under test.
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=bare, text=True) as server:
        assert server.stdout
        try:
            if not (number := server.stdout.readline().strip()):
                sys.exit("Xvfb did not start")
            yield f":{number}"
        finally:
            server.terminate()
