"""Reads the results files of docs/results.md into runs."""

import gzip
import json
import math
import re
import shlex
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from plots.names import CellName, parse_name
from plots.program import InputError

FORMAT = 1
MAX_FILE_BYTES = 1 << 30

ANSWERS = frozenset({"sat", "unsat"})
FINISHED = ANSWERS | {"ok"}
CENSORED = frozenset({"timeout", "memout"})
FAULTS = frozenset({"wrong", "crash"})
CHECKED = "checked"
TOO_LARGE = "too-large"
LABELS = FINISHED | CENSORED | FAULTS | {TOO_LARGE}

PHASES = ("simplify_s", "encode_s", "load_s", "solve_s")
SIZES = ("vars", "clauses", "literals", "assertions")
EFFORT = ("conflicts", "decisions", "propagations")
_HIDATO = ("cells", "clues", "settled_by_pruning", "settled_by_guidance", "formulas")
COUNTERS = (*PHASES, "plan_s", "runs", *SIZES, *EFFORT, "peak_rss_bytes", *_HIDATO, "optimal")
_TEXTS = ("expected", "note", "stage", "input", "topic", "flags", "contender", "program", "proof")
_SECONDS_PER_UNIT = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Setting:
    """All that must agree before two measurements of one case may be pooled."""

    commit: str
    version: str
    build_type: str
    compiler: str
    host: str
    cpu: str
    solver_version: str
    solver_options: str
    timeout_s: float | None
    memory_bytes: float | None
    max_literals: float | None


class Bounds(NamedTuple):
    """Where an optimisation stood at some time: its best cost, and the bound that it had proved."""

    seconds: float
    cost: float | None
    proved: float | None


@dataclass(frozen=True, slots=True)
class Run:
    """One replicate of one case. Its texts and `counters` are the row's fields of those names."""

    file: "ResultsFile" = field(repr=False)
    setting: Setting
    cell: CellName
    encoding: str
    replicate: str
    label: str
    seconds: float
    counters: Mapping[str, float]
    host: str
    # The share of its time for which it had a processor.
    attended: float
    # Of an optimisation: where it ended, and how it got there.
    outcome: Bounds | None
    trace: tuple[Bounds, ...]
    maximizes: bool
    expected: str
    note: str
    stage: str
    input: str
    topic: str
    flags: str
    contender: str
    program: str
    proof: str

    @property
    def optimum(self) -> float | None:
        """The cost, if it was proved to be the best."""
        return self.outcome.cost if self.outcome and self.counters.get("optimal") else None

    @property
    def name(self) -> str:
        return self.cell.case(self.encoding)


@dataclass(eq=False)
class ResultsFile:
    path: Path
    context: Mapping[str, Any]
    runs: list[Run] = field(default_factory=list, repr=False)

    def text(self, key: str) -> str:
        return printable(self.context.get(key))

    def number(self, key: str) -> float | None:
        return amount(self.context.get(key))

    @cached_property
    def flags(self) -> list[str]:
        """The --amk_ flags that were given."""
        given = self.context.get("amk_flags")
        if isinstance(given, list):
            return list(map(printable, given))
        try:
            return shlex.split(printable(given))
        except ValueError:
            return [printable(given)]

    @cached_property
    def commits(self) -> list[str]:
        """Those that measured its rows; the one that wrote the file comes last."""
        own = self.text("amk_commit")
        measured = dict.fromkeys(run.setting.commit for run in self.runs) or [own]
        return sorted(measured, key=lambda commit: commit == own)

    @property
    def was_interrupted(self) -> bool:
        return self.text("amk_interrupted").lower() == "true"

    def entry(self, key: str, *names: str) -> Mapping[str, Any]:
        """An object in the context, or one nested in it; empty if there is none."""
        found: Any = self.context
        for name in (key, *names):
            found = found.get(name) if isinstance(found, dict) else None
        return found if isinstance(found, dict) else {}

    def setting(self, solver: str, commit: str = "") -> Setting:
        """A row has a commit of its own in a sweep, which another build may have resumed."""
        described = self.entry("amk_solvers", solver)
        return Setting(
            commit=commit or self.text("amk_commit"),
            version=self.text("amk_version"),
            build_type=self.text("amk_build_type"),
            compiler=self.text("amk_compiler"),
            host=self.text("host_name"),
            cpu=self.text("amk_cpu"),
            solver_version=printable(described.get("version")),
            solver_options=printable(described.get("options")),
            timeout_s=self.number("amk_timeout_s"),
            memory_bytes=self.number("amk_memory_bytes"),
            max_literals=self.number("amk_max_literals"),
        )


