"""Controls a race for `amk compare`, whose folder is the one argument.

Each line of JSON on standard input gets one line in reply:

1. The `names` of the files that the race will write. The reply is empty if they may be written.
2. The race: `contenders`, `models`, `budget`, `jobs`, `timeout`, `optimizing`, `default_solver`.
3. Each reply `{"stage", "blocks"}` is followed by its `{"results", "left", "unsound"}`. The same
   results always lead to the same requests, which is how a race is resumed. The last reply is the
   conclusion.
4. The advice's `flags`, once the drafts are written, and the names to be `spared`. The reply is
   empty once the files are in place.

Any reply may instead be `{"error", "code"}`.
"""

import json
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

# amk handles Ctrl-C and still wants a conclusion. This comes first, as the imports take a while.
for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
    signal.signal(ending, signal.SIG_IGN)
signal.signal(signal.SIGPIPE, signal.SIG_DFL)

from plots.files import require_own_files, write_folder  # noqa: E402
from plots.program import InputError, explain  # noqa: E402
from plots.race.conclusion import conclude, recommendation  # noqa: E402
from plots.race.controller import Model, run_race  # noqa: E402
from plots.race.field import Contender, Field  # noqa: E402
from plots.race.runner import Block, Result, Runner  # noqa: E402
from plots.report import IN_EVERY_REPORT, IN_SUBFOLDERS  # noqa: E402

_ADVICE = "recommendation.json"


def _receive() -> Any:
    return json.loads(sys.stdin.readline() or sys.exit())


def _ask(message: dict[str, Any]) -> Any:
    print(json.dumps(message), flush=True)
    return _receive()


def main(folder: Path) -> None:
    require_own_files(folder, [*_receive()["names"], _ADVICE, *IN_EVERY_REPORT])
    start = _ask({})
    unsound = False

    def measure(stage: str, blocks: Sequence[Block]) -> tuple[list[Result], float]:
        nonlocal unsound
        reply = _ask({"stage": stage, "blocks": [block.spelled() for block in blocks]})
        unsound = reply["unsound"]
        return [Result(**result) for result in reply["results"]], reply["left"]

    field = Field([Contender(**contender) for contender in start["contenders"]])
    models = [Model(**model) for model in start["models"]]
    runner = Runner(measure, start["budget"], len(models), start["jobs"], start["timeout"])
    race = run_race(field, models, runner, start["optimizing"])
    conclusion = conclude(race, unsound, start["default_solver"])
    closing = _ask(conclusion)
    files: dict[str, str | Path] = {_ADVICE: recommendation(conclusion, closing["flags"])}
    files |= {draft.name: draft for draft in (folder / ".amk-race/drafts").iterdir()}
    write_folder(folder, files, ["*", *IN_SUBFOLDERS], closing["spared"])
    _ask({})


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]))
    except (InputError, OSError) as error:
        message, code = explain(error)
        _ask({"error": message, "code": code})
