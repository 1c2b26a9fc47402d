"""The `rastrum` command, which becomes the program of that name in this package."""

import os
import signal
import sys

from rastrum import _COMMAND


def main() -> None:
    # Python ignores these, and a program started by `rastrum run` would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(_COMMAND, ["rastrum", *sys.argv[1:]])


if __name__ == "__main__":
    main()
