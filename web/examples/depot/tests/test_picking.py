import pytest

from depot.errors import NotFoundError, StateError
from depot.orders import Status


def test_route_follows_the_aisles(warehouse, tea, allocated):
    oil = warehouse.receive("OIL", "B-02-1", 4)
    rice = warehouse.receive("RICE", "B-08-1", 4)
    allocated(OIL=1, RICE=1, TEA=1)
    assert [task.lot for task in warehouse.work.route()] == [tea, rice, oil]


def test_picking_does_not_change_what_is_for_sale(warehouse, tea, allocated):
    warehouse.pick(allocated(TEA=4), tea, 3)
    assert warehouse.stock.on_hand(tea) == 7
    assert warehouse.for_sale("TEA") == 6


def test_audit_is_clean_during_picking(warehouse, tea, allocated):
    warehouse.pick(allocated(TEA=4), tea, 3)
    assert warehouse.reservations.audit() == []


def test_cannot_pick_too_many(warehouse, tea, allocated):
    with pytest.raises(ValueError):
        warehouse.pick(allocated(TEA=4), tea, 5)


def test_scan_at_the_wrong_shelf(warehouse, tea, allocated):
    oil = warehouse.receive("OIL", "B-02-1", 4)
    with pytest.raises(NotFoundError):
        warehouse.pick(allocated(TEA=4), oil, 1)


def test_ships_once_picked(warehouse, tea, allocated):
    number = allocated(TEA=4)
    warehouse.pick(number, tea, 4)
    assert len(warehouse.ship(number)) == 1
    assert warehouse.order(number).status is Status.SHIPPED


def test_cannot_ship_half_an_order(warehouse, tea, allocated):
    number = allocated(TEA=4)
    warehouse.pick(number, tea, 2)
    with pytest.raises(StateError):
        warehouse.ship(number)
