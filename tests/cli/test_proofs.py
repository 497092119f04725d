"""`--proof`, as a user runs it, with the real checker."""

import gzip
import itertools
import json
import os
import random
import re
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest

OPTIMUM, SATISFIABLE, UNSATISFIABLE = 30, 10, 20
COVER = "min: 3 x1 2 x2 4 x3 ;\n1 x1 1 x2 >= 1 ;\n2 x1 2 x2 2 x3 >= 3 ;\n"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(name, text):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return name


def files():
    return sorted(path.name for path in Path().iterdir())


def command_in(stderr):
    return stderr.split("check the proof with: ")[1].splitlines()[0]


def verdict(command):
    """All that the checker says after its greeting, so that a warning fails a test too."""
    run = subprocess.run(command, shell=True, capture_output=True, text=True, check=False)
    return "\n".join(run.stdout.splitlines()[1:]) if run.returncode == 0 else "rejected"


def bounds(lower, upper):
    return f"s VERIFIED BOUNDS {lower} <= obj <= {upper}"


def pigeons(holes, objective=""):
    rows = [[f"p{bird}_{hole}" for hole in range(holes)] for bird in range(holes + 1)]
    text = "".join(" ".join(f"1 {x}" for x in row) + " >= 1 ;\n" for row in rows)
    for column in zip(*rows, strict=True):
        text += " ".join(f"1 {x}" for x in column) + " <= 1 ;\n"
    return objective + text


def hard_cut():
    """No solver proves the largest cut of this graph in a test's time."""
    pick = random.Random(1)
    edges = [pick.sample(range(1, 121), 2) for _ in range(1500)]
    return "".join(f"1 {a} {b} 0\n1 -{a} -{b} 0\n" for a, b in edges)


@pytest.mark.parametrize(
    ("name", "text", "cost"),
    [
        ("a.opb", COVER, 5),
        ("a.opb", COVER.replace("\n", "\r\n") + "* Müller\n\n", 5),
        ("a.opb", "min: -3 ann +2 ~x7 5;\n@one +1 ann +1 x7 <= 1; * why\n-5 x7 -5 end = -5;\n", 4),
        ("a.opb", "min: 1 x5000000 1 x2 ;\n1 x5000000 2 x2 1 x9 >= 4 ;\n", 2),
        ("a.opb", "min: 1 x400000 1 x2 ;\n1 x400000 1 x2 1 x9 1 x8 >= 3 ;\n", 1),
        ("a.opb", "* #name= 1 ann\nmin: 2 x1 3 x2 ;\n1 x1 1 x2 = 1 ;\n", 2),
        ("a.txt", COVER, 5),
        ("a.wcnf", "c why\nh 1 2 0\n3 -1 0\n0 1 3 0\n4 0\n2 -2 -1 0 5 -2\n 3 0\n1 -3 0\n", 5),
        ("a.wcnf", "h 400000 2 0\n3 -2 0\n2 -400000 7 0\n1 -7 0\n", 1),
        ("a.txt", "h 1 0\n2 -1 0\n", 2),
        ("a.opb.gz", gzip.compress(COVER.encode()), 5),
    ],
)
def test_an_optimum_is_checked_against_the_users_own_file(amk, name, text, cost):
    run = amk("optimize", saved(name, text), "--proof", "p", status=OPTIMUM)
    assert name in command_in(run.stderr)
    assert verdict(command_in(run.stderr)) == bounds(cost, cost)
    assert files() == [name, "p"]


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("a.opb", "max: 3 x1 2 x2 ;\n1 x1 1 x2 <= 1 ;\n", -3),
        ("a.opb", "min: -2 aa bb +1 cc ;\n1 aa 1 cc != 1 ;\n", -1),
        ("a.opb", "min: 1 a\n 2 b ;\n1 a 1 b >= 1 ;\n", 1),
        ("a.opb", "min: 1 x1 1 x2 ;\n1 x1 >= 1 ; 1 x2 >= 1 ;\n", 2),
        ("a.opb", b"min: 1 x1 ;\n* M\xfcller\n1 x1 >= 1 ;\n", 1),
        ("a.opb", "* hi\rmin: 1 x1 ;\r1 x1 >= 1 ;\r", 1),
        ("a.wcnf", "c hi\rh 1 0\n3 -1 0\n", 3),
        ("a.opb", "min: 1 x1 1 x2 ;\n+-1 x1 +1 x2 >= 1 ;\n", 1),
        ("a.opb", "min: 0.5 x1 0.25 x2 ;\n1 x1 1 x2 >= 1 ;\n", 25),
        ("a.opb", "min: 1 x1 2 x2 1 x3 ;\nx1 ==> 3 x2 2 x3 >= 4 ;\n1 x1 >= 1 ;\n", 4),
        ("a.wbo", "soft: 9 ;\n[4] 1 x1 >= 1 ;\n[3] 2 ~x1 1 x2 = 3 ;\n1 x2 <= 0 ;\n", 3),
        ("a.wcnf", "p wcnf 2 3 9\n9 1 2 0\n3 -1 0\n2 -2 1 0\n", 2),
        ("a.lp", "Maximize\n 3 x + 5 y\nSubject To\n 2 x + 3 y <= 20\nGeneral\n x y\nEnd\n", -33),
    ],
)
def test_a_model_that_the_checker_would_not_read_is_written_plainly(amk, name, text, value):
    run = amk("optimize", saved(name, text), "--proof", "p", status=OPTIMUM)
    assert command_in(run.stderr) == "veripb p.opb p"
    assert verdict("veripb p.opb p") == bounds(value, value)


