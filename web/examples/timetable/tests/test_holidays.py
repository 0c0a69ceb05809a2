from datetime import date

from timetable.holidays import easter_sunday


def test_easter():
    assert easter_sunday(2024) == date(2024, 3, 31)
    assert easter_sunday(2025) == date(2025, 4, 20)
    assert easter_sunday(2038) == date(2038, 4, 25)


def test_first_and_last_monday(holidays):
    assert holidays.name_of(date(2025, 5, 5)) == "May Day"
    assert holidays.name_of(date(2025, 5, 26)) == "the spring holiday"


def test_weekend_holiday_moves_to_monday(holidays):
    assert date(2022, 1, 1) not in holidays
    assert date(2022, 1, 3) in holidays
