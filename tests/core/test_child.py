import os
import subprocess
import sys
from concurrent.futures import BrokenExecutor
from contextlib import nullcontext
from threading import Lock

from misstep.core.child import Child
from support.runs import until


def test_calls_are_answered_in_order_and_an_error_spoils_no_other():
    with Child(nullcontext) as child:
        calls = [(print, "noise"), (int, "x"), (Lock,), (len, b"x" * 2**22), (os.getpid,)]
        noise, refused, unsendable, size, pid = [child.submit(*call) for call in calls]
        assert (noise.result(), size.result()) == (None, 2**22)
        assert [type(f.exception()) for f in (refused, unsendable)] == [ValueError, TypeError]
        assert pid.result() != os.getpid()
    until(lambda: not child.alive)


def test_a_death_breaks_the_calls_that_wait_and_those_that_follow():
    with Child(nullcontext) as child:
        outcomes = [child.submit(os._exit, 1), child.submit(int)]
        assert all(isinstance(outcome.exception(), BrokenExecutor) for outcome in outcomes)
        assert isinstance(child.submit(int).exception(), BrokenExecutor)


def test_it_runs_no_script_again_and_finishes_its_calls_after_its_parent_is_killed(tmp_path):
    (tmp_path / "script.py").write_text("""
import contextlib, os, subprocess, time
from misstep.core.child import Child
print("started", flush=True)
child = Child(contextlib.nullcontext, stderr=subprocess.DEVNULL)
child.submit(time.sleep, 0.3)
child.submit(os.kill, os.getpid(), 9)
child.submit(os.mkdir, "finished").result()
""")
    done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stdout) == (-9, b"started\n")
    until((tmp_path / "finished").exists)
