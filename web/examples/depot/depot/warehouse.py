"""The operations that the office and the scanners call."""

from datetime import date

from depot.catalog import Catalog
from depot.errors import NotFoundError, StateError
from depot.layout import Location
from depot.orders import Order, Status
from depot.packing import Parcel, pack
from depot.picking import WorkList
from depot.reservations import Reservations
from depot.stock import Lot, Stock


class Warehouse:
    """One building, with its stock and its open orders."""

    def __init__(self, catalog: Catalog, today: date) -> None:
        self.catalog = catalog
        self.today = today
        self.stock = Stock()
        self.work = WorkList()
        self.reservations = Reservations(self.stock, self.work)
        self._orders: dict[int, Order] = {}

    def receive(self, sku: str, label: str, units: int, best_before: date = date.max) -> Lot:
        """Book in a delivery."""
        lot = Lot(self.catalog[sku].sku, Location.parse(label), best_before)
        self.stock.add(lot, units, "delivery")
        return lot

    def for_sale(self, sku: str) -> int:
        """Return the units that the shop may still sell."""
        fresh = [lot for lot in self.stock.lots_of(sku) if lot.best_before >= self.today]
        return sum(self.reservations.available(lot) for lot in fresh)

    def place(self, lines: dict[str, int]) -> int:
        """Accept an order, without claiming any stock yet, and return its number."""
        known = {self.catalog[sku].sku: units for sku, units in lines.items()}
        order = Order(len(self._orders) + 1, known)
        self._orders[order.number] = order
        return order.number

    def order(self, number: int) -> Order:
        """Look an order up."""
        if number not in self._orders:
            raise NotFoundError(f"unknown order {number}")
        return self._orders[number]

    def allocate(self, number: int) -> None:
        """Claim stock for an order, and send it to the pickers."""
        order = self.order(number)
        order.check_step(Status.ALLOCATED)
        self.reservations.allocate(order, self.today)
        order.advance(Status.ALLOCATED)

    def pick(self, number: int, lot: Lot, units: int) -> None:
        """Record a scan at the shelf."""
        for task in self.work.tasks_for(number):
            if task.lot == lot:
                self.reservations.confirm(task, units)
                return
        raise NotFoundError(f"order {number} needs nothing from {lot.location}")

    def cancel(self, number: int) -> None:
        """Stop an order that has not been shipped."""
        order = self.order(number)
        order.advance(Status.CANCELLED)
        self.reservations.drop(order)

    def ship(self, number: int) -> list[Parcel]:
        """Pack an order once all of it has been picked."""
        order = self.order(number)
        if any(task.outstanding for task in self.work.tasks_for(number)):
            raise StateError(f"order {number} is still being picked")
        parcels = pack(order.lines, self.catalog)
        order.advance(Status.SHIPPED)
        self.work.close(number)
        return parcels

    def shopping_list(self) -> dict[str, int]:
        """Return the cases to buy of each product that is below its reorder level."""
        cases: dict[str, int] = {}
        for product in self.catalog:
            missing = product.reorder_level - self.for_sale(product.sku)
            if missing > 0:
                cases[product.sku] = product.cases_for(missing)
        return cases