@pytest.mark.parametrize(
    ("name", "text", "flags", "status", "expected"),
    [
        ("a.opb", pigeons(5), (), UNSATISFIABLE, "s VERIFIED UNSATISFIABLE"),
        ("a.opb", pigeons(5), ("-e", "Seq"), UNSATISFIABLE, "s VERIFIED UNSATISFIABLE"),
        ("a.opb", pigeons(3, "min: 1 p0_0 ;\n"), (), UNSATISFIABLE, bounds("INF", "INF")),
        ("a.opb", "2 x1 2 x2 >= 9 ;\n", (), UNSATISFIABLE, "s VERIFIED UNSATISFIABLE"),
        (
            "a.cnf",
            "p cnf 2 3\n1 2 1 0\n-1 0\n-2 0\n",
            (),
            UNSATISFIABLE,
            "s VERIFIED UNSATISFIABLE",
        ),
        ("a.cnf", "p cnf 3 1\n1 2 0\n", (), SATISFIABLE, "s VERIFIED SATISFIABLE"),
        ("a.cnf", "p cnf 0 0\n", (), SATISFIABLE, "s VERIFIED SATISFIABLE"),
        ("a.opb", "min: 2 x1 7 ;\n1 x1 >= 1 ;\n", (), SATISFIABLE, bounds(7, 9)),
        ("a.opb", COVER, ("--bound", 4), UNSATISFIABLE, bounds(5, "INF")),
        ("a.opb", COVER, ("--bound", -9), UNSATISFIABLE, bounds(-8, "INF")),
        ("a.opb", COVER, ("--bound", 5), SATISFIABLE, bounds(0, 5)),
    ],
)
def test_a_decision_is_checked(amk, name, text, flags, status, expected):
    amk("solve", saved(name, text), *flags, "--proof", "p", status=status)
    assert verdict(f"veripb {name} p") == expected


