import pytest

from timetable.clock import format_time, parse_time


def test_parses_minutes_after_midnight():
    assert parse_time("9:05") == 545
    assert parse_time("24:00") == 1440


@pytest.mark.parametrize("text", ["noon", "09:60", "24:01"])
def test_rejects_bad_times(text):
    with pytest.raises(ValueError):
        parse_time(text)


def test_pads_the_24_hour_clock():
    assert format_time(545) == "09:05"


def test_12_hour_clock_at_noon_and_midnight():
    assert format_time(0, twelve_hour=True) == "12 am"
    assert format_time(750, twelve_hour=True) == "12:30 pm"
