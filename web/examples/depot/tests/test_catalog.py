import pytest

from depot.catalog import Catalog, Product
from depot.errors import NotFoundError


def test_cases_round_up(catalog):
    assert [catalog["TEA"].cases_for(units) for units in (1, 12, 13)] == [1, 1, 2]


def test_unknown_product(catalog):
    with pytest.raises(NotFoundError):
        catalog["JAM"]


def test_duplicate_sku():
    with pytest.raises(ValueError):
        Catalog([Product("TEA", "Black tea", 270), Product("TEA", "Green tea", 120)])


def test_weightless_product():
    with pytest.raises(ValueError):
        Product("AIR", "Nothing", 0)
