"""Build and run a sandbox's C++, to show that a rename keeps its behaviour."""

import shutil
import subprocess

import pytest


def output_of(sandbox):
    if not shutil.which("g++"):
        pytest.skip("g++ is not installed")
    program = sandbox.root.parent / "program"
    sources = sorted(sandbox.root.rglob("*.cc"))
    built = subprocess.run(["g++", "-std=c++17", "-o", program, *sources], capture_output=True)
    assert built.returncode == 0, built.stderr.decode()
    return subprocess.run([program], capture_output=True, check=True).stdout
