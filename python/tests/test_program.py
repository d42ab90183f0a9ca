"""The `tileslide` command that the wheel provides."""

import os
import signal
import subprocess
import sys

import pytest
import tileslide

PROGRAM = [sys.executable, "-m", "tileslide"]
on_unix = pytest.mark.skipif(os.name != "posix", reason="it needs signals and names of bytes")


def run(*arguments, text=""):
    done = subprocess.run([*PROGRAM, *arguments], input=text, capture_output=True, text=True)
    return done.returncode, done.stdout, done.stderr


def test_it_answers_and_exits_as_the_program_does():
    assert run("judge", "hdu1043", text="2 3 4 1 5 x 7 6 8") == (0, "ullddrurdllurdruldr\n", "")
    assert run("--version") == (0, f"tileslide {tileslide.__version__}\n", "")
    assert run("verify", "-b", "1 2/0 3", "--moves", "u")[0] == 1
    code, _, errors = run("solve", "--wrong")
    assert code == 2 and "Usage: tileslide solve" in errors


@on_unix
def test_an_argument_need_not_be_unicode():
    code, _, errors = run("solve", b"no\xff")
    assert code == 2 and "no\ufffd" in errors


@on_unix
def test_ctrl_c_ends_it():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    # A test that runs in the background inherits an ignored Ctrl-C.
    pipes["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen([*PROGRAM, "solve"], **pipes) as program:
        print("1 2/0 3", file=program.stdin, flush=True)
        assert program.stdout.readline() == "r\n"
        program.send_signal(signal.SIGINT)
        assert program.wait(60) == -signal.SIGINT
