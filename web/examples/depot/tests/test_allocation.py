from datetime import date

import pytest

from depot.errors import ShortageError, StateError


def test_allocation_leaves_stock_on_the_shelf(warehouse, tea, allocated):
    allocated(TEA=4)
    assert warehouse.stock.on_hand(tea) == 10
    assert warehouse.for_sale("TEA") == 6


def test_first_to_expire_goes_first(warehouse, allocated):
    late = warehouse.receive("OIL", "A-01-1", 5, date(2026, 1, 1))
    soon = warehouse.receive("OIL", "C-04-2", 2, date(2025, 8, 1))
    tasks = warehouse.work.tasks_for(allocated(OIL=3))
    assert [(task.lot, task.quantity) for task in tasks] == [(soon, 2), (late, 1)]


def test_expired_lot_is_not_sold(warehouse, allocated):
    warehouse.receive("OIL", "A-01-1", 5, date(2025, 6, 1))
    with pytest.raises(ShortageError):
        allocated(OIL=1)


def test_short_order_claims_nothing(warehouse, tea, allocated):
    with pytest.raises(ShortageError):
        allocated(TEA=2, OIL=1)
    assert warehouse.reservations.reserved(tea) == 0


def test_cannot_allocate_twice(warehouse, tea, allocated):
    number = allocated(TEA=2)
    with pytest.raises(StateError):
        warehouse.allocate(number)


def test_stocktake_reveals_a_shortfall(warehouse, tea, allocated):
    allocated(TEA=8)
    warehouse.stock.recount(tea, 5)
    assert warehouse.reservations.shortfall(tea) == 3