def test_a_spoiled_proof_or_another_model_is_rejected(amk):
    amk("solve", saved("a.opb", pigeons(4)), "-e", "Seq", "--proof", "p", status=UNSATISFIABLE)
    lines = Path("p").read_text().splitlines(keepends=True)
    assert not any(line.startswith("a ") for line in lines)
    saved("easier.opb", pigeons(4).replace(" >= 1 ;", " >= 0 ;", 1))
    assert verdict("veripb easier.opb p") == "rejected"
    for spoiled in (lines[:-1], lines[: len(lines) // 3] + lines[-3:]):
        assert verdict(f"veripb a.opb {saved('spoiled', ''.join(spoiled))}") == "rejected"
    amk("optimize", saved("b.opb", COVER), "--proof", "p", status=OPTIMUM)
    saved("spoiled", Path("p").read_text().replace("BOUNDS 5 5", "BOUNDS 6 6"))
    assert verdict("veripb b.opb spoiled") == "rejected"


@pytest.mark.parametrize("stop", [None, signal.SIGINT, signal.SIGTERM])
def test_a_stopped_run_proves_the_bounds_that_it_printed(amk, stop):
    command = [amk.path, "optimize", saved("a.wcnf", hard_cut()), "--proof", "p"]
    with subprocess.Popen(
        command + ([] if stop else ["--timeout", "0.3"]), stdout=subprocess.PIPE, text=True
    ) as process:
        output = process.stdout.readline() if stop else ""
        if stop:
            time.sleep(0.2)
            process.send_signal(stop)
        output += process.stdout.read()
    costs = [line[2:] for line in output.splitlines() if line.startswith("o ")]
    lower = int(output.split("c lower bound ")[1].split()[0])
    # The proof hears of a bound first, so it may be one ahead.
    proved = re.fullmatch(bounds(r"(\d+)", r"(\w+)"), verdict("veripb a.wcnf p"))
    assert lower <= int(proved[1])
    assert float(proved[2]) <= float(costs[-1] if costs else "INF")


def test_a_proof_with_cuts_can_be_concluded_after_any_line(amk):
    pick = random.Random(3)
    terms = [" ".join(f"{pick.randint(10, 999)} x{n}" for n in range(1, 41)) for _ in range(3)]
    saved("a.opb", f"min: {terms[0]} ;\n{terms[1]} >= 9000 ;\n{terms[2]} >= 9000 ;\n")
    amk("optimize", "a.opb", "--proof", "p", status=OPTIMUM)
    lines = Path("p").read_text().splitlines(keepends=True)
    first_cut = next(place for place, line in enumerate(lines) if "subproof" in line)
    ending = "output NONE;\nconclusion NONE;\nend pseudo-Boolean proof;\n"
    saved("stopped", "".join(lines[: first_cut + 1]) + ending)
    assert verdict("veripb a.opb stopped") == "s VERIFIED NO CONCLUSION"


def test_the_proof_of_a_formula_fits_that_formula_alone(amk):
    text = "3 x1 4 x2 5 x3 6 x4 2 x5 <= 10 ;\n1 x1 1 x2 1 x3 1 x4 1 x5 1 x6 1 x7 1 x8 = 3 ;\n"
    run = amk("encode", saved("a.opb", text), "-o", "a.cnf", "--proof", "p")
    command = command_in(run.stderr)
    assert verdict(command).startswith("s VERIFIED OUTPUT DERIVABLE")
    lines = Path("a.cnf").read_text().splitlines()
    clauses = [line.split()[:-1] for line in lines if line[0] not in "cp"]
    rows = ["".join(f"1 x{x} ".replace("x-", "~x") for x in c) + ">= 1 ;\n" for c in clauses]
    saved("p.cnf.opb", "".join(rows))
    assert verdict(command).startswith("s VERIFIED OUTPUT DERIVABLE")
    saved("p.cnf.opb", "".join(rows) + "1 x8 >= 1 ;\n")
    assert verdict(command) == "rejected"


@pytest.mark.parametrize(
    ("flags", "remedy"),
    [
        (("--encoding", "Native"), "--encoding Auto"),
        (("--solver", "z3"), "--solver cadical"),
        (("--solver", "minisat"), "--solver cadical"),
        (("--solver", "cadical+elim=0"), "--solver cadical"),
        (("--encoding", "./never-run"), "--encoding "),
        (("--assume", "x1"), "--assume"),
        (("--solutions", "2"), "--solutions"),
        (("--threads", "2"), "--threads"),
    ],
)
def test_what_cannot_be_certified_is_refused_before_reading(amk, flags, remedy):
    Path(saved("never-run", "#!/bin/sh\ntouch ran\n")).chmod(0o755)
    assert remedy in amk("optimize", "absent.opb", *flags, "--proof", "p", status=2).stderr
    assert files() == ["never-run"]


def test_no_file_of_the_users_is_replaced(amk):
    assert (
        "replace an input"
        in amk("solve", saved("a.opb", COVER), "--proof", "a.opb", status=2).stderr
    )
    saved("b.opb", "max: 1 x1 ;\n")
    assert "a.opb" in amk("optimize", "b.opb", "--proof", "a", status=2).stderr
    assert "same file" in amk("encode", "a.opb", "-o", "p", "--proof", "./p", status=2).stderr
    assert Path("a.opb").read_text() == COVER
    for _ in range(2):
        amk("optimize", "b.opb", "--proof", "p", status=OPTIMUM)


def test_no_earlier_proof_passes_for_that_of_a_run_without_one(amk):
    prove = ("optimize", saved("a.opb", "max: 1 x1 ;\n"), "--proof", "p")
    amk(*prove, status=OPTIMUM)
    amk("optimize", saved("bad.opb", "min: 1 x1"), "--proof", "p", status=2)
    assert verdict("veripb p.opb p") == bounds(-1, -1)
    os.mkfifo("never")
    amk("optimize", "never", "--timeout", "0.05", "--proof", "p")
    assert "p" not in files()
    amk(*prove, status=OPTIMUM)
    saved("b.opb", "max: 1 x1 ;\n1 x1 1 x2 >= 1 ;\n")
    amk("encode", "b.opb", "--max-literals", "1", "--proof", "p", status=3)
    assert "p" not in files()


def test_a_full_disk_is_an_error_and_leaves_no_file(amk):
    def fill_the_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    run = amk(
        "optimize",
        saved("a.wcnf", hard_cut()),
        "--proof",
        "p",
        status=None,
        preexec_fn=fill_the_disk,
    )
    assert run.returncode not in (0, SATISFIABLE, UNSATISFIABLE, OPTIMUM)
    assert "cannot write p" in run.stderr
    assert files() == ["a.wcnf"]


def test_json_names_the_check(amk):
    run = amk("optimize", saved("a b.opb", COVER), "--proof", "p", "--json", status=OPTIMUM)
    assert verdict(json.loads(run.stdout)["check"]) == bounds(5, 5)


def test_each_certified_choice_proves_a_knapsack(amk):
    pick = random.Random(2)
    items = [(pick.randint(1, 30), pick.randint(1, 30)) for _ in range(9)]
    best = max(
        sum(value for value, _ in chosen)
        for size in range(5)
        for chosen in itertools.combinations(items, size)
        if sum(weight for _, weight in chosen) <= 50
    )
    values, weights, ones = (
        " ".join(f"{weight(item)} x{number}" for number, item in enumerate(items, 1))
        for weight in (lambda item: -item[0], lambda item: item[1], lambda _: 1)
    )
    saved("a.opb", f"min: {values} ;\n{weights} <= 50 ;\n{ones} <= 4 ;\n")
    listed = json.loads(amk("list", "--json").stdout)
    for table, flag in (
        ("weighted_encodings", "--weighted"),
        ("objective_encodings", "--objective"),
    ):
        for entry in listed[table]:
            status = OPTIMUM if entry["certified"] else 2
            flags = (flag, entry["name"], "--strategy", "Descend", "--proof", "p")
            amk("optimize", "a.opb", *flags, status=status)
            assert verdict("veripb a.opb p") == bounds(-best, -best)
