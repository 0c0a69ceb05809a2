import pytest

from depot.layout import Location


def test_label_is_normalised():
    assert str(Location.parse(" b-07-2 ")) == "B-07-2"


def test_bad_label():
    with pytest.raises(ValueError):
        Location.parse("B7")


def test_route_snakes_through_the_aisles():
    shelves = map(Location.parse, ["B-01-1", "A-09-1", "B-09-1", "A-01-1"])
    route = sorted(shelves, key=Location.walking_order)
    assert [str(shelf) for shelf in route] == ["A-01-1", "A-09-1", "B-09-1", "B-01-1"]
