import html
import json
import os
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import Any, Literal

from amk import _programs
from amk._model import Model
from amk._types import FilePath

_EXIT_BAD_INPUT, _EXIT_LIMIT = 2, 3

_SIMPLIFY_FLAGS = {"--simplify": True, "--no-simplify": False}


@dataclass(frozen=True)
class Gain:
    """The default's time over the recommendation's, with the ends of its interval."""

    ratio: float | None
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Recommendation:
    """What a race found. A notebook shows it as the report.

    Attributes:
        flags: What to pass to `amk solve`, `amk encode` or `amk optimize`.
        summary: What `amk compare` printed.
        report: The report's page, as HTML.
    """

    flags: list[str]
    verdict: Literal["winner", "tie", "undecided"]
    gain: Gain
    summary: str = field(repr=False)
    report: str = field(repr=False)

    @property
    def options(self) -> dict[str, Any]:
        """The flags as keywords: `model.solve(**recommendation.options)`."""
        words = iter(self.flags)
        options: dict[str, Any] = {}
        for flag in words:
            if flag in _SIMPLIFY_FLAGS:
                options["simplify"] = _SIMPLIFY_FLAGS[flag]
            elif flag == "--bound":
                options["bound"] = Decimal(next(words))
            else:
                options[flag.removeprefix("--").replace("-", "_")] = next(words)
        return options

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles and scripts apart from the notebook's.
        style = "width: 100%; height: 40em; border: 0"
        return f'<iframe title="amk" style="{style}" srcdoc="{html.escape(self.report)}"></iframe>'


def compare(
    models: Model | FilePath | Iterable[Model | FilePath],
    budget: float = 60,
    *,
    output: FilePath | None = None,
    **options: Any,
) -> Recommendation:
    """Races the encodings on a family of models, files or folders, for `budget` seconds in all.

    The report and the best formulas are kept if `output` names a folder. Other keywords are flags
    of `amk compare`, such as `optimize=True`, `jobs=4` or `encoding=["Seq", "Totalizer"]`.
    """
    family = [models] if isinstance(models, Model | str | os.PathLike) else list(models)
    with tempfile.TemporaryDirectory(prefix="amk-") as scratch:
        folder = Path(scratch, "report") if output is None else Path(output)
        files = list(_as_files(family, Path(scratch)))
        flags = _as_flags({"budget": budget, "output": folder, **options})
        summary = _run_amk("compare", *flags, "--", *files)
        found = json.loads((folder / "recommendation.json").read_text("utf-8"))
        report = (folder / "index.html").read_text("utf-8")
    return Recommendation(found["flags"], found["verdict"], Gain(**found["gain"]), summary, report)


def _as_files(family: list[Model | FilePath], scratch: Path) -> Iterator[str]:
    for number, model in enumerate(family, 1):
        if not isinstance(model, Model):
            yield os.fspath(model)
            continue
        ending = ".fzn" if model._model.has_integers() else ".opb"
        name = model.name.replace("/", "_").removesuffix(ending)[:50] + ending
        path = scratch / (name if len(family) == 1 else f"{number}-{name}")
        model.to_file(path)
        yield str(path)


def _as_flags(options: dict[str, Any]) -> Iterator[str]:
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        if value is True:
            yield flag
        elif value is False and name == "simplify":
            yield "--no-simplify"
        elif value is not None and value is not False:
            values = value if isinstance(value, list | tuple) else [value]
            yield from (f"{flag}={one}" for one in values)


def _run_amk(*arguments: str) -> str:
    with subprocess.Popen(
        [_programs.path_of("amk"), *arguments],
        env=_programs.environment(),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
    ) as process:
        try:
            printed, errors = process.communicate()
        finally:
            # After Ctrl-C it must be gone before its folder is. subprocess.run would not wait.
            process.kill()
            process.wait()
    if process.returncode in (_EXIT_BAD_INPUT, _EXIT_LIMIT):
        raise ValueError(errors.strip())
    # Where SIGCHLD is ignored, every exit code reads 0.
    if process.returncode != 0 or "\nReport: " not in printed:
        raise RuntimeError(errors.strip() or f"amk ended with code {process.returncode}")
    return printed
