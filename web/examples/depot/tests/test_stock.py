import pytest

from depot.errors import ShortageError


def test_deliveries_add_up(warehouse, tea):
    warehouse.receive("TEA", "A-03-1", 5)
    assert warehouse.stock.on_hand(tea) == 15


def test_cannot_remove_more_than_is_there(warehouse, tea):
    with pytest.raises(ShortageError) as raised:
        warehouse.stock.remove(tea, 12, "damaged")
    assert raised.value.missing == 2


def test_empty_delivery(warehouse):
    with pytest.raises(ValueError):
        warehouse.receive("TEA", "A-03-1", 0)


def test_stocktake_is_recorded(warehouse, tea):
    assert warehouse.stock.recount(tea, 7) == -3
    assert [movement.units for movement in warehouse.stock.history] == [10, -3]


def test_shopping_list_is_in_cases(warehouse, tea, allocated):
    allocated(TEA=4)
    assert warehouse.shopping_list() == {"TEA": 2}
