"""Explanations, solutions and the Solver against brute force, and docs/questions.md."""

import copy
import doctest
import itertools
import operator
import os
import pickle
import random
import re
import signal
import threading
from pathlib import Path

import amk
import pytest

RELATIONS = {"<=": operator.le, ">=": operator.ge, "==": operator.eq, "!=": operator.ne}


class Twin:
    """Adds seeded statements to a model, and keeps each as a function of a point too."""

    def __init__(self, model, seed, integers):
        self.model, self.random = model, random.Random(seed)
        self.variables, self.domains, self.hard, self.soft = {}, {}, {}, {}
        self.goal, self.sign = (lambda _: 0), 1
        for index in range(3):
            self.add_variable(index < integers)

    def add_variable(self, is_integer=False):
        name = f"v{len(self.variables)}"
        self.domains[name] = (-1, 0, 2, 3) if is_integer else (0, 1)
        self.variables[name] = (
            self.model.integer_in(self.domains[name], name)
            if is_integer
            else self.model.boolean(name)
        )

    def draw_sum(self):
        terms = [(self.random.randint(-2, 3), name) for name in self.variables]
        terms = self.random.sample(terms, 3)
        return lambda point: sum(weight * point[name] for weight, name in terms)

    def add_row(self, weight=None):
        name = f"r{len(self.hard) + len(self.soft)}"
        total, bound = self.draw_sum(), self.random.randint(0, 2)
        relation = RELATIONS[self.random.choice(list(RELATIONS))]
        self.model.add(relation(total(self.variables), bound), name=name, weight=weight)
        rows = self.hard if weight is None else self.soft
        rows[name] = lambda point: (weight or 1) * (not relation(total(point), bound))

    def set_objective(self):
        self.goal, self.sign = self.draw_sum(), self.random.choice([1, -1])
        (self.model.minimize if self.sign > 0 else self.model.maximize)(self.goal(self.variables))

    def points(self, rows=None, assumed=()):
        for values in itertools.product(*self.domains.values()):
            point = dict(zip(self.domains, values, strict=True))
            if all(point[name.lstrip("-")] != name.startswith("-") for name in assumed) and not any(
                self.hard[name](point) for name in (self.hard if rows is None else rows)
            ):
                yield point

    def can_hold(self, rows=None, assumed=()):
        return next(self.points(rows, assumed), None) is not None

    def cost(self, point):
        return self.goal(point) + self.sign * sum(row(point) for row in self.soft.values())

    def ask(self, **options):
        booleans = [name for name, domain in self.domains.items() if len(domain) == 2]
        assumed = [
            self.random.choice(["", "-"]) + name
            for name in self.random.choices(booleans, k=self.random.randrange(4))
        ]
        hint = {name: self.random.choice(self.domains[name]) for name in self.domains}
        question = self.random.choice([self.model.solve, self.model.optimize])
        answer = question(assumed, hint=self.random.choice([None, hint]), **options)
        points = list(self.points(assumed=assumed))
        if not points:
            assert answer.status == "unsat" and set(answer.core) <= set(assumed)
            assert not self.can_hold(assumed=answer.core)
            return
        assert answer.values in points
        costs = {name: row(answer.values) for name, row in self.soft.items() if row(answer.values)}
        assert {row.name: row.cost for row in answer.broken} == costs
        if question == self.model.optimize:
            best = min(map(self.cost, points), key=lambda cost: self.sign * cost)
            assert (answer.status, answer.cost) == ("optimal", best)


@pytest.mark.parametrize("integers", [0, 2])
def test_a_solver_answers_a_run_of_changes_and_questions_as_brute_force_does(integers):
    for seed in range(25):
        twin = Twin(amk.Solver(), seed, integers)
        changes = [twin.add_row, twin.add_variable, twin.set_objective, lambda t=twin: t.add_row(3)]
        if integers:
            changes.append(lambda t=twin: t.add_variable(len(t.variables) < 6))
        for _ in range(8):
            twin.ask()
            twin.random.choice(changes)()
            twin.ask()


@pytest.mark.parametrize("integers", [0, 2])
def test_solutions_come_once_each_and_the_best_first(integers):
    for seed in range(20):
        twin = Twin(amk.Model(), seed, integers)
        twin.add_variable()
        twin.add_row()
        twin.add_row(2)
        twin.set_objective()
        for over in (None, ["v0", "v3"]):
            shown = operator.itemgetter(*(over or twin.domains))
            ranked = sorted(twin.points(), key=lambda point, t=twin: -t.sign * t.cost(point))
            best = {shown(point): twin.cost(point) for point in ranked}
            costs = sorted(best.values(), reverse=twin.sign < 0)
            found = list(twin.model.solutions(over=over))
            assert {shown(one.values): one.cost for one in found} == best
            assert [one.cost for one in found] == costs
            assert [one.cost for one in twin.model.solutions(3, over=over)] == costs[:3]
            unordered = twin.model.solutions(over=over, ordered=False)
            assert sorted(shown(one.values) for one in unordered) == sorted(best)


