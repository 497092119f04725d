"""A made-up study in the shape of the default run. Times follow sizes, so its truths are known."""

import math
import random

from synthetic import CONTEXT, rows

SOLVERS = {"cadical": 1, "z3": 6}
SIZES = {
    "Naive": lambda n, k: math.comb(n, k + 1),
    "Seq": lambda n, k: 2 * n * k + n - 3 * k - 1,
    "Knuth": lambda n, k: 2 * k * (n - k) + n - 2 * k,
    "Totalizer": lambda n, k: n * (k + 3),
    "ModTotalizer": lambda n, k: int(n * (6 + k**0.5)),
    "SortNetwork": lambda n, k: int(n * math.log2(n) ** 2),
    "CardNetwork": lambda n, k: int(1.5 * n * math.log2(k + 2) ** 2),
    "Bdd": lambda n, k: 2 * k * (n - k) + 2 * n,
    "Adder": lambda n, k: 7 * n - 12,
    "Compact": lambda n, k: int(n * (1.2 + k**0.7)),
    "Ladder": lambda n, k: 4 * n,
    "Bitwise": lambda n, k: n * n.bit_length(),
    "Bimander": lambda n, k: n * n.bit_length() - n // 2,
    "Commander": lambda n, k: 3 * n,
    "Product": lambda n, k: int(2 * n + 4 * n**0.5 + 3 * n**0.25),
}
AT_MOST_ONE = list(SIZES)[10:]
GENERAL = list(SIZES)[:10]
HIDATO = {
    "Direct": ("sat", 1),
    "DirectPlain": ("sat", 20),
    "Guided": ("sat", 2),
    "Edges": ("sat", 3),
    "Successor": ("sat", 6),
    "Int": ("smt", 2),
    "IntPlain": ("smt", 200),
    "BitVec": ("smt", 10),
    "Position": ("smt", 30),
}
PROBLEMS = {
    "Pigeonhole/{}/{}/holes:4/capacity:2/pigeons:": 8,
    "NoSquare/{}/{}/size:6/points:": 24,
    "Zarankiewicz/{}/{}/size:5/ones:": 12,
    "Queens/{}/{}/size:7/queens:": 3,
    "NoProgression/{}/{}/size:30/members:": 12,
}
TIMEOUT = 1

FULL_CONTEXT = CONTEXT | {
    "amk_version": "0.1.0",
    "amk_compiler": "GNU 14.2",
    "amk_os": "Linux 6.1",
    "num_cpus": 2,
    "amk_suite": "quick",
    "amk_timeout_s": TIMEOUT,
    "amk_memory_bytes": 2**31,
    "amk_replicates": 7,
    "amk_flags": [],
    "amk_solvers": {
        "cadical": {"version": "3.0.1", "options": "factor=0"},
        "cadical+factor=1": {"version": "3.0.1", "options": "factor=1"},
        "z3": {"version": "5.1.0", "options": ""},
    },
    "amk_encodings": {
        name: {
            "max_k": 1 if name in AT_MOST_ONE else None,
            "arc_consistent": name not in ("Adder", "ModTotalizer"),
            "paper": "Author and Author 2005",
        }
        for name in SIZES
    },
    "amk_hidato_encodings": {name: {"kind": kind} for name, (kind, _) in HIDATO.items()},
    "amk_hidato_sample": {
        "name": "example",
        "puzzle": [[1, 0, 0], [0, -1, 0], [0, 6, 0]],
        "solution": [[1, 2, 3], [8, -1, 4], [7, 6, 5]],
    },
}


def measure(name, seconds, label="sat", noise=0.03, replicates=7, **fields):
    rng = random.Random(name)
    made = []
    for row in rows(name, [seconds * rng.lognormvariate(0, noise) for _ in range(replicates)]):
        time = row["real_time"]
        phases = {"encode_s": 0.1 * time, "load_s": 0.6 * time, "solve_s": 0.3 * time}
        row |= {"label": label} | phases | fields | ({"expected": label} if label != "ok" else {})
        made.append(row | ({"label": "timeout", "real_time": TIMEOUT} if time > TIMEOUT else {}))
    return made


