from datetime import date, datetime

from timetable.schedule import Schedule


def test_closed_over_lunch(shop):
    assert shop.is_open(datetime(2025, 6, 2, 12, 29))
    assert not shop.is_open(datetime(2025, 6, 2, 12, 30))


def test_closed_on_a_holiday(shop):
    assert not shop.is_open(datetime(2025, 4, 18, 10, 0))


def test_short_hours_on_a_holiday(holidays):
    chemist = Schedule("Mo-Su 08:00-20:00", holidays, holiday_hours="10:00-12:00")
    assert chemist.open_minutes(date(2025, 5, 5), date(2025, 5, 5)) == 120


def test_special_sunday_opening(shop):
    shop.add_opening(date(2025, 12, 21), "11:00-15:00")
    assert shop.is_open(datetime(2025, 12, 21, 14, 0))


def test_late_night_extends_the_day(shop):
    shop.add_opening(date(2025, 12, 18), "17:00-21:00")
    assert shop.is_open(datetime(2025, 12, 18, 20, 0))


def test_closure_beats_an_opening(shop):
    shop.add_opening(date(2025, 6, 8), "10:00-14:00")
    shop.add_closure(date(2025, 6, 8))
    assert shop.spans_on(date(2025, 6, 8)) == []


def test_next_opening_skips_the_long_weekend(shop):
    assert shop.next_opening(datetime(2025, 5, 3, 17, 0)) == datetime(2025, 5, 6, 9, 0)


def test_minutes_in_a_plain_week(shop):
    assert shop.open_minutes(date(2025, 6, 2), date(2025, 6, 8)) == 47 * 60


def test_minutes_in_a_week_with_events(shop):
    shop.add_opening(date(2025, 6, 7), "10:00-11:00")
    shop.add_opening(date(2025, 6, 8), "10:00-12:00")
    assert shop.open_minutes(date(2025, 6, 2), date(2025, 6, 8)) == 49 * 60
