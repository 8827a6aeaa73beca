"""Runs the real `sportello` command."""

import os
import subprocess
import sys


def sportello(folder, *arguments, typed="", env=None, exit_code=0):
    """The finished process, once it has ended with `exit_code` and no traceback."""
    done = subprocess.run(
        [sys.executable, "-m", "sportello", *map(str, arguments)],
        cwd=folder,
        input=typed,
        env=os.environ | (env or {}),
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == exit_code, done.stdout + done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    return done
