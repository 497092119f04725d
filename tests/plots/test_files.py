"""The programs leave users' files alone, and end well however they are stopped."""

import errno
import json
import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from synthetic import around, rows, write

from plots.check.command import main as check
from plots.files import RECORD, write_folder
from plots.program import InputError
from plots.report import write_report

ROOT = Path(__file__).parents[2]
OLD = {"index.html": "old", "figures/a.svg": "old", "tables/a.tex": "old"}
NEW = {"index.html": "new", "figures/b.svg": "new"}
SUBFOLDERS = ("figures/*", "tables/*")


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != RECORD)
    return {str(path.relative_to(folder)): path.read_text() for path in files}


def start(module, *arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **options}
    return subprocess.Popen([sys.executable, "-m", module, *arguments], cwd=ROOT, **options)


def ending(program):
    errors = program.communicate()[1]
    return program.returncode, errors


@pytest.fixture
def folder(tmp_path):
    write_folder(tmp_path / "out", OLD, SUBFOLDERS)
    return tmp_path / "out"


@pytest.fixture
def results(tmp_path):
    return write(tmp_path / "r.json", rows("Clash/Seq/cadical/n:8/k:2", around(1), clauses=9))


def test_stale_files_go_and_all_others_stay(folder):
    others = {"notes.txt": "mine", "figures/mine.svg": "mine", "best.cnf": "the race's"}
    for name, text in others.items():
        (folder / name).write_text(text)
    with (folder / RECORD).open("a") as record:
        record.write("best.cnf\n")
    write_folder(folder, NEW, SUBFOLDERS)
    assert contents(folder) == NEW | others
    assert not (folder / "tables").exists()
    assert "best.cnf" in (folder / RECORD).read_text().split("\n")


@pytest.mark.parametrize("name", ["index.html", "figures/b.svg"])
def test_a_foreign_or_edited_file_is_not_replaced(folder, name):
    (folder / name).write_text("mine")
    with pytest.raises(InputError, match=f"{name}: amk did not write"):
        write_folder(folder, NEW, SUBFOLDERS)
    assert contents(folder) == OLD | {name: "mine"}


def test_an_edited_file_is_not_deleted(folder):
    (folder / "tables/a.tex").write_text("for my paper")
    write_folder(folder, NEW, SUBFOLDERS)
    assert contents(folder) == NEW | {"tables/a.tex": "for my paper"}


@pytest.mark.parametrize("name", ["index.html", "report.md", "runs.csv", "verdicts.json"])
def test_a_report_refuses_and_says_so(tmp_path, name):
    (tmp_path / name).write_text("mine")
    code, errors = ending(start("plots.report", "unread.json", "-o", tmp_path))
    assert (code, errors.startswith(f"{tmp_path / name}: amk did not write")) == (2, True)
    with pytest.raises(InputError):
        write_report([], tmp_path)
    assert contents(tmp_path) == {name: "mine"}


def test_a_file_in_the_folders_place(results):
    with pytest.raises(InputError, match="is a file, not a folder"):
        write_report([results], results)


def test_the_first_releases_record_is_recognised(folder):
    (folder / RECORD).write_text("".join(f"{name}\n" for name in OLD))
    write_folder(folder, NEW, SUBFOLDERS)
    assert contents(folder) == NEW


def test_a_draft_is_moved_in_and_recorded_by_the_standard_checksum(tmp_path):
    (tmp_path / "draft").write_text("123456789")
    write_folder(tmp_path / "out", {"a.cnf": tmp_path / "draft"}, ["*"])
    assert contents(tmp_path) == {"out/a.cnf": "123456789"}
    assert (tmp_path / "out" / RECORD).read_text() == "a.cnf\tcbf43926\n"


def test_a_record_does_not_reach_out_of_its_folder(folder, tmp_path):
    (tmp_path / "outside").write_text("mine")
    (folder / "link").symlink_to(tmp_path)
    (folder / RECORD).write_text(f"../outside\nlink/outside\n{tmp_path / 'outside'}\n")
    write_folder(folder, {"a.cnf": "new"}, ["*"])
    assert (tmp_path / "outside").read_text() == "mine"


