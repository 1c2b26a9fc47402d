"""Drives `rastrum view` with xdotool on an X server of its own. The argument is the program."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from PIL import ImageChops, ImageGrab
from virtual_display import virtual_display

Box = tuple[int, int, int, int]

SCENE = """
background: white
nodes:
  - box: 1
    material: {color: red, shading: unlit}
"""


class Session:
    def __init__(self, display: str, viewer: subprocess.Popen[bytes]) -> None:
        self.display, self.viewer = display, viewer

    def act(self, *words: str) -> None:
        subprocess.run(["xdotool", *words], env=os.environ | {"DISPLAY": self.display}, check=True)

    def red_box(self) -> Box | None:
        red, green, _ = ImageGrab.grab(xdisplay=self.display).split()
        box: Box | None = ImageChops.subtract(red, green, offset=-100).getbbox()
        return box

    def wait_for(self, what: str, holds: Callable[[Box], bool]) -> Box:
        deadline = time.monotonic() + 60
        while not ((box := self.red_box()) and holds(box)):
            assert self.viewer.poll() is None and time.monotonic() < deadline, f"{what}: the box is at {box}"
            time.sleep(0.02)
        return box

    def drag(self, button: str, x: int, y: int) -> None:
        self.act("mousemove", "100", "100", "mousedown", button, "mousemove", str(x), str(y), "mouseup", button)

    def nanoseconds_run(self) -> int:
        return int(Path(f"/proc/{self.viewer.pid}/schedstat").read_text().split()[0])


def check(session: Session) -> None:
    home = session.wait_for("first picture", lambda _: True)
    assert "libGLX_rastrum" in (maps := Path(f"/proc/{session.viewer.pid}/maps").read_text())
    assert "libGLX_mesa" not in maps

    session.drag("3", 120, 110)
    moved = (home[0] + 20, home[1] + 10, home[2] + 20, home[3] + 10)
    session.wait_for("pan", lambda box: all(abs(a - b) <= 4 for a, b in zip(box, moved, strict=True)))
    session.act("key", "r")
    session.wait_for("reset", lambda box: box == home)
    session.act("click", "--repeat", "5", "--delay", "1", "5")
    session.wait_for("zoom", lambda box: abs((box[2] - box[0]) / (home[2] - home[0]) - 0.5) < 0.04)
    session.act("key", "r")
    session.drag("1", 100, 199)  # Down past the pole, from where the box's outline is as wide as it is high.
    session.wait_for("orbit", lambda box: box != home and abs((box[2] - box[0]) - (box[3] - box[1])) <= 1)

    for _ in range(50):
        before = session.nanoseconds_run()
        time.sleep(0.2)
        if session.nanoseconds_run() == before:
            break
    else:
        raise AssertionError("the viewer works while nothing changes")
    session.act("key", "q")
    assert session.viewer.wait(60) == 0


with tempfile.TemporaryDirectory() as folder, virtual_display(200, 200) as name:
    scene = Path(folder, "box.yaml")
    scene.write_text(SCENE)
    with subprocess.Popen([sys.argv[1], scene, "--size", "200"], env={"DISPLAY": name}) as program:
        try:
            check(Session(name, program))
        finally:
            program.kill()