def printable(value: Any) -> str:
    """Any JSON value as one line of text; an absent one is empty."""
    return "" if value is None else _UNPRINTABLE.sub(" ", str(value))


def items(value: Any) -> list[Any]:
    """Those of a JSON list; any other value has none."""
    return value if isinstance(value, list) else []


def load(path: str | Path) -> ResultsFile:
    """Reads one `.json` or `.json.gz` file. Raises InputError."""
    return parse_results(Path(path), _read_json(Path(path)))


def parse_results(path: Path, document: Any) -> ResultsFile:
    context = document.get("context") if isinstance(document, dict) else None
    if not isinstance(context, dict) or "amk_format" not in context:
        raise InputError(f"{path}: not an amk results file: it has no context.amk_format")
    if amount(context["amk_format"]) != FORMAT:
        raise InputError(
            f"{path}: has amk_format {context['amk_format']!r}, but this amk reads format {FORMAT};"
            " a newer file needs a newer amk"
        )
    rows = document.get("benchmarks")
    if not isinstance(rows, list):
        raise InputError(f"{path}: damaged results file: it has no list of benchmarks")
    file = ResultsFile(path, context)
    file.runs.extend(_read_runs(file, rows))
    if rows and not file.runs:
        raise InputError(
            f"{path}: holds only aggregates, and verdicts need the replicates;"
            " run again without --benchmark_report_aggregates_only"
        )
    return file


def unique_runs(files: Iterable[ResultsFile]) -> list[Run]:
    """The runs of all files. A measurement that is given twice counts once."""
    runs = {
        (run.setting, run.cell, run.encoding, run.replicate, run.label, run.seconds): run
        for run in _tell_namesakes_apart([run for file in files for run in file.runs])
    }
    return list(runs.values())


def _tell_namesakes_apart(runs: list[Run]) -> list[Run]:
    """Marks the cells of users' problems that have one name and are not one problem."""
    # The first release wrote no fingerprints, so there the path has to do.
    by_path = {run.cell.users_name for run in runs if not run.input} - {()}
    origins = [_path_of(run) if run.cell.users_name in by_path else run.input for run in runs]
    problems = {(run.cell.users_name, origin) for run, origin in zip(runs, origins, strict=True)}
    namesakes = Counter(name for name, _ in problems if name)
    return [
        replace(run, cell=replace(run.cell, origin=origin))
        if namesakes[run.cell.users_name] > 1
        else run
        for run, origin in zip(runs, origins, strict=True)
    ]


def _path_of(run: Run) -> str:
    """Where the problem may have been read from, with its fingerprint if it has one."""
    prefixes = ("--amk_model=", "--amk_puzzles=")
    paths = [flag.partition("=")[2] for flag in run.file.flags if flag.startswith(prefixes)]
    named = [path for path in paths if Path(path).name in run.cell.users_name]
    return " ".join([*(named or paths), run.input]).strip() if paths else run.input


