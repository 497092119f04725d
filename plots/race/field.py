"""Who may race: every setting of the factors, of which a race meets only some."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest


@dataclass(frozen=True)
class Contender:
    name: str
    # Its level of each factor, such as {"encoding": "Seq", "order": "given"}.
    levels: Mapping[str, str]
    # It often wins, so it runs early.
    favourite: bool = False
    # The user's own program or formula. It always reaches the final.
    from_user: bool = False
    # False for a default that the user's lists leave out. It then only measures the gain.
    eligible: bool = True

    @property
    def needs_confirming(self) -> bool:
        """Whether a user's program or formula has a part in it. A program's name has a slash."""
        return self.from_user or any("/" in level for level in self.levels.values())

    def distance(self, levels: Mapping[str, str]) -> int:
        return sum(self.levels[factor] != level for factor, level in levels.items())


class Field:
    """The first contender is the default, and a factor's levels come most promising first."""

    def __init__(self, contenders: Sequence[Contender]) -> None:
        self.contenders = {one.name: one for one in contenders}
        self.default = contenders[0].name
        self._eligible = [one for one in contenders if one.eligible]
        self._variations: dict[str, list[str]] = {}

    def is_eligible(self, name: str) -> bool:
        return self.contenders[name].eligible

    def flags(self, name: str) -> int:
        """How many it takes to ask for this contender."""
        contender = self.contenders[name]
        return (
            1 if contender.from_user else contender.distance(self.contenders[self.default].levels)
        )

    @property
    def user_contenders(self) -> list[str]:
        return [one.name for one in self._eligible if one.from_user]

    def starters(self) -> list[str]:
        """In the order in which they are met, as long as the default leads."""
        first = self._eligible[0].name
        favourites = [one.name for one in self._eligible if one.favourite]
        return list(
            dict.fromkeys([first, *self.user_contenders, *favourites, *self.variations(first)])
        )

    def variations(self, name: str) -> list[str]:
        """For each level of each factor, the contender with that level that is most like `name`.

        Factors take turns, so that a short race sees the best levels of all of them.
        """
        if name not in self._variations:
            base = self.contenders[name].levels
            turns = zip_longest(*(self._along(factor, base) for factor in base))
            names = dict.fromkeys(one for turn in turns for one in turn if one and one != name)
            self._variations[name] = list(names)
        return self._variations[name]

    def _along(self, factor: str, base: Mapping[str, str]) -> Iterator[str]:
        for level in dict.fromkeys(one.levels[factor] for one in self._eligible):
            if level != base[factor]:
                alike = (one for one in self._eligible if one.levels[factor] == level)
                yield min(alike, key=lambda one: one.distance(base)).name
