import pytest

from depot.packing import pack


def test_light_order_is_one_parcel(catalog):
    assert [parcel.grams for parcel in pack({"TEA": 3, "OIL": 1}, catalog)] == [5610]


def test_small_items_fill_the_gaps(catalog):
    parcels = pack({"OIL": 3, "RICE": 2}, catalog)
    assert [parcel.contents for parcel in parcels] == [{"RICE": 1, "OIL": 2}, {"RICE": 1, "OIL": 1}]


def test_item_over_the_limit(catalog):
    with pytest.raises(ValueError):
        pack({"RICE": 1}, catalog, limit=5000)
