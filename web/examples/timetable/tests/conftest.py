import calendar

import pytest

from timetable.holidays import EasterHoliday, FixedHoliday, HolidayCalendar, WeekdayHoliday
from timetable.schedule import Schedule


@pytest.fixture
def holidays():
    return HolidayCalendar(
        [
            FixedHoliday("New Year's Day", 1, 1, observed_on_monday=True),
            EasterHoliday("Good Friday", -2),
            WeekdayHoliday("May Day", 5, calendar.MONDAY, 1),
            WeekdayHoliday("the spring holiday", 5, calendar.MONDAY, -1),
        ]
    )


@pytest.fixture
def shop(holidays):
    return Schedule("Mo-Fr 09:00-12:30,13:30-18:00; Sa 09:00-16:00", holidays)
