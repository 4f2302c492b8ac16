"""Starts a confined Python for one notebook, and talks to it."""

import json
import os
import pickle
import shutil
import signal
import socket
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from .course import Course, Refusal

PYTHON = os.path.abspath(sys.executable)  # make starts it through "..", which the sandbox lacks
SYSTEM = ["/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache", "/etc/fonts"]
ENVIRONMENT = {
    "PATH": os.pathsep.join([str(Path(PYTHON).parent), *os.get_exec_path()]),
    "LANG": "C.UTF-8",
    "NBGRADER_EXECUTION": "autograde",
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    "PIP_NO_INDEX": "1",  # or `%pip install` would wait for the network
    "OPENBLAS_NUM_THREADS": "1",  # these two keep threads from using up the memory limit
    "MALLOC_ARENA_MAX": "1",
}
GRACE, LONGEST_REPLY = 10, 50 * 2**20  # seconds, bytes

Python = Callable[..., tuple[Any, list[str]]]


@contextmanager
def python(course: Course) -> Iterator[Python]:
    """A way to call a task of inside.py, with a time limit, and get its value and its errors."""

    def call(task: str, seconds: float, *details: object) -> tuple[Any, list[str]]:
        try:
            ours.settimeout(seconds + GRACE)
            ours.sendall(pickle.dumps((task, seconds, details)))
            value, errors = json.loads(replies.readline(LONGEST_REPLY))
        except TimeoutError as error:
            raise Refusal("its code could not be interrupted") from error
        except (OSError, ValueError) as error:
            raise Refusal("its code ended or crashed Python") from error
        return value, [str(error)[:1000] for error in errors]

    command = [PYTHON, "-c", Path(__file__).with_name("inside.py").read_text()]
    ours, theirs = socket.socketpair()
    with TemporaryDirectory() as scratch, ours, ours.makefile("rb") as replies:
        with theirs:
            process = subprocess.Popen(
                _confine(command, course) if course.confined else command,
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                cwd=scratch,
                env=ENVIRONMENT | {"HOME": "/tmp" if course.confined else scratch},
                start_new_session=True,
            )
        try:
            yield call
        finally:
            with suppress(OSError):  # it may have ended
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def require_sandbox(course: Course) -> None:
    """Refuse unless Python starts in the sandbox on this machine."""
    if sys.platform != "linux":
        fault = "the sandbox needs Linux. Grade in a Linux virtual machine, or on a Linux server"
    elif not shutil.which("bwrap"):
        fault = "bubblewrap is missing. Install it: sudo apt-get install bubblewrap"
    else:
        command = _confine([PYTHON, "-c", "import numpy"], course)
        trial = subprocess.run(command, capture_output=True, text=True, env=ENVIRONMENT)
        if trial.returncode == 0:
            return
        fault = f"{trial.stderr.strip()}. See 'The sandbox' in docs/assignment.md"
    raise Refusal(
        f"Nothing was graded, because students' code cannot be confined here: {fault}. Or, on a "
        "disposable machine, let their code run as you, with your files and network: "
        "make grades UNCONFINED=yes"
    )


def _confine(command: list[str], course: Course) -> list[str]:
    """`command` with no network, seeing only the system's programs, Python and empty scratch."""
    limits = course.config.Sandbox
    shown = {*SYSTEM, os.path.abspath(sys.prefix), sys.base_prefix}
    # The repository or the home folder may lie inside something shown, such as /usr/src.
    hidden = {str(folder.resolve()) for folder in [course.root.parent, Path.home()]} - {"/", "/tmp"}
    mounts = [["--ro-bind-try", path, path] for path in shown]
    mounts += [["--tmpfs", path] for path in hidden]
    mounts += [["--dir", str(up)] for path in [*shown, *hidden] for up in Path(path).parents]
    for path, share in {"/tmp": 0.9, "/dev/shm": 0.1}.items():
        mounts += [["--perms", "1777", "--size", str(int(share * limits.disk)), "--tmpfs", path]]
    mounts.sort(key=lambda mount: len(Path(mount[-1]).parts))
    # In a user namespace of its own, a program could mount more disk.
    user = ["--unshare-user", "--disable-userns", "--cap-drop", "ALL"]
    if os.getuid() == 0:  # Linux limits the processes of everyone but root, so become nobody
        user = [
            *["--cap-drop", "ALL", "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"],
            *["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups", "--inh-caps=-all"],
            *["bwrap", "--dev-bind", "/", "/", *user],
        ]
    return [
        *["bwrap", "--die-with-parent", "--new-session", "--proc", "/proc", "--dev", "/dev"],
        *[f"--unshare-{kind}" for kind in ["ipc", "pid", "net", "uts", "cgroup-try"]],
        *[word for mount in mounts for word in mount],
        *[word for path in [*hidden, "/dev", "/"] for word in ["--remount-ro", path]],
        *["--chdir", "/tmp", *user],
        *["prlimit", f"--as={limits.memory}", f"--nproc={limits.processes}", "--core=0", *command],
    ]