def sized(name, clauses, seconds, label="sat", **fields):
    if clauses > 5e6:
        return rows(name, [0], "too-large", clauses=float(min(clauses, 10**300)))
    return measure(name, seconds, label, clauses=clauses, literals=3 * clauses, **fields)


def exactly(points, encodings=("Naive", "Seq"), solvers=SOLVERS, **fields):
    made = []
    for solver in solvers:
        for n, k in points:
            for encoding in encodings:
                clauses = min(SIZES[encoding](n, k) + SIZES[encoding](n, n - k), 10**300)
                name = f"Exactly/{encoding}/{solver}/n:{n}/k:{k}"
                seconds = SOLVERS[solver] * (clauses + 50) * 2e-7
                effort = {"vars": n * n, "conflicts": 0, "decisions": n, "propagations": n * n}
                made += sized(name, clauses, seconds, **effort | fields)
    return made


def triangle(sizes):
    return [(n, k) for n in sizes for k in range(1, n)]


def encode(points):
    made = []
    for n, k in points:
        for encoding in GENERAL + AT_MOST_ONE * (k == 1):
            clauses = min(SIZES[encoding](n, k), 10**300)
            added = {"Seq": (n - 1) * k, "Knuth": k * (n - k)}.get(encoding, int(2.1 * n**0.5))
            name = f"Encode/{encoding}/none/n:{n}/k:{k}"
            made += sized(name, clauses, clauses * 2e-9, "ok", vars=n + added)
        made += measure(f"Encode/Memset/none/n:{n}/k:{k}", SIZES["Seq"](n, k) * 1e-9, "ok")
    return made


def searched(name, encoding, seconds, label, n, k):
    clauses = SIZES.get(encoding, SIZES["Seq"])(n, k)
    effort = {"vars": n * k, "conflicts": int(seconds * 1e5), "decisions": int(seconds * 2e5)}
    return sized(name, clauses, seconds * (clauses / n / k) ** 0.7, label, noise=0.25, **effort)


def clash(points):
    return [
        row
        for n, k in points
        for encoding in GENERAL + AT_MOST_ONE * (k == 1)
        for row in searched(
            f"Clash/{encoding}/cadical/n:{n}/k:{k}", encoding, 1e-5 * n * 2**k, "unsat", n, k
        )
    ]


def problems(patterns=PROBLEMS):
    """A random order costs 4 times, a grouped one saves half; the option and Native cost 3."""
    made = []
    for index, pattern in enumerate(patterns):
        for step, label in enumerate(("sat", "unsat")):
            variants = [("cadical", "", 1), ("z3", "", 2)]
            if label == "unsat" and index < 2:
                variants += [("cadical", "/order:random", 4), ("cadical", "/order:grouped", 0.5)]
                variants += [("cadical+factor=1", "", 3)]
            for solver, order, cost in variants:
                for encoding in GENERAL + ["Native"] * (solver == "z3"):
                    name = pattern.format(encoding, solver) + f"{PROBLEMS[pattern] + step}{order}"
                    seconds = 0.002 * (1 + index) * (1 + 4 * step) * cost
                    made += searched(
                        name,
                        encoding,
                        seconds * (1 + 2 * (encoding == "Native")),
                        label,
                        25,
                        3 + index,
                    )
    return made


def realistic():
    """Two cells for each topic of the advice. Auto is the fastest but on at-most-one."""
    topics = {
        "Pigeonhole": "at-most-one",
        "Cover": "long counter",
        "Knapsack": "weights",
        "Roster": "objective",
    }
    return [
        row
        for workload, topic in topics.items()
        for size in (1, 2)
        for name, cost in (
            ("Auto", 3 if workload == "Pigeonhole" else 1),
            ("Totalizer", 2),
            ("Seq", 4),
        )
        for row in measure(f"{workload}/{name}/cadical/size:{size}", 0.05 * cost, topic=topic)
    ]


