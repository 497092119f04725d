"""Referees a race for `amk compare`, in JSON lines on standard input and output.

An empty object goes out to say that the imports are done. In comes the race: `contenders`,
`models`, `budget`, `lanes`, `timeout` and `optimizing`. Each `{"stage", "blocks"}` that goes out is
then answered by `{"results", "left"}`. Last, the conclusion goes out.

The same answers always lead to the same requests, which is how a race is resumed.
"""

import json
import signal
import sys
from collections.abc import Sequence
from typing import Any

# amk handles Ctrl-C and still wants a conclusion. This comes first, as the imports take a while.
for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
    signal.signal(ending, signal.SIG_IGN)
signal.signal(signal.SIGPIPE, signal.SIG_DFL)

from plots.race.conclusion import conclude  # noqa: E402
from plots.race.field import Contender, Field  # noqa: E402
from plots.race.referee import Model, run_race  # noqa: E402
from plots.race.track import Block, Result, Track  # noqa: E402


def _ask(message: dict[str, Any]) -> Any:
    print(json.dumps(message), flush=True)
    return json.loads(sys.stdin.readline() or sys.exit())


def _measure(stage: str, blocks: Sequence[Block]) -> tuple[list[Result], float]:
    reply = _ask({"stage": stage, "blocks": [block.spelled() for block in blocks]})
    return [Result(**result) for result in reply["results"]], reply["left"]


def main() -> None:
    start = _ask({})
    field = Field([Contender(**contender) for contender in start["contenders"]])
    models = [Model(**model) for model in start["models"]]
    track = Track(_measure, start["budget"], len(models), start["lanes"], start["timeout"])
    print(json.dumps(conclude(run_race(field, models, track, start["optimizing"]))), flush=True)


if __name__ == "__main__":
    main()