def test_a_kill_at_any_step_leaves_a_folder_that_is_known(folder, tmp_path, monkeypatch):
    snapshots = []
    replace = Path.replace

    def snapshot_and_replace(source, target):
        snapshots.append(shutil.copytree(folder, tmp_path / f"killed-{len(snapshots)}"))
        replace(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", snapshot_and_replace)
        write_folder(folder, NEW, SUBFOLDERS)
    assert len(snapshots) > len(NEW)
    for killed in snapshots:
        write_folder(killed, {"index.html": "third"}, SUBFOLDERS)
        assert contents(killed) == {"index.html": "third"}


def test_bad_input_gets_one_line_and_harms_nothing(folder, tmp_path):
    (tmp_path / "bad.json").write_text("{")
    code, errors = ending(start("plots.report", tmp_path / "bad.json", "-o", folder))
    assert (code, errors.count("\n"), errors.startswith(f"{tmp_path}/bad.json")) == (2, 1, True)
    assert contents(folder) == OLD


def test_a_disk_without_room_gives_3_and_harms_nothing(folder, tmp_path):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    empty = write(tmp_path / "empty.json", [])
    program = start("plots.report", empty, "-o", folder, preexec_fn=limit_files)
    code, errors = ending(program)
    assert code == 3
    assert errors.endswith(f"cannot write {folder}: {os.strerror(errno.EFBIG)}\n")
    assert contents(folder) == OLD


def test_a_full_standard_output_gives_3(results):
    with Path("/dev/full").open("w") as full:
        code, errors = ending(start("plots.check", results, results, stdout=full))
    assert (code, errors) == (3, "cannot write standard output: No space left on device\n")


def test_a_closed_pipe_ends_it_in_silence(results):
    reader, writer = os.pipe()
    os.close(reader)
    assert ending(start("plots.check", results, results, stdout=writer)) == (-signal.SIGPIPE, "")
    os.close(writer)


@pytest.mark.parametrize("module", ["plots.check", "plots.report"])
def test_ctrl_c_amid_the_imports_ends_it_in_silence(module, results, tmp_path):
    last = results if module == "plots.check" else f"--output={tmp_path / 'out'}"
    program = start(module, results, last)
    while "numpy" not in Path(f"/proc/{program.pid}/maps").read_text() and program.poll() is None:
        time.sleep(0.002)
    program.send_signal(signal.SIGINT)
    assert ending(program) == (130, "")


@pytest.mark.parametrize("foreign", ["notes", "{}", '[{"name": "my own", "value": 1}]'])
def test_an_export_replaces_only_an_export(results, tmp_path, foreign):
    export = tmp_path / "export.json"
    arguments = [str(results), str(results), f"--export={export}"]
    assert check(arguments) == check([*arguments, "--no-time"]) == 0
    assert [entry["value"] for entry in json.loads(export.read_text())] == [9]
    export.write_text(foreign)
    with pytest.raises(InputError, match="amk did not write"):
        check(arguments)
    assert export.read_text() == foreign


def test_an_interleaved_run_refuses_before_it_measures(results, tmp_path):
    results.rename(tmp_path / "base.json")
    with pytest.raises(InputError, match=r"base\.json: amk did not write"):
        check(["--ab", "no-build", "no-build", f"--output={tmp_path}"])


def test_the_check_compares_no_namesakes_and_no_mixed_commits(tmp_path, capfd):
    def file(name, *fields):
        case = "Model/Seq/cadical/model:m.knf"
        return str(write(tmp_path / name, [rows(case, [1], **one)[0] for one in fields]))

    assert check([file("a.json", {"input": "a"}), file("b.json", {"input": "b"})]) == 1
    printed = capfd.readouterr().out
    assert "| different input |" in printed and "The base lacks" not in printed
    with pytest.raises(InputError, match="mixes the commits 1, 2"):
        check([file("c.json", {}), file("d.json", {"commit": "1"}, {"commit": "2"})])
