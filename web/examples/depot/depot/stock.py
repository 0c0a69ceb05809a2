"""What is physically on the shelves, and the history of how it got there."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from depot.errors import ShortageError
from depot.layout import Location


@dataclass(frozen=True)
class Lot:
    """Units of one product that share a shelf and a best-before date."""

    sku: str
    location: Location
    best_before: date = date.max


@dataclass(frozen=True)
class Movement:
    """A change to one lot. Units that leave count as negative."""

    lot: Lot
    units: int
    reason: str


class Stock:
    """The units on hand in each lot."""

    def __init__(self) -> None:
        self._units: Counter[Lot] = Counter()
        self.history: list[Movement] = []

    def on_hand(self, lot: Lot) -> int:
        """Return the units on the shelf, whether or not an order has claimed them."""
        return self._units[lot]

    def lots_of(self, sku: str) -> list[Lot]:
        """Return the lots of a product that are not empty, the first to expire first."""
        lots = [lot for lot, units in self._units.items() if lot.sku == sku and units > 0]
        return sorted(lots, key=lambda lot: (lot.best_before, lot.location))

    def add(self, lot: Lot, units: int, reason: str) -> None:
        """Put units on a shelf."""
        _require_positive(units)
        self._record(lot, units, reason)

    def remove(self, lot: Lot, units: int, reason: str) -> None:
        """Take units off a shelf."""
        _require_positive(units)
        if units > self._units[lot]:
            raise ShortageError(lot.sku, units, self._units[lot])
        self._record(lot, -units, reason)

    def recount(self, lot: Lot, counted: int) -> int:
        """Accept the result of a stocktake, and return how far out the records were."""
        if counted < 0:
            raise ValueError("a count cannot be negative")
        difference = counted - self._units[lot]
        if difference:
            self._record(lot, difference, "stocktake")
        return difference

    def _record(self, lot: Lot, units: int, reason: str) -> None:
        self._units[lot] += units
        self.history.append(Movement(lot, units, reason))


def _require_positive(units: int) -> None:
    if units <= 0:
        raise ValueError(f"expected a positive number of units, got {units}")
