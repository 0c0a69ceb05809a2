"""Claims on stock, which keep two orders from being promised the same units.

A unit is reserved from the moment that its order is allocated until it is
picked, or until the order is cancelled.
"""

from collections import Counter
from datetime import date

from depot.errors import ShortageError
from depot.orders import Order
from depot.picking import Task, WorkList
from depot.stock import Lot, Stock


class Reservations:
    """The quantity reserved in each lot."""

    def __init__(self, stock: Stock, work: WorkList) -> None:
        self._stock = stock
        self._work = work
        self._reserved: Counter[Lot] = Counter()

    def reserved(self, lot: Lot) -> int:
        """Return the units of a lot that are promised and not yet picked."""
        return self._reserved[lot]

    def available(self, lot: Lot) -> int:
        """Return the units of a lot that a new order could have."""
        return max(0, self._stock.on_hand(lot) - self._reserved[lot])

    def allocate(self, order: Order, today: date) -> None:
        """Reserve all of an order, or none of it if any line is short."""
        tasks: list[Task] = []
        for sku, units in order.lines.items():
            tasks += self._plan(order.number, sku, units, today)
        for task in tasks:
            self._reserved[task.lot] += task.quantity
            self._work.add(task)

    def confirm(self, task: Task, units: int) -> None:
        """Record that a picker has taken units off the shelf."""
        if units > task.outstanding:
            raise ValueError(f"only {task.outstanding} left to pick")
        self._stock.remove(task.lot, units, f"order {task.order}")
        self._release(task.lot, units)
        task.picked += units

    def drop(self, order: Order) -> None:
        """Give up whatever an order still holds."""
        for task in self._work.tasks_for(order.number):
            self._work.withdraw(task)
            self._release(task.lot, task.quantity)

    def shortfall(self, lot: Lot) -> int:
        """Return the reserved quantity that is missing from the shelf, as after a stocktake."""
        return max(0, self._reserved[lot] - self._stock.on_hand(lot))

    def audit(self) -> list[str]:
        """Compare the reservations with the work list, and describe each difference."""
        expected: Counter[Lot] = Counter()
        for task in self._work.route():
            expected[task.lot] += task.outstanding
        problems: list[str] = []
        for lot in expected | self._reserved:
            if expected[lot] != self._reserved[lot]:
                counts = f"{self._reserved[lot]} reserved, {expected[lot]} to pick"
                problems.append(f"{lot.sku} at {lot.location}: {counts}")
        return problems

    def _plan(self, order: int, sku: str, units: int, today: date) -> list[Task]:
        """Choose the lots that expire first, leaving out those that already have."""
        tasks: list[Task] = []
        needed = units
        for lot in self._stock.lots_of(sku):
            share = min(needed, self.available(lot))
            if share and lot.best_before >= today:
                tasks.append(Task(order, lot, share))
                needed -= share
        if needed:
            raise ShortageError(sku, units, units - needed)
        return tasks

    def _release(self, lot: Lot, units: int) -> None:
        self._reserved[lot] = max(0, self._reserved[lot] - units)
