import json
import resource
import shutil
import subprocess

import pytest

FLAGS = (
    *("--amk_n=10..13", "--amk_k=4,5", "--benchmark_repetitions=3"),
    "--benchmark_filter=Clash/(Seq|Totalizer|Adder)/cadical",
)
TOTAL = 4 * 2 * 3 * 3


def lines(folder):
    return [line for shard in folder.glob("shards/*") for line in shard.read_bytes().splitlines()]


@pytest.fixture
def finishes(amk, measure, read):
    """Resumes a sweep, and holds it against an undisturbed run of bench_amk."""

    def check(folder, torn=0):
        amk("sweep", "-o", folder, *FLAGS, "--jobs=2")
        assert read(folder / "results.json").counters() == measure(*FLAGS).counters()
        assert "amk_interrupted" not in read(folder / "results.json").context
        assert TOTAL <= len(lines(folder)) <= TOTAL + torn

    return check


@pytest.mark.parametrize("fault", ["ctrl-c", "kill"])
def test_resumes_after_a_signal(amk, background, wait_until, finishes, read, tmp_path, fault):
    folder = tmp_path / "sweep"
    run = background(amk.path, "sweep", "-o", folder, *FLAGS, "--jobs=2")
    wait_until(lambda: len(lines(folder)) >= 3)
    if fault == "kill":
        run.process.kill()
    else:
        assert run.press_ctrl_c() == 130
        assert len(read(folder / "results.json").rows) == len(lines(folder))
    wait_until(lambda: not run.processes())
    assert len(lines(folder)) < TOTAL
    finishes(folder, torn=2 if fault == "kill" else 0)


def test_resumes_after_a_torn_line(amk, finishes, tmp_path):
    amk("sweep", "-o", tmp_path, *FLAGS)
    (shard,) = tmp_path.glob("shards/*")
    shard.write_bytes(shard.read_bytes()[:-40])
    assert "1 measurements are missing" in amk("sweep", "-o", tmp_path, "--merge", status=1).stderr
    finishes(tmp_path, torn=1)


@pytest.mark.system
def test_resumes_after_a_full_disk(amk, finishes, needs_namespace, tmp_path):
    needs_namespace("-rm", "mount", "-t", "tmpfs", "none", tmp_path)
    disk, rescued = tmp_path / "disk", tmp_path / "rescued"
    disk.mkdir()
    script = 'mount -t tmpfs -o size=20k none "$1" && "${@:3}"; s=$?; cp -r "$1" "$2"; exit $s'
    sweep = (amk.path, "sweep", "-o", disk, *FLAGS)
    command = ["unshare", "-rm", "bash", "-c", script, "-", disk, rescued, *sweep]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 3, result.stderr
    assert "No space left" in result.stderr
    assert 0 < len(lines(rescued)) < TOTAL
    finishes(rescued, torn=1)


def test_resumes_after_a_quota(amk, finishes, tmp_path):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (12_000, 12_000))

    assert "too large" in amk("sweep", "-o", tmp_path, *FLAGS, preexec_fn=limit, status=3).stderr
    assert 0 < len(lines(tmp_path)) < TOTAL
    finishes(tmp_path, torn=1)


def test_half_a_round_from_another_machine_is_measured_again(amk, read, tmp_path):
    amk("sweep", "-o", tmp_path, *FLAGS)
    (shard,) = tmp_path.glob("shards/*")
    rows = [{**json.loads(line), "host": "elsewhere"} for line in lines(tmp_path)[:4]]
    shard.write_text("".join(json.dumps(row) + "\n" for row in rows))
    amk("sweep", "-o", tmp_path, *FLAGS)
    hosts = [row["host"] for row in read(tmp_path / "results.json").rows]
    assert (len(hosts), hosts.count("elsewhere")) == (TOTAL, 3)


@pytest.mark.parametrize("flag", ["--amk_seed=2", "--amk_timeout=5", "--amk_n=14"])
def test_refuses_other_settings(amk, tmp_path, flag):
    flags = ("--amk_n=6", "--amk_k=3", "--benchmark_filter=Encode/Seq")
    amk("sweep", "-o", tmp_path, *flags)
    before = lines(tmp_path)
    assert "other settings" in amk("sweep", "-o", tmp_path, *flags, flag, status=2).stderr
    assert lines(tmp_path) == before


@pytest.mark.parametrize(
    ("name", "flag", "before", "after"),
    [
        ("m.knf", "--amk_model", "p knf 4 1\nk 2 1 2 3 4 0\n", "p knf 4 1\nk 2 1 2 3 -4 0\n"),
        ("p.txt", "--amk_puzzles", "1 - -\n- - -\n", "2 - -\n- - -\n"),
    ],
)
def test_refuses_an_edited_input(amk, tmp_path, name, flag, before, after):
    command = ("sweep", "-o", tmp_path / "s", f"{flag}={tmp_path / name}")
    command += ("--benchmark_filter=/(Seq|Direct)/cadical", "--benchmark_repetitions=1")
    (tmp_path / name).write_text(before)
    amk(*command)
    (tmp_path / name).write_text(after)
    assert "has changed" in amk(*command, status=2).stderr


