"""Finds someone who can finish each model, under limits that grow until one does."""

import heapq
from collections.abc import Sequence

from plots.race.evidence import Evidence

FIRST_LIMIT_SHARE = 1 / 400
LEAST_FIRST_LIMIT = 0.1
GROWTH = 3
# The contender of rank r gets 1 / r**this of the first one's time. The sum over all is about 2.
RANK_EXPONENT = 1.5
SHARE = 0.3


def open_models(
    evidence: Evidence, names: Sequence[str], models: Sequence[int], may_use_all: bool
) -> list[int]:
    """The models that one of `names` finished within a share of the time left.

    With `may_use_all`, the search goes on past that share for as long as none is finished.
    """
    runner = evidence.runner
    stop_at = runner.left * (1 - SHARE)
    first = max(LEAST_FIRST_LIMIT, runner.budget * FIRST_LIMIT_SHARE)
    waiting = [
        (first * rank**RANK_EXPONENT, model, name, first)
        for rank, name in enumerate(names, 1)
        for model in models
    ]
    heapq.heapify(waiting)
    solved: list[int] = []
    while (room := runner.left - (stop_at if solved or not may_use_all else 0)) > 0:
        longest = runner.timeout if solved else runner.user_timeout
        runs: list[tuple[str, int, float]] = []
        while waiting and len(runs) < runner.jobs:
            priority, model, name, limit = heapq.heappop(waiting)
            if model not in solved and evidence.fits(name, [model]):
                runs.append((name, model, runner.fixed_seconds or min(limit, longest, room)))
                if limit < longest:
                    heapq.heappush(waiting, (priority * GROWTH, model, name, limit * GROWTH))
        if not runs:
            break
        evidence.measure(runs)
        solved += {model for name, model, _ in runs if evidence.has_finished(name, model)}
    return sorted(solved)
