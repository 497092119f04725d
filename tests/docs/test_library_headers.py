"""The headers that the library's page lists can be used once amk is installed."""

import re
import subprocess


def test_installed_headers_include_only_installed_ones(root, build, tmp_path):
    subprocess.run(["cmake", "--install", build, "--prefix", tmp_path], check=True)
    waiting = set(re.findall(r"`([a-z_/]+\.hpp)`", (root / "docs/library.md").read_text()))
    assert "encoders/weighted/incremental/bound.hpp" in waiting
    read = set()
    while waiting:
        header = waiting.pop()
        read.add(header)
        text = (tmp_path / "include/amk" / header).read_text()
        waiting |= set(re.findall(r"#include <amk/(\S+)>", text)) - read
