"""What every command owes the files that it writes, and those that it does not."""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

SMALL = ("encode", "-n", 9, "--at-most", 2)
LARGE = ("encode", "--encoding=Seq", "-n", 4000, "--at-most", 2000)
MODEL = "p knf 4 1\nk 2 1 2 3 4 0\n"
ONE_CASE = ("--benchmark_filter=/Seq/cadical", "--benchmark_repetitions=1")


def start(program, *arguments, **options):
    return subprocess.Popen([program.path, *map(str, arguments)], **options)


def wait_until_writing(process, folder):
    deadline = time.monotonic() + 60
    descriptors = Path(f"/proc/{process.pid}/fd")
    while not any(os.path.realpath(fd).startswith(f"{folder}/") for fd in descriptors.iterdir()):
        assert time.monotonic() < deadline and process.poll() is None
        time.sleep(0.002)


def test_two_writers_never_mix(amk, tmp_path):
    out = tmp_path / "f.cnf"
    slow = ("encode", "--encoding=Seq", "-n", 2000, "--at-most", 500)
    first = start(amk, *slow, "-o", out)
    wait_until_writing(first, tmp_path)
    first.send_signal(signal.SIGSTOP)
    amk(*SMALL, "-o", out)
    first.send_signal(signal.SIGCONT)
    assert first.wait() == 0
    assert out.read_text() in (amk(*slow).stdout, amk(*SMALL).stdout)
    assert list(tmp_path.iterdir()) == [out]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_leaves_the_earlier_file_and_no_draft(amk, tmp_path, number):
    out = tmp_path / "f.cnf"
    out.write_text("earlier")
    run = start(amk, *LARGE, "-o", out)
    wait_until_writing(run, tmp_path)
    run.send_signal(number)
    assert run.wait() == -number
    assert (list(tmp_path.iterdir()), out.read_text()) == ([out], "earlier")


def test_links_modes_and_the_longest_name_are_kept(amk, tmp_path):
    file, link = tmp_path / ("f" * 255), tmp_path / "link"
    file.write_text("earlier")
    file.chmod(0o640)
    link.symlink_to(file.name)
    amk(*SMALL, "--max-literals=1", "-o", link, status=3)
    assert file.read_text() == "earlier"
    amk(*SMALL, "-o", link)
    assert link.is_symlink() and file.stat().st_mode & 0o777 == 0o640
    assert file.read_text() == amk(*SMALL).stdout


def test_standard_output_by_name_keeps_an_appended_log(amk, tmp_path):
    log = tmp_path / "log"
    log.write_text("earlier\n")
    with log.open("a") as stream:
        assert start(amk, *SMALL, "-o", "/dev/stdout", stdout=stream).wait() == 0
    assert log.read_text() == "earlier\n" + amk(*SMALL).stdout


def test_no_output_replaces_an_input(amk, bench_amk, bench_hidato, tmp_path):
    model, puzzle = tmp_path / "m.knf", tmp_path / "puzzles" / "p.txt"
    puzzle.parent.mkdir()
    model.write_text(MODEL)
    puzzle.write_text("1 -\n")
    with model.open() as stream:
        amk("encode", "-", "-o", model, stdin=stream, status=2)
    bench_amk(f"--amk_model={tmp_path}", f"--benchmark_out={model}", *ONE_CASE, status=2)
    bench_hidato(f"--amk_puzzles={puzzle.parent}", f"--benchmark_out={puzzle}", status=2)
    assert (model.read_text(), puzzle.read_text()) == (MODEL, "1 -\n")


def test_a_folder_of_pictures_keeps_a_foreign_one(amk, root, tmp_path):
    command = ("hidato", "solve", root / "examples/hidato.txt", "--svg", tmp_path)
    amk(*command)
    amk(*command)
    (tmp_path / "hidato.svg").write_text("<svg/>")
    assert "hidato.svg: amk did not write" in amk(*command, status=2).stderr
    assert (tmp_path / "hidato.svg").read_text() == "<svg/>"


PRINTING = [
    "amk --help",
    "amk --version",
    "amk list",
    "amk size -n 9 --at-most 2",
    "amk encode -n 9 --at-most 2",
    "amk solve examples/roster.opb",
    "amk optimize examples/roster.opb",
    "amk test 1 9 2",
    "amk verify -n 2",
    "amk hidato solve examples/hidato.txt",
    "amk hidato solve examples/hidato.txt examples/hidato.txt --json",
    "amk hidato count examples/hidato.txt",
    "amk hidato encode examples/hidato.txt",
    "amk hidato generate",
    "bench_amk --benchmark_list_tests --amk_n=6 --amk_k=2",
    "bench_amk --amk_n=6 --amk_k=2 --benchmark_filter=Clash/Seq/cadical",
]


@pytest.mark.parametrize("line", PRINTING)
def test_a_full_disk_is_exit_3_and_a_closed_pipe_is_quiet(build, root, line):
    def run(**streams):
        name, *arguments = line.split()
        command = [build / "bin" / name, *arguments]
        return subprocess.run(command, cwd=root, text=True, check=False, **streams)

    with Path("/dev/full").open("w") as full:
        result = run(stdout=full, stderr=subprocess.PIPE)
        assert result.returncode == 3 and "No space left" in result.stderr
        assert run(stdout=full, stderr=full).returncode == 3
    reader, writer = os.pipe()
    os.close(reader)
    # Python ignores SIGPIPE, and passes that on unless it is told to restore it.
    for restore, status in [(True, -signal.SIGPIPE), (False, 128 + signal.SIGPIPE)]:
        result = run(stdout=writer, stderr=subprocess.PIPE, restore_signals=restore)
        assert result.returncode == status and "pipe" not in result.stderr
    os.close(writer)


def test_a_picture_on_a_full_disk_is_exit_3(amk, root):
    result = amk("hidato", "solve", root / "examples/hidato.txt", "--svg=/dev/full", status=3)
    assert "No space left" in result.stderr
