"""Case names, `Workload/Encoding/solver/key:value/...`, taken apart and put together."""

import re
import zlib
from dataclasses import dataclass, replace
from functools import cache, cached_property

# What Google Benchmark appends to a name. None of it says what was measured.
_SUFFIXES = re.compile(
    r"(/((iterations|repeats|threads|min_time|min_warmup_time):[\d.]+"
    r"|manual_time|real_time|process_time))+$"
)
# Not re.escape: the benchmarks take POSIX expressions, in which other escapes have meanings.
_SPECIAL = re.compile(r"[\\.\[(){}*+?|^$]")
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")
# These keys hold users' names, which stay text even when they look like numbers.
_TEXT_KEYS = frozenset({"model", "set", "puzzle"})

# Keys that vary how an instance is attacked, rather than which instance it is.
FACTORS = frozenset({"order", "amo", "prune", "guide"})


@dataclass(frozen=True)
class CellName:
    """A case's name without its encoding."""

    workload: str
    solver: str
    params: tuple[tuple[str, int | str], ...] = ()
    # Set only where it takes this to tell two of the users' problems of one name apart.
    origin: str = ""

    def get(self, key: str) -> int | str | None:
        return next((value for name, value in self.params if name == key), None)

    def without(self, *keys: str) -> "CellName":
        kept = tuple(param for param in self.params if param[0] not in keys)
        return replace(self, params=kept)

    @cached_property
    def users_name(self) -> tuple[str, ...]:
        """The parts that name a model or a puzzle; none for a workload of numbers."""
        return tuple(decode(str(value)) for key, value in self.params if key in _TEXT_KEYS)

    @property
    def mark(self) -> str:
        """A short form of the origin, to follow the name."""
        return f"#{zlib.crc32(self.origin.encode()):08x}" if self.origin else ""

    @property
    def factors(self) -> tuple[tuple[str, int | str], ...]:
        return tuple(param for param in self.params if param[0] in FACTORS)

    @property
    def plain_solver(self) -> str:
        """The solver without its options: `cadical` for `cadical+factor=1`."""
        return self.solver.partition("+")[0]

    @property
    def is_plain(self) -> bool:
        """Whether no factor and no option of the solver is set."""
        return not self.factors and self.solver == self.plain_solver

    def case(self, encoding: str) -> str:
        """The name of this cell's case for one encoding, as the benchmarks spell it."""
        return "/".join([self.workload, encoding, self.solver, *self.spelled_params()])

    def spelled_params(self) -> list[str]:
        return [key if value == "" else f"{key}:{value}" for key, value in self.params]

    def sort_key(self) -> tuple:
        """Orders n:9 before n:10."""
        params = [(key, isinstance(value, str), value) for key, value in self.params]
        return self.workload, self.solver, params, self.origin

    def __str__(self) -> str:
        return "/".join([self.workload, self.solver, *self.spelled_params()])


@cache
def parse_name(name: str) -> tuple[CellName, str]:
    """The cell and the encoding. Raises ValueError on a name that is not amk's."""
    parts = _SUFFIXES.sub("", name).split("/")
    if len(parts) < 3 or not all(parts[:3]):
        raise ValueError(f"the name {name[:80]!r} is not Workload/Encoding/solver/key:value")
    workload, encoding, solver, *params = parts
    return CellName(workload, solver, tuple(map(_parse_param, params))), encoding


def _parse_param(text: str) -> tuple[str, int | str]:
    key, _, value = text.partition(":")
    return key, int(value) if key not in _TEXT_KEYS and _INTEGER.fullmatch(value) else value


def escape_filter(text: str) -> str:
    """An expression for --benchmark_filter that matches this very text."""
    return _SPECIAL.sub(r"\\\g<0>", text)


def decode(text: str) -> str:
    """A user's name as the user wrote it. Control characters stay percent-encoded."""
    return text.replace("%2F", "/").replace("%25", "%")
