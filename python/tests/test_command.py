"""The `rookpath` command that the package installs."""

import json
import shutil
import signal
import subprocess
import sys
import sysconfig

import pytest

COMMAND = shutil.which("rookpath", path=sysconfig.get_path("scripts"))


@pytest.mark.parametrize("command", [[COMMAND], [sys.executable, "-m", "rookpath"]])
def test_answers_and_exit_statuses(command):
    def route(text):
        args = [*command, "route", "-", "--format", "json"]
        return subprocess.run(args, input=text, capture_output=True, text=True)

    found, unreachable, bad = route("A.#\n#.B"), route("A#B"), route("A?B")
    assert json.loads(found.stdout)["commands"] == "F1 R F1 L F1"
    assert [run.returncode for run in (found, unreachable, bad)] == [0, 1, 2]
    assert "column 2" in bad.stderr and "Traceback" not in bad.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_ends_it_at_once(root):
    with subprocess.Popen(
        [COMMAND, "batch", root / "examples/pasture.txt", "-", "--format", "json"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        child.stdin.write(b"0,0,1,0\n")
        child.stdin.flush()
        assert json.loads(child.stdout.readline())["steps"] == 1
        child.send_signal(signal.SIGINT)
        assert child.wait(timeout=60) == -signal.SIGINT
