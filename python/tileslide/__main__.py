"""The `tileslide` command, which is also `python -m tileslide`."""

import signal
import sys

from ._native import run_program


def main() -> int:
    # Python would only note a Ctrl-C, and act on it once the program has ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_program(["tileslide", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
