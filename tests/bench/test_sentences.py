"""Each sentence on the page of a real comparison is held against its runs, and each command is run.

A sentence that no pattern here knows fails the test.
"""

import html
import json
import re
import shlex
from collections import Counter
from statistics import geometric_mean

import pytest

from plots.report.sections import methods

NUMBER = r"([\d.,]+(?:e-?\d+)?)"
PATTERNS = {}
# These state a method, and say nothing of the runs.
FIXED = " ".join(
    [
        methods.TIMING,
        methods.RULE_OF_COMPARISONS,
        "Another solver's time includes its start and reading, and amk's does not.",
        "The times of your own contenders leave out the making of their clauses.",
        "This command measures all again: verdicts.json has every rival's ratio and interval.",
        "runs.csv has every run.",
    ]
)


def sentence(pattern):
    return lambda check: PATTERNS.setdefault(pattern, check)


def number(text):
    return float(text.replace(",", ""))


def near(text, value):
    return number(text) == pytest.approx(value, rel=0.06)


def names(text):
    return re.split(", | and ", text)


class Page:
    def __init__(self, folder):
        self.folder, self.text = folder, (folder / "index.html").read_text()
        results = json.loads((folder / "results.json").read_text())
        self.context, self.rows = results["context"], results["benchmarks"]
        (self.found,) = self.context["amk_compare"]
        self.table = {line["contender"]: line for line in self.found["table"]}
        self.judged = [row for row in self.rows if row.get("stage") != "screen"]
        self.models = {row["input"] for row in self.rows}

    def elements(self, pattern):
        found = re.findall(pattern, self.text.partition("<script>")[0], re.DOTALL)
        return [html.unescape(re.sub("<.*?>", "", one)) for one in found]

    def ratio(self, top, bottom):
        """From the rows alone: over pairs in each model, and then over models."""
        times = {(r["contender"], r["input"], r["seed"]): r["real_time"] for r in self.judged}
        by_model = {}
        for (name, model, seed), time in times.items():
            if name == top and (bottom, model, seed) in times:
                by_model.setdefault(model, []).append(time / times[bottom, model, seed])
        return geometric_mean(map(geometric_mean, by_model.values()))

    def beats(self, choice, rival):
        return self.ratio(rival, choice) >= 0.94 * self.table[rival]["low"] > 0.94 * 1.05


@sentence(r"Keep the default, (\S+)\.")
def keeps(page, name):
    return name == "Auto" and page.found["flags"][:2] == ["--encoding", "Auto"]


@sentence(rf"Use (\S+)\. It is {NUMBER} times as fast as the default \(95% interval (.*?)\).*\.")
def advises(page, name, gain, interval):
    low, _, high = interval.split()
    usual = page.table["Auto"]
    is_told = near(low, usual["low"]) and near(high, usual["high"])
    return is_told and near(gain, page.ratio("Auto", name)) and page.ratio("Auto", name) > 1.05


@sentence(r"Of those named, (\S+) did best\. The default did not run\.")
def did_best(page, name):
    return "Auto" not in page.table and all(page.ratio(one, name) > 0.999 for one in page.table)


@sentence(r"Winner: (\S+) beat (.*?)(?: on fresh replicates)?\.")
def wins(page, name, rivals):
    finalists = {row["contender"] for row in page.judged}
    return (
        all(page.beats(name, one) for one in finalists - {name}) and names(rivals)[0] in finalists
    )


@sentence(
    rf"Tie: (\S+) is not shown to beat (.*?)(?: by over 5%)?, and is (?:no slower|at most {NUMBER}"
    r" times as slow)(?: on these models)?\."
)
def ties(page, name, rivals, most):
    standing = [one for one in names(rivals) if one in page.table]
    slowest = max(page.ratio(name, one) for one in standing)
    return not any(page.beats(name, one) for one in standing) and slowest < 1.06 * float(most or 1)


@sentence(
    r"Needs more (?:time|models): (\S+) is not shown to beat (.*?), nor to be close"
    r"(?:, as the ratios differ between them|\. Try --\w+ \w+)\."
)
def doubts(page, name, rivals):
    return not any(page.beats(name, one) for one in names(rivals) if one in page.table)


@sentence(r"Needs more time: (.*?)\. Try --\w+ \w+\.")
def lacks(page, causes):
    idle = len(page.table.keys() - {row["contender"] for row in page.rows})
    holds = {
        f"{idle} contenders? never ran": idle > 0,
        "too few runs finished for an interval": len({row["seed"] for row in page.judged}) < 3,
        r"\S+ won the final, which had no room for .*": "screen" in page.rows[0].values(),
    }
    return all(
        any(re.fullmatch(said, cause) and holds[said] for said in holds)
        for cause in causes.split(", and ")
    )


@sentence(rf"(\S+) led the default by a factor of {NUMBER}, which may be chance\.")
def led(page, name, lead):
    return near(lead, page.ratio("Auto", name))


@sentence(
    rf"(\S+) takes {NUMBER} times the time of (\S+), the best built-in contender"
    rf" \(95% interval {NUMBER} to {NUMBER}\)\."
)
def own(page, name, ratio, best, low, high):
    built_in = {row["contender"] for row in page.judged} - {name}
    is_best = all(page.ratio(one, best) > 0.999 for one in built_in)
    return is_best and near(ratio, page.ratio(name, best)) and number(low) <= number(high)


@sentence(r"The model is (satisfiable|unsatisfiable)\.")
def answers(page, answer):
    return {row["label"] for row in page.judged} - {"timeout"} == {answer.removesuffix("isfiable")}