def test_refuses_a_live_sweeps_folder(amk, background, wait_until, tmp_path):
    command = ("sweep", "-o", tmp_path, "--amk_n=80", "--amk_k=40", "--benchmark_filter=Clash/Seq")
    background(amk.path, *command)
    wait_until((tmp_path / "shards").exists)
    assert "another sweep" in amk(*command, status=2).stderr


def test_leaves_a_foreign_results_file_alone(amk, tmp_path):
    (tmp_path / "results.json").write_text("mine")
    amk("sweep", "-o", tmp_path, *FLAGS, status=2)
    assert (tmp_path / "results.json").read_text() == "mine"


@pytest.mark.parametrize("array", ["-a 0-9%2", "-a%2", "--array 5%2"])
def test_a_job_is_followed_on_its_own_cluster_and_throttled(amk, mock_slurm, tmp_path, array):
    options = ("--slurm", "--tasks=3", "--", *array.split())
    amk("sweep", "-o", tmp_path / "s", *FLAGS, *options, env=mock_slurm, status=1)
    submitted, *asked = (tmp_path / "log").read_text().splitlines()
    assert submitted.split()[-2] == "--array=0-2%2"
    assert [line.split()[:2] for line in asked] == [["squeue", "--clusters=far"]] * 2


@pytest.mark.parametrize("name", ["results.json", "slurm/job", "slurm/task.sh", "slurm/plan.json"])
def test_leaves_a_file_that_came_later_alone(amk, mock_slurm, tmp_path, name):
    command = ("sweep", "-o", tmp_path / "s", *FLAGS, "--slurm")
    (tmp_path / "asked").mkdir()
    amk(*command, env=mock_slurm, status=1)
    (tmp_path / "s" / name).write_text("mine")
    assert f"{name}: amk did not write" in amk(*command, env=mock_slurm, status=2).stderr
    assert (tmp_path / "s" / name).read_text() == "mine"


def test_a_sweep_resumed_by_another_commit_keeps_the_two_apart(amk, read, tmp_path):
    amk("sweep", "-o", tmp_path, *FLAGS)
    manifest = json.loads((tmp_path / "sweep.json").read_text())
    own, manifest["context"]["amk_commit"] = manifest["context"]["amk_commit"], "earlier"
    (tmp_path / "sweep.json").write_text(json.dumps(manifest))
    (shard,) = tmp_path.glob("shards/*")
    rows = [{**json.loads(line), "commit": "earlier"} for line in lines(tmp_path)[:7]]
    shard.write_text("".join(json.dumps(row) + "\n" for row in rows))
    amk("sweep", "-o", tmp_path, *FLAGS)
    commits = [row.get("commit", "earlier") for row in read(tmp_path / "results.json").rows]
    assert (commits.count("earlier"), commits.count(own)) == (6, TOTAL - 6)


def test_a_sweep_outlives_a_change_of_its_suite(amk, read, tmp_path):
    # As version 1.0 began it: the quick suite had this case then, and 7 replicates.
    name = "Clash/Adder/cadical/n:12/k:1"
    command = ("sweep", "-o", tmp_path, f"--benchmark_filter=^{name}$")
    amk(*command, "--amk_suite=full", "--benchmark_repetitions=7", "--amk_timeout=4")
    manifest = json.loads((tmp_path / "sweep.json").read_text())
    manifest["settings"] |= {"suite": "quick", "max_literals": 6_000_000}
    manifest["context"]["amk_commit"] = "earlier"
    (tmp_path / "sweep.json").write_text(json.dumps(manifest))
    shutil.rmtree(tmp_path / "shards")
    amk(*command)
    assert [row["name"] for row in read(tmp_path / "results.json").rows] == [name] * 7


# The second has a case, and a number of replicates, that the quick suite no longer has.
@pytest.mark.parametrize(("name", "rows"), [("sweep", 12), ("quick-sweep", 7)])
def test_a_format_1_folder_resumes_and_keeps_its_rows(amk, root, read, tmp_path, name, rows):
    folder = shutil.copytree(root / "tests/fixtures/format-1" / name, tmp_path / "sweep")
    stored = [json.loads(line) for line in lines(folder)]
    amk("sweep", "-o", folder, *(folder / "flags.txt").read_text().split())
    times = [(row["name"], row["real_time"]) for row in read(folder / "results.json").rows]
    assert len(times) == rows > len(stored)
    assert {(row["name"], row["real_time"]) for row in stored} <= set(times)


def test_a_format_1_results_file_opens_whole(amk, root, read, tmp_path):
    results = root / "tests/fixtures/format-1/results.json"
    amk("report", results, "-o", tmp_path)
    assert len((tmp_path / "runs.csv").read_text().splitlines()) == 1 + len(read(results).rows)
    amk("check", results, results)
