"""Controls `amk compare`, whose folder is the one argument.

Each line of JSON on standard input gets one line in reply:

1. The `names` of the files that will be written. The reply is empty if they may be.
2. The fields of a `Task`.
3. Each reply with `rounds` is followed by their `{"rows", "stopped", "wrong"}`. The last reply is
   the conclusion.
4. The `store` that holds the drafts, and the names to be `spared`. The reply is empty once the
   files are in place.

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

from plots.cells import CONFIRM, SCREEN  # noqa: E402
from plots.compare.conclusion import conclude, recommendation  # noqa: E402
from plots.compare.race import Race, Study  # noqa: E402
from plots.compare.task import Contender, Model, Reply, Result, Round, Runs, Task  # noqa: E402
from plots.files import require_own_files, write_folder  # noqa: E402
from plots.program import InputError, explain  # noqa: E402
from plots.report import IN_EVERY_REPORT, IN_SUBFOLDERS  # noqa: E402

_ADVICE = "recommendation.json"
_STAGES = {SCREEN: "the screen", CONFIRM: "the final", "": ""}


def _receive() -> Any:
    return json.loads(sys.stdin.readline() or sys.exit())


def _ask(message: dict[str, Any]) -> Any:
    print(json.dumps(message), flush=True)
    return _receive()


def _measure(stage: str, rounds: Sequence[Round]) -> Reply:
    asked = [one._asdict() | {"stage": stage} for one in rounds]
    reply = _ask({"rounds": asked, "doing": _STAGES[stage]})
    results = [
        Result(
            *(row["contender"], model, row["repetition_index"], row["label"]),
            *(row["real_time"] / 1e6, row["timeout_s"], row["spent_s"], row),
        )
        for model, row in reply["rows"]
    ]
    return Reply(results, reply["stopped"], reply["wrong"])


def main(folder: Path) -> None:
    require_own_files(folder, [*_receive()["names"], _ADVICE, *IN_EVERY_REPORT])
    fields = _ask({})
    fields["contenders"] = [Contender(**one) for one in fields["contenders"]]
    fields["models"] = [Model(**one) for one in fields["models"]]
    task = Task(**fields)
    study = (Study if task.replicates else Race)(Runs(task, _measure))
    study.run()
    conclusion = conclude(study)
    closing = _ask(conclusion)
    files: dict[str, str | Path] = {_ADVICE: recommendation(conclusion)}
    files |= {draft.name: draft for draft in (folder / closing["store"] / "drafts").iterdir()}
    write_folder(folder, files, ["*", *IN_SUBFOLDERS], closing["spared"])
    _ask({})


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]))
    except (InputError, OSError) as error:
        message, code = explain(error)
        _ask({"error": message, "code": code})
