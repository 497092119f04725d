"""Against a real one-node Slurm, in a network namespace that has nothing but loopback."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

import pytest

pytestmark = [
    pytest.mark.system,
    pytest.mark.skipif(os.geteuid() != 0, reason="slurmd and network namespaces need root"),
]

FLAGS = (
    *("--amk_n=12..15", "--amk_k=5,6", "--benchmark_repetitions=3"),
    "--benchmark_filter=Clash/(Seq|Totalizer)/cadical",
)
CONFIGURATION = """\
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket={home}/munge.socket
StateSaveLocation={home}/state
SlurmdSpoolDir={home}/spool
SlurmctldPidFile={home}/slurmctld.pid
SlurmdPidFile={home}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
NodeName={host} NodeAddr=127.0.0.1 CPUs=4
PartitionName=main Nodes={host} Default=YES
"""
# Without a second loopback address, name look-up fails.
START = """\
set -e
ip link set lo up
ip addr add 127.0.0.2/8 dev lo
mungekey --create --keyfile=munge.key
munged --force --key-file=$PWD/munge.key --socket=$PWD/munge.socket --pid-file=$PWD/munge.pid \
  --log-file=$PWD/munge.log --seed-file=$PWD/munge.seed
slurmctld
slurmd
touch started
sleep 600
"""


class Cluster:
    def __init__(self, home, owner):
        self.env = {**os.environ, "SLURM_CONF": str(home / "slurm.conf")}
        self.enter = ("nsenter", f"--net=/proc/{owner}/ns/net")

    def run(self, *command, status=0):
        words = [*self.enter, *map(str, command)]
        result = subprocess.run(
            words, env=self.env, capture_output=True, text=True, timeout=120, check=False
        )
        assert status is None or result.returncode == status, result.stderr
        return result

    def jobs(self):
        return self.run("squeue", "--noheader", "--array", "--format=%i").stdout.split()


@pytest.fixture(scope="module")
def cluster(wait_until, needs_namespace):
    needs_namespace("--net", "--pid", "--mount-proc", "--fork", "ip", "link", "set", "lo", "up")
    # A socket's path must be short, and pytest's folders are not.
    home = Path(tempfile.mkdtemp(prefix="slurm"))
    host = socket.gethostname().split(".")[0]
    (home / "slurm.conf").write_text(CONFIGURATION.format(host=host, home=home))
    # In a PID namespace, the daemons and all their jobs end with this one process.
    daemons = subprocess.Popen(
        ["unshare", "--net", "--pid", "--mount-proc", "--kill-child", "sh", "-c", START],
        cwd=home,
        env={**os.environ, "SLURM_CONF": str(home / "slurm.conf")},
    )
    try:
        wait_until((home / "started").exists)
        running = Cluster(home, daemons.pid)
        wait_until(lambda: "idle\n" in running.run("sinfo", "-ho", "%T", status=None).stdout)
        yield running
    finally:
        daemons.kill()
        daemons.wait()
        shutil.rmtree(home, ignore_errors=True)


def held_sweep(amk, cluster, background, wait_until, folder):
    """Starts a sweep whose three tasks wait in the queue, by an option passed through to sbatch."""
    command = (amk.path, "sweep", "-o", folder, *FLAGS, "--slurm", "--tasks=3")
    options = ("--hold", "--array=1-99%2")
    run = background(*cluster.enter, *command, "--", *options, env=cluster.env)
    wait_until((folder / "slurm" / "job").exists)
    return command, run


def test_merged_counters_equal_a_local_runs(amk, cluster, measure, read, tmp_path):
    folder = tmp_path / "it's 100%a $HOME"
    sweep = (amk.path, "sweep", "-o", folder, *FLAGS, "--slurm", "--tasks=3")
    # These defaults would hide the job from squeue, which would pass for its end.
    cluster.run("env", "SQUEUE_STATES=suspended", "SQUEUE_NAMES=other", *sweep)
    assert read(folder / "results.json").counters() == measure(*FLAGS).counters()
    assert {row["host"] for row in read(folder / "results.json").rows} == {socket.gethostname()}
    shards_of_round = defaultdict(set)
    for shard in folder.glob("shards/*"):
        for row in map(json.loads, shard.read_text().splitlines()):
            shards_of_round[row["name"].split("/", 2)[2], row["seed"]].add(shard)
    assert {len(shards) for shards in shards_of_round.values()} == {1}
    assert len(set.union(*shards_of_round.values())) == 3


def test_a_cancelled_task_is_all_that_reruns(
    amk, cluster, background, wait_until, measure, read, tmp_path
):
    folder = tmp_path / "sweep"
    command, run = held_sweep(amk, cluster, background, wait_until, folder)
    assert "ArrayTaskId=0-2%2" in cluster.run("scontrol", "show", "job").stdout
    first, *others = cluster.jobs()
    cluster.run("scancel", first)
    cluster.run("scontrol", "release", ",".join(others))
    assert run.process.wait(120) == 1
    assert len(read(folder / "results.json").rows) == 32

    cluster.run(*command)
    assert read(folder / "results.json").counters() == measure(*FLAGS).counters()
    assert sum(len(shard.read_text().splitlines()) for shard in folder.glob("shards/*")) == 48


def test_a_live_job_is_rejoined_and_ctrl_c_cancels_it(
    amk, cluster, background, wait_until, tmp_path
):
    command, run = held_sweep(amk, cluster, background, wait_until, tmp_path)
    run.process.kill()
    assert "is running here" in cluster.run(*command[:-2], status=2).stderr

    jobs = cluster.jobs()
    again = background(*cluster.enter, *command, env={**cluster.env, "SCANCEL_NAME": "other"})
    wait_until(lambda: len(again.processes()) > 1)
    assert cluster.jobs() == jobs
    assert again.press_ctrl_c() == 130
    assert cluster.jobs() == []


@pytest.mark.usefixtures("no_report")
def test_a_race_and_a_study_run_in_job_arrays(amk, root, cluster, read, tmp_path):
    flags = ("--encoding=Auto,Seq", "--order=given", "--slurm", "--tasks=4", "--budget=0.1")
    race = (amk.path, "compare", root / "examples/roster.opb", "-o", tmp_path, *flags)
    python = f"AMK_PYTHON={os.environ['AMK_PYTHON']}"
    assert "Slurm job" in cluster.run("env", python, *race, "--sbatch=--time=5").stderr
    assert "unsat" in read(tmp_path / "results.json").labels()
    assert (tmp_path / "best.cnf").exists() and not cluster.jobs()
    cluster.run("env", python, *race, "--all", "--replicates=4")
    assert len(read(tmp_path / "results.json").rows) == 8
