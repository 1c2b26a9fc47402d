"""Record a program once on system Mesa, then time a replay on the selected driver."""

import contextlib
import io
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

from common.drivers import DRIVER_VARIABLES
from common.harness import CACHE, REPORT_PEAK, output_path, report, run


def frame_ends(trace: Path) -> list[int]:
    """The number of the last call of each whole frame. A recording may stop in the middle of one."""
    info = subprocess.run(["apitrace", "info", "--dump-frames", trace], capture_output=True)
    return [frame["LastCallId"] for frame in json.loads(info.stdout)["Frames"] if "LastCallId" in frame]


def record(trace: Path, command: list[str], api: str, frames: int, files: dict[str, str]) -> None:
    """Trace `command` in an empty home holding `files`, for longer until it draws `frames`."""
    env = {k: v for k, v in os.environ.items() if not k.startswith((*DRIVER_VARIABLES, "XDG_"))}
    trace.parent.mkdir(parents=True, exist_ok=True)
    for seconds in 6, 24, 96:
        with tempfile.TemporaryDirectory(dir=trace.parent) as folder:
            home = Path(folder)
            for name, text in files.items():
                (home / name).parent.mkdir(parents=True, exist_ok=True)
                (home / name).write_text(text)
            raw, trimmed = home / "raw.trace", home / "trimmed.trace"
            with open(trace.with_suffix(".log"), "w") as log:
                program = subprocess.Popen(
                    ["apitrace", "trace", f"--api={api}", "-o", raw, *command],
                    env=env | {"HOME": folder, "SDL_AUDIODRIVER": "dummy"},
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    start_new_session=True,
                )
            try:
                program.wait(seconds)
            except subprocess.TimeoutExpired:
                os.killpg(program.pid, signal.SIGTERM)  # makes apitrace flush
                program.wait()
                time.sleep(1)
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(program.pid, signal.SIGKILL)
            if raw.exists() and len(frame_ends(raw)) > frames:
                run("apitrace", "trim", f"--frames=0-{frames - 1}", "-o", trimmed, raw)
                trimmed.rename(trace)
                return
    sys.exit(f"could not record {frames} frames; see {trace.with_suffix('.log')}")


def replay(command: str, frames: int, warmup: int = 5, api: str = "gl", files: dict[str, str] | None = None) -> None:
    """Time `frames` frames, between two snapshots. The second snapshot is the picture."""
    out = output_path()
    trace = CACHE / "traces" / f"{Path(sys.argv[0]).name}-{warmup + frames}.trace"
    if not trace.exists():
        record(trace, command.split(), api, warmup + frames, files or {})
    ends = frame_ends(trace)
    snapshots = f"--snapshot={ends[warmup - 1]},{ends[warmup + frames - 1]}"
    retrace = [f"{api}retrace", "--benchmark", "--snapshot-prefix=-", snapshots, str(trace)]

    # A snapshot waits for rendering, so the arrival of each PNM header is a timestamp.
    arrivals, picture = [], b""
    with subprocess.Popen([*REPORT_PEAK, *retrace], stdout=subprocess.PIPE) as player:
        assert player.stdout
        for line in player.stdout:
            if line == b"P6\n":
                arrivals.append(time.perf_counter())
                while (size := player.stdout.readline()).startswith(b"#"):
                    pass
                width, height = map(int, size.split())
                picture = line + size + player.stdout.readline()
                picture += player.stdout.read(width * height * 3)
    if player.returncode != 0 or len(arrivals) != 2:
        sys.exit(f"{retrace[0]} gave {len(arrivals)} of 2 snapshots, status {player.returncode}")
    Image.open(io.BytesIO(picture)).save(out)
    report((arrivals[1] - arrivals[0]) * 1000 / frames)


def screensaver(hack: str, frames: int, warmup: int = 5) -> None:
    window = "-window -geometry 1280x720 -delay 0 -no-fps"
    replay(f"/usr/libexec/xscreensaver/{hack} {window}", frames, warmup, api="egl")
