import subprocess
import sys

import pytest

from tests.installing import ROOT, install, use_as_a_teacher


def test_the_last_commit_from_a_git_url_in_an_empty_environment(tmp_path, monkeypatch):
    use_as_a_teacher(install(f"git+{ROOT.as_uri()}", tmp_path), tmp_path, monkeypatch)


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_nothing_is_used_that_another_system_lacks(platform, tmp_path):
    """mypy knows which signals, modules and functions each system's standard library has."""
    command = [sys.executable, "-m", "mypy", "--platform", platform, "--cache-dir", tmp_path]
    *findings, summary = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8").stdout.splitlines()
    assert "source files" in summary
    assert not findings
