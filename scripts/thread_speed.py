"""Times `amk optimize --threads 2` against one thread, in wall time. It needs two idle cores.

    python3 scripts/thread_speed.py build/bin/amk MODEL...

A first pass, two models at a time, finds those that one thread settles within --seconds. Each of
those is then timed alone, with one thread and with two. So a model that only two threads settle in
that time does not count in their favour.
"""

import argparse
import json
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# Below this, a run is mostly the start of processes.
SHORTEST_SECONDS = 0.1


def run(amk: str, model: str, threads: int, limit: float) -> tuple[float, object]:
    """The time, and the answer if it is settled."""
    command = [amk, "optimize", model, "--json", f"--threads={threads}", f"--timeout={limit}"]
    start = time.perf_counter()
    printed = subprocess.run(command, capture_output=True, text=True).stdout
    seconds = time.perf_counter() - start
    answer = json.loads(printed or "{}")
    is_settled = answer.get("status") in ("optimal", "unsat")
    return seconds, (answer["status"], answer.get("cost")) if is_settled else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("amk")
    parser.add_argument("models", nargs="+")
    parser.add_argument("--seconds", type=float, default=5)
    args = parser.parse_args()
    with ThreadPoolExecutor(2) as pool:
        first = list(pool.map(lambda model: run(args.amk, model, 1, args.seconds), args.models))
    timings = []
    for model, (seconds, expected) in zip(args.models, first, strict=True):
        if expected is None or seconds < SHORTEST_SECONDS:
            continue
        one, _ = run(args.amk, model, 1, 2 * args.seconds)
        two, answer = run(args.amk, model, 2, 2 * args.seconds)
        if answer not in (None, expected):
            raise SystemExit(f"{model}: {expected} with one thread, but {answer} with two")
        timings.append((one, two))
        print(f"{one:6.2f} s {two:6.2f} s {'' if answer else 'unsettled':9} {Path(model).name}")
    if timings:
        worst = max(two / one for one, two in timings)
        print(f"two threads take at most {worst:.2f} of one's time, on {len(timings)} models")
    if gains := [one / two for one, two in timings if one > 1]:
        mean = statistics.geometric_mean(gains)
        print(f"they are {mean:.2f} times as fast on the {len(gains)} that take over a second")


if __name__ == "__main__":
    main()