@pytest.mark.parametrize("integers", [0, 2])
def test_conflicts_are_minimal_and_no_fewer_rows_can_be_dropped(integers):
    for seed in range(15):
        twin = Twin(amk.Model(), seed, integers)
        while twin.can_hold():
            twin.add_row()
        twin.add_row()
        conflict, dropped = twin.model.explain(), twin.model.explain(drop=True)
        names = {row.name for row in conflict}
        assert conflict.minimal and not twin.can_hold(names)
        assert all(twin.can_hold(names - {name}) for name in names)
        assert dropped.minimal and twin.can_hold(twin.hard.keys() - {row.name for row in dropped})
        larger = itertools.combinations(twin.hard, len(twin.hard) - len(dropped) + 1)
        assert not any(map(twin.can_hold, larger))


def test_a_conflict_names_global_rows_and_no_definitions():
    model = amk.Model()
    x, y, z = (model.integer(1, 3, name) for name in "xyz")
    model.add_all_different([x, y, z], name="apart")
    model.add(x != 2, name="idle")
    model.add(model.maximum([x, y, z]) <= 2, name="low")
    assert [row.name for row in model.explain()] == ["apart", "low"]
    assert model.explain()[0].text == "all_different(x, y, z)"


def test_rows_are_spelled_with_their_expressions():
    model = amk.Model()
    x, y = model.integer(2, 9, "x"), model.integer(2, 9, "y")
    model.add(x + 2 * y <= 5, weight=3)
    assert [row.text for row in model.optimize().broken] == ["+1 x +2 y <= 5"]
    model.add_clause([model.holds(x >= 3), model.holds(model.maximum([x, y - 1]) > 9)])
    model.add(x * y <= 5)
    assert [row.text for row in model.explain()] == [
        "+1 (+1 x >= 3) +1 (+1 max(x, (+1 y -1)) > 9) >= 1",
        "+1 (x * y) <= 5",
    ]
    model = amk.Model()
    doubled = model.integer(0, 1)
    for _ in range(60):
        doubled = model.maximum([doubled, doubled])
    model.add(doubled >= 2)
    assert len(model.explain()[0].text) < 2000


def test_a_model_with_integers_goes_through_flatzinc(tmp_path):
    for seed in range(25):
        twin = Twin(amk.Model(), seed, 2)
        twin.add_variable()
        twin.add_variable()
        twin.set_objective()
        for weight in (None, 2, None, 3):
            twin.add_row(weight)
        twin.model.add_at_most([twin.variables[f"v{index}"] for index in (2, 3, 4)], 2)
        twin.hard["few"] = lambda point: point["v2"] + point["v3"] + point["v4"] > 2
        twin.model.to_file(tmp_path / "m.fzn.gz")
        twin.model = amk.read(tmp_path / "m.fzn.gz")
        found = [
            ({name: one.value(name) for name in twin.domains}, one.cost)
            for one in twin.model.solutions()
        ]
        expected = [(point, twin.cost(point)) for point in twin.points()]
        assert len(found) == len(expected) and all(one in expected for one in found)
    with pytest.raises(ValueError, match=r"\.fzn"):
        twin.model.to_file(tmp_path / "m.opb")


def pigeons(holes=14):
    """Easy, unless `all` is assumed: then no solver refutes it in hours."""
    solver = amk.Solver()
    seats = [[solver.variable() for _ in range(holes)] for _ in range(holes + 1)]
    for pigeon in seats:
        solver.add_clause([-solver.variable("all"), *pigeon])
    for hole in zip(*seats, strict=True):
        for clause in amk.at_most(hole, encoding="Naive"):
            solver.add_clause(clause)
    return solver


def workers():
    tasks = Path("/proc/self/task").iterdir()
    return {int(pid) for task in tasks for pid in (task / "children").read_text().split()}