def hidato(puzzles=15, encodings=HIDATO):
    made = []
    for index in range(puzzles):
        cells, label = (6 + index // 2) ** 2, "unsat" if index % 5 == 4 else "sat"
        facts = {"cells": cells, "clues": cells * (1 + index % 4) // 10, "vars": cells}
        for encoding in encodings:
            kind, cost = HIDATO[encoding]
            size = {"clauses" if kind == "sat" else "assertions": cells**2 * cost}
            settled = {"settled_by_pruning": 0 if "Plain" in encoding else 1 / (1 + index)}
            for solver in (
                ["z3"] if kind == "smt" else SOLVERS if "Direct" in encoding else ["cadical"]
            ):
                name = f"Hidato/{encoding}/{solver}/set:random/puzzle:p{index}"
                seconds = 2e-7 * cells**2 * cost * SOLVERS[solver]
                made += measure(name, seconds, label, 0.2, **facts, **size, **settled)
                if encoding == "Direct" and solver == "cadical":
                    made += measure(f"{name}/prune:off", 9 * seconds, label, 0.2, **facts, **size)
    return made


def default_run():
    """About 10,000 rows."""
    sparse = [(n, k) for n in (16, 18, 20, 24, 100, 300, 1000) for k in (1, 2, n // 2, n - 1)]
    encoded = [(n, k) for n in (20, 100, 1000, 10000) for k in (1, 2, 10, 100) if k < n]
    return [
        *exactly(triangle(range(4, 15)) + sparse),
        *exactly([(20, 10), (100, 50)], GENERAL[2:]),
        *encode(encoded),
        *clash([(n, k) for n in (8, 12, 16) for k in (1, 2, 4, 6, 8) if k <= n // 2]),
        *problems(),
        *realistic(),
        *hidato(),
    ]


def race(model, best, outcome, table=(), **fields):
    """An entry of the context's `amk_compare`."""
    lines = [
        {"contender": name, "status": "ran", "ratio": ratio, "low": None, "seconds": ratio}
        for name, ratio in table
    ]
    texts = {"summary": "Two constraints.", "verdict": f"Use {best[0]}.", "command": "amk encode"}
    facts = {"model": model, "solver": "cadical", "outcome": outcome, "best": best, "table": lines}
    return facts | texts | fields


HOSTILE_NAMES = [
    "<script>document.title='run'<%2Fscript><img src=x onerror=alert(1)>",
    "=cmd|' C calc'!A0",
    "$\\frac{a$ _{x}^ 100%25 #1 & ~ \\input{x}",
    "_[link](x) `code` **b** | www.example.invalid",
    "$(touch pwned); 'a' \"b\" a+b.knf",
    "模型 " + "long" * 60,
]


def hostile_study():
    """Rows and context with those names wherever a user's text can stand."""
    made, races = [], []
    for index, name in enumerate(HOSTILE_NAMES):
        typed = name.replace("%2F", "/").replace("%25", "%")
        for encoding, seconds in (("Seq", 0.01), (name, 0.1)):
            made += measure(f"Model/{encoding}/cadical/model:{name}", seconds)
        if index % 2 == 0:
            made += measure(
                f"Hidato/Direct/{name}/set:{name}/puzzle:{name}", 0.01, cells=9, clues=2
            )
            texts = {"summary": typed, "verdict": typed, "command": typed}
            races.append(race(typed, [typed], "tie", [(typed, 1), ("Seq", 2)], **texts))
        made += rows(f"Model/Bdd/cadical/model:{name}", [1], "crash", note=typed)
    return made, FULL_CONTEXT | {"amk_compare": races, "amk_cpu": HOSTILE_NAMES[0]}