@sentence(r"(\S+) optimises by the strategy (\w+)\.")
def optimises(page, name, strategy):
    return name == page.found["choice"] and strategy == (name.partition("+")[2] or "Mixed")


@sentence(r"Intervals are over (\d+) models\.")
def reaches(page, count):
    return int(count) == len(page.models)


@sentence(r"The family splits: (\S+) is ahead on .*? Compare the two parts apart\.")
def splits(page, rival):
    return rival in page.table and len(page.models) > 1


@sentence(r"The folder has a CNF for (\d+) models, each as NAME\.best\.cnf\.")
def hands_over(page, count):
    return int(count) == len(list(page.folder.glob("*.best.cnf"))) == len(page.models)


@sentence(r"The CNF: (best\.cnf)")
def links(page, name):
    return (page.folder / name).exists()


@sentence(r"(\d+) variables, (\d+) clauses?, (\d+) cardinality constraint: 1 x at least 2 of 4")
def describes(_, *counts):
    return counts == ("4", "1", "1")


@sentence(r"amk report · (\d+) runs in \d+ cells? · (\S+)")
def byline(page, runs, day):
    return int(runs) == len(page.rows) and page.context["date"].startswith(day)


@sentence(
    r"Machine: (.*?)\. Program: amk (\S+),.*? Limits of one measurement: (.*?)\. Study: .*?\."
)
def machine_and_limits(page, machine, version, limits):
    context = page.context
    is_timed = ("10 s" in limits) == (context.get("amk_timeout_s") == 10)
    return context["amk_cpu"] in machine and version == context["amk_version"] and is_timed


@sentence(r"Solvers: (.*?)\. Runs on (\S+): (.*?); replicates of a case: (?:\d+ to )?(\d+)\.")
def runs(page, solvers, host, labels, most):
    counts = Counter(row["label"] for row in page.rows)
    return (
        all(row.get("program", "cadical") in solvers and row["host"] == host for row in page.rows)
        and set(labels.split(", ")) == {f"{count} {label}" for label, count in counts.items()}
        and int(most) == max(Counter(row["name"] for row in page.rows).values())
    )


@sentence(r"The machine was busy: runs had a processor for (\d+)% of their time\.")
def busy(page, percent):
    answered = [row for row in page.rows if row["label"] in ("sat", "unsat")]
    used, passed = (sum(row[key] for row in answered) for key in ("cpu_time", "real_time"))
    return abs(int(percent) - 100 * used / passed) < 1


@sentence(r"A race screens its contenders, and judges only the fresh replicates of its final\.")
def screens(page):
    screened = {row["seed"] for row in page.rows if row["stage"] == "screen"}
    return screened and not screened & {row["seed"] for row in page.judged}


def check_sentences(page):
    title = f"{page.found['model']} on cadical: "
    for paragraph in page.elements(r"<p\b.*?</p>"):
        left = paragraph.removeprefix(title)
        while left and left not in FIXED:
            match = next(filter(None, (re.match(pattern, left) for pattern in PATTERNS)), None)
            assert match, f"nothing checks: {left}"
            assert PATTERNS[match.re.pattern](page, *match.groups()), match[0]
            left = left[match.end() :].strip()


def check_one_interval(page):
    """Of two contenders on one model, in verdicts.json and in the table."""
    (cell,) = json.loads((page.folder / "verdicts.json").read_text())
    ((rival, told),) = cell["ratios"].items()
    line = page.found["table"][1]
    ends = line["low"], line["high"]
    expected = ends if line["contender"] == rival else (1 / ends[1], 1 / ends[0])
    assert (told["low"], told["high"]) == pytest.approx(expected, rel=0.006)


@pytest.fixture
def models(tmp_path):
    """Two of the items, whose costs are 3, 4, 5 and so on."""
    for size in (4, 5, 6):
        costs = " ".join(f"+{n + 2} x{n}" for n in range(1, size + 1))
        row = " ".join(f"+1 x{n}" for n in range(1, size + 1))
        (tmp_path / f"m{size}.opb").write_text(f"min: {costs};\n{row} >= 2;\n+1 x1 +1 x4 >= 1;\n")
    return sorted(tmp_path.glob("*.opb"))


SLOW = "slow=sleep 0.1; echo s OPTIMUM FOUND; echo v x1 x2 # {}"


@pytest.mark.parametrize(
    ("count", "flags", "status"),
    [
        (3, ["--all", "--optimize", "--strategy=Mixed,Descend", "--program", SLOW], 30),
        (3, ["--all", "--bound=6", "--encoding=Seq,Adder", "--order=given,random"], 0),
        (1, ["--encoding=Seq", "--order=given"], 0),
    ],
)
def test_a_page_says_what_its_runs_show(amk, request, models, tmp_path, count, flags, status):
    printed = amk("compare", *models[:count], *flags, "-o", "out", cwd=tmp_path).stdout
    page = Page(tmp_path / "out")
    check_sentences(page)

    follow, again = page.elements("<code>.*?</code>")
    assert set(re.findall("^(?:Made by|Run): (.*)", printed, re.MULTILINE)) == {follow}
    made = amk(*shlex.split(follow)[1:], status=status).stdout
    assert "o 7\n" in made if status else made == min(page.folder.glob("*.cnf")).read_text()
    if count == 1:
        check_one_interval(page)

    request.getfixturevalue("no_report")
    amk(*shlex.split(again)[1:], cwd=tmp_path)
    rows = json.loads((tmp_path / "again/results.json").read_text())["benchmarks"]
    assert {(r["name"], r["input"]) for r in rows} == {(r["name"], r["input"]) for r in page.rows}