def test_a_solver_can_be_asked_again_after_a_timeout_an_interrupt_and_a_crash():
    before = workers()
    with pigeons() as solver:
        assert solver.solve().status == "sat"
        (worker,) = workers() - before
        solver.add_clause([solver.variable("late")])
        assert solver.solve().value("late") and workers() - before == {worker}
        assert solver.solve(["all"], timeout=0.1).status == "unknown"
        assert solver.solve(["-late"]).core == ["-late"]

        threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
        with pytest.raises(KeyboardInterrupt):
            solver.solve(["all"])
        assert solver.solve().value("late")

        threading.Timer(0.2, os.kill, [*(workers() - before), signal.SIGKILL]).start()
        with pytest.raises(RuntimeError, match="crash"):
            solver.solve(["all"])
        assert solver.solve().value("late")
    assert workers() == before


def test_a_solvers_memory_limit_is_hard():
    solver = amk.Solver(encoding="Seq", memory="16M")
    assert solver.solve().status == "sat"
    solver.add_at_most(range(1, 5001), 2500)
    with pytest.raises(MemoryError):
        solver.solve()


def test_a_solver_outlives_its_thread_and_its_copies_are_apart():
    solver, before = pigeons(2), workers()
    thread = threading.Thread(target=solver.solve)
    thread.start()
    thread.join()
    for twin in (copy.copy(solver), pickle.loads(pickle.dumps(solver))):
        twin.add_clause([twin.variable("all")])
        assert twin.solve().status == "unsat"
        twin.close()
    assert len(workers() - before) == 1 and solver.solve().status == "sat"


def test_solutions_stream_and_a_timeout_is_not_their_end():
    model, before = amk.Model(), workers()
    model.add_at_least(range(1, 61), 3)
    assert len({tuple(one.model) for one in itertools.islice(model.solutions(), 1000)}) == 1000
    assert workers() == before
    with pytest.raises(TimeoutError):
        list(model.solutions(timeout=0.2))


def test_a_hint_that_is_a_solution_is_found_first():
    model = amk.Model()
    x, y = model.integer(0, 50, "x"), model.integer(0, 5000, "y")
    model.add(x + y >= 40)
    model.minimize(x + 2 * y)
    for encoding in ("Order", "Binary", "MixedRadix", None):
        seen = []
        model.optimize(hint={x: 37, "y": 1234}, on_solution=seen.append, integer=encoding)
        assert (seen[0].values, seen[-1].cost) == ({"x": 37, "y": 1234}, 40)
    assert model.solve(hint=seen[0]).values == seen[0].values


@pytest.mark.parametrize("unknown", ["nobody", "-nobody", 99, -99])
def test_an_unknown_variable_is_named(unknown):
    solver = pigeons(2)
    for arguments in ({"assumptions": [unknown]}, {"hint": [unknown]}, {"hint": {unknown: True}}):
        with pytest.raises(ValueError, match=str(unknown)):
            solver.solve(**arguments)


@pytest.mark.parametrize("weights", [None, [3, -2, 5, 3]])
@pytest.mark.parametrize("encoding", [None, "Adder", "Watchdog"])
def test_incremental_bounds_allow_just_the_sums_within_them(weights, encoding):
    lits, solver = [1, -2, 3, 4], amk.Solver()
    solver.add_clause([4, -4])
    total = amk.IncrementalBound(lits, weights=weights, encoding=encoding)
    for bound in (2, 6, -3, 0, 11, 3):
        solver.variable()
        clauses, assumptions = total.at_most(bound, top_id=solver.nv)
        for clause in [*clauses, [clauses.nv, -clauses.nv]]:
            solver.add_clause(clause)
        for point in itertools.product(*((lit, -lit) for lit in lits)):
            value = sum(w for w, lit in zip(weights or [1] * 4, lits, strict=True) if lit in point)
            assert (solver.solve([*point, *assumptions]).status == "sat") == (value <= bound)
    assert amk.IncrementalBound([]).at_most(0, top_id=0)[1] == []
    with pytest.raises(ValueError, match="above ubound"):
        amk.IncrementalBound(lits, 1).at_most(2, top_id=4)


def test_the_pages_examples_run(root):
    page = (root / "docs/questions.md").read_text()
    sessions = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))
    test = doctest.DocTestParser().get_doctest(sessions, {}, "questions.md", None, 0)
    outcome = doctest.DocTestRunner().run(test)
    assert outcome.failed == 0 and outcome.attempted > 15


@pytest.mark.parametrize("integers", [0, 2])
def test_threads_answer_as_brute_force_does(integers):
    for seed in range(15):
        twin = Twin(amk.Model(), seed, integers)
        twin.set_objective()
        for weight in (None, 2, None):
            twin.add_row(weight)
            twin.ask(threads=2 + seed % 3)
    with pytest.raises(ValueError, match="from 1 to"):
        twin.model.solve(threads=0)
