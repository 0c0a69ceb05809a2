from datetime import date

import pytest

from depot.catalog import Catalog, Product
from depot.warehouse import Warehouse


@pytest.fixture
def catalog():
    return Catalog(
        [
            Product("TEA", "Black tea, 250 g", 270, case_size=12, reorder_level=20),
            Product("OIL", "Olive oil, 5 l", 4800, case_size=4),
            Product("RICE", "Rice, 10 kg", 10_100),
        ]
    )


@pytest.fixture
def warehouse(catalog):
    return Warehouse(catalog, today=date(2025, 6, 2))


@pytest.fixture
def tea(warehouse):
    """A lot of ten packets."""
    return warehouse.receive("TEA", "A-03-1", 10)


@pytest.fixture
def allocated(warehouse):
    """Place an order and allocate it."""

    def place(**lines):
        number = warehouse.place(lines)
        warehouse.allocate(number)
        return number

    return place