def _read_json(path: Path) -> Any:
    opener: Any = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rb") as stream:
            data = bytearray()
            while chunk := stream.read(1 << 24):
                data += chunk
                if len(data) > MAX_FILE_BYTES:
                    raise InputError(f"{path}: larger than the limit of 1 GiB; split the study")
        return json.loads(data)
    except json.JSONDecodeError as error:
        where = f"{path}:{error.lineno}:{error.colno}"
        raise InputError(f"{where}: damaged or not JSON: {error.msg}") from error
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError, RecursionError) as error:
        raise InputError(f"{path}: damaged or not JSON: {error}") from error
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def _read_runs(file: ResultsFile, rows: list[Any]) -> Iterable[Run]:
    by_seed = _seeds_identify_replicates(rows)
    setting_of = cache(file.setting)
    seen: Counter[tuple[CellName, str]] = Counter()
    for number, row in enumerate(rows, 1):
        try:
            if not isinstance(row, dict):
                raise ValueError("it is not an object")
            if _is_aggregate(row):
                continue
            case = parse_name(_name(row))
            label = _label(row)
            seconds = _seconds(row, label)
        except ValueError as error:
            raise InputError(f"{file.path}: damaged row {number}: {error}") from error
        cell, encoding = case
        setting = setting_of(cell.solver, printable(row.get("commit")))
        if by_seed and row.get("seed") is not None:
            replicate = _key(row["seed"])
        else:
            replicate = f"{file.text('amk_seed')}#{_key(row.get('repetition_index', seen[case]))}"
        seen[case] += 1
        yield Run(
            file,
            setting,
            cell,
            encoding,
            replicate,
            label,
            seconds,
            counters={key: n for key in COUNTERS if (n := amount(row.get(key))) is not None},
            host=printable(row.get("host")) or setting.host,
            attended=_attended(row),
            outcome=_bounds(row, seconds, row.get("cost"), row.get("lower_bound")),
            trace=_trace(row),
            maximizes=bool(row.get("maximize")),
            **{key: printable(row.get(key)) for key in _TEXTS},
        )


def _bounds(row: Mapping[str, Any], seconds: Any, cost: Any, proved: Any) -> Bounds | None:
    time, cost, proved = amount(seconds), _cost(row, cost), _cost(row, proved)
    return None if time is None or (cost, proved) == (None, None) else Bounds(time, cost, proved)


def _cost(row: Mapping[str, Any], units: Any) -> float | None:
    """A whole cost stays as it is: as floats, two beyond 2**53 could pass for one."""
    if not (isinstance(units, int | float) and abs(units) < 1e300):
        return None
    return units / 10 ** row["decimals"] if row.get("decimals", 0) in range(1, 100) else units


def _trace(row: Mapping[str, Any]) -> tuple[Bounds, ...]:
    triples = (one for one in items(row.get("trace")) if len(items(one)) == 3)
    return tuple(bounds for one in triples if (bounds := _bounds(row, *one)))


def _attended(row: Mapping[str, Any]) -> float:
    real, processor = amount(row.get("real_time")), amount(row.get("cpu_time"))
    return min(1, processor / real) if real and processor is not None else 1


def _seeds_identify_replicates(rows: list[Any]) -> bool:
    """False if one case carries the same seed in two repetitions."""
    repetitions: dict[tuple[str, str], Any] = {}
    for row in rows:
        if isinstance(row, dict) and "seed" in row and "repetition_index" in row:
            index = row["repetition_index"]
            if repetitions.setdefault((_name(row), _key(row["seed"])), index) != index:
                return False
    return True


def _is_aggregate(row: Mapping[str, Any]) -> bool:
    kind = printable(row.get("run_type", "iteration"))
    if kind not in ("iteration", "aggregate"):
        raise ValueError(f"the run_type {kind[:40]!r} is neither iteration nor aggregate")
    return kind == "aggregate"


def _name(row: Mapping[str, Any]) -> str:
    return printable(row.get("run_name") or row.get("name"))


def _label(row: Mapping[str, Any]) -> str:
    label = printable(row.get("label")).lower()
    if label not in LABELS:
        raise ValueError(f"the label {label[:40]!r} is not one of {', '.join(sorted(LABELS))}")
    return label


def _seconds(row: Mapping[str, Any], label: str) -> float:
    time, unit = amount(row.get("real_time")), str(row.get("time_unit"))
    if time is not None and unit in _SECONDS_PER_UNIT:
        return time * _SECONDS_PER_UNIT[unit]
    if label in FAULTS or label == TOO_LARGE:
        return 0.0
    raise ValueError("real_time must be a number, 0 or more, and time_unit one of ns, us, ms, s")


def _key(value: Any) -> str:
    """Google Benchmark writes counters as reals, so 7.0 and 7 are one seed."""
    return str(int(value)) if isinstance(value, float) and value.is_integer() else printable(value)


def amount(value: Any) -> float | None:
    """A finite amount. Google Benchmark's own context holds numbers as text."""
    if value is None:
        return None
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return number if math.isfinite(number) and number >= 0 else None
