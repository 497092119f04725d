"""Tells contenders that write the same formulas, so that only the first is measured."""

from collections.abc import Mapping

from plots.race.runner import INSPECT, Block, Run, Runner

# On a busy machine, even a tiny formula can miss the cap of a tiny run.
LEAST_SECONDS = 0.3


class Duplicates:
    def __init__(self, runner: Runner) -> None:
        # Each repeat, with the contender that came first.
        self.repeats: dict[str, str] = {}
        self._runner = runner
        self._originals: list[str] = []
        self._hashes: dict[tuple[str, int], str] = {}

    def is_new(self, name: str, caps: Mapping[int, float]) -> bool:
        """`caps` has the models, cheapest first, each with the time that one hash may take."""
        if name in self._originals or name in self.repeats:
            return name in self._originals
        alike = self._originals
        for model, cap in caps.items():
            own = self._hash(name, model, cap) if alike else ""
            alike = [other for other in alike if own and self._hash(other, model, cap) == own]
        if alike:
            self.repeats[name] = alike[0]
        else:
            self._originals.append(name)
        return not alike

    def _hash(self, name: str, model: int, cap: float) -> str:
        if (name, model) not in self._hashes and self._runner.left > 0:
            results = self._runner.run(
                INSPECT, [Block(model, 0, [Run(name, max(cap, LEAST_SECONDS))])]
            )
            self._hashes[name, model] = results[0].formula if results else ""
        return self._hashes.get((name, model), "")
