"""Where things are, and the order in which a picker walks past them."""

import re
from dataclasses import dataclass

_LABEL = re.compile(r"([A-Z])-(\d{2})-(\d)")


@dataclass(frozen=True, order=True)
class Location:
    """A shelf, labelled by aisle, bay and level: ``B-07-2``."""

    aisle: str
    bay: int
    level: int

    @classmethod
    def parse(cls, label: str) -> "Location":
        """Read a label as a scanner or a person would enter it."""
        match = _LABEL.fullmatch(label.strip().upper())
        if match is None:
            raise ValueError(f"{label!r} is not a label like B-07-2")
        return cls(match[1], int(match[2]), int(match[3]))

    def __str__(self) -> str:
        return f"{self.aisle}-{self.bay:02}-{self.level}"

    def walking_order(self) -> tuple[str, int, int]:
        """Sort along the one-way route: up aisle A, down aisle B, and so on."""
        downwards = (ord(self.aisle) - ord("A")) % 2 == 1
        return self.aisle, -self.bay if downwards else self.bay, self.level
