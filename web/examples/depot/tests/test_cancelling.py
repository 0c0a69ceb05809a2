import pytest

from depot.errors import NotFoundError, StateError
from depot.orders import Status


def test_new_order(warehouse):
    number = warehouse.place({"TEA": 1})
    warehouse.cancel(number)
    assert warehouse.order(number).status is Status.CANCELLED


def test_cancelled_order_cannot_be_allocated(warehouse, tea):
    number = warehouse.place({"TEA": 1})
    warehouse.cancel(number)
    with pytest.raises(StateError):
        warehouse.allocate(number)


def test_unknown_order(warehouse):
    with pytest.raises(NotFoundError):
        warehouse.cancel(99)


def test_shipped_order(warehouse, tea, allocated):
    number = allocated(TEA=1)
    warehouse.pick(number, tea, 1)
    warehouse.ship(number)
    with pytest.raises(StateError):
        warehouse.cancel(number)


def test_unpicked_stock_goes_back_on_sale(warehouse, tea, allocated):
    number = allocated(TEA=4)
    warehouse.pick(number, tea, 1)
    warehouse.cancel(number)
    assert warehouse.for_sale("TEA") == 9


def test_tote_waits_to_be_put_back(warehouse, tea, allocated):
    number = allocated(TEA=4)
    warehouse.pick(number, tea, 3)
    warehouse.cancel(number)
    assert warehouse.work.put_back == [(tea, 3)]
    assert warehouse.work.route() == []


def test_other_orders_keep_their_share(warehouse, tea, allocated):
    first = allocated(TEA=4)
    allocated(TEA=5)
    warehouse.pick(first, tea, 3)
    warehouse.cancel(first)
    assert warehouse.reservations.reserved(tea) == 5


def test_sold_out_product_stays_sold_out(warehouse, tea, allocated):
    first = allocated(TEA=6)
    allocated(TEA=4)
    warehouse.pick(first, tea, 6)
    warehouse.cancel(first)
    assert warehouse.for_sale("TEA") == 0
