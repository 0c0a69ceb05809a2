"""Public holidays: fixed dates, nth weekdays and the feasts that move with Easter."""

import calendar
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Protocol


class Holiday(Protocol):
    """Something that falls on one date each year."""

    @property
    def name(self) -> str: ...

    def date_in(self, year: int) -> date: ...


@dataclass(frozen=True)
class FixedHoliday:
    """A holiday with a fixed date, optionally observed on Monday after a weekend."""

    name: str
    month: int
    day: int
    observed_on_monday: bool = False

    def date_in(self, year: int) -> date:
        holiday = date(year, self.month, self.day)
        if self.observed_on_monday and holiday.weekday() >= calendar.SATURDAY:
            holiday += timedelta(days=7 - holiday.weekday())
        return holiday


@dataclass(frozen=True)
class WeekdayHoliday:
    """A holiday on the nth such weekday of a month. An ``nth`` of -1 is the last."""

    name: str
    month: int
    weekday: int
    nth: int

    def date_in(self, year: int) -> date:
        weeks = calendar.Calendar().monthdayscalendar(year, self.month)
        days = [week[self.weekday] for week in weeks if week[self.weekday]]
        index = self.nth - 1 if self.nth > 0 else self.nth
        return date(year, self.month, days[index])


@dataclass(frozen=True)
class EasterHoliday:
    """A holiday a set number of days from Easter Sunday."""

    name: str
    offset: int

    def date_in(self, year: int) -> date:
        return easter_sunday(year) + timedelta(days=self.offset)


def easter_sunday(year: int) -> date:
    """Return the date of Western Easter, by the Gregorian computus."""
    golden = year % 19
    century, rest = divmod(year, 100)
    lunar_shift = (century - (century + 8) // 25 + 1) // 3
    full_moon = (19 * golden + century - century // 4 - lunar_shift + 15) % 30
    to_sunday = (32 + 2 * (century % 4) + 2 * (rest // 4) - full_moon - rest % 4) % 7
    correction = (golden + 11 * full_moon + 22 * to_sunday) // 451
    return date(year, 3, 22) + timedelta(days=full_moon + to_sunday - 7 * correction)


class HolidayCalendar:
    """The public holidays of one region, worked out a year at a time."""

    def __init__(self, holidays: Iterable[Holiday] = ()) -> None:
        self._holidays = tuple(holidays)
        self._cache: dict[int, dict[date, str]] = {}

    def name_of(self, day: date) -> str | None:
        """Return the name of the holiday on ``day``, if there is one."""
        if day.year not in self._cache:
            self._cache[day.year] = {
                holiday.date_in(day.year): holiday.name for holiday in self._holidays
            }
        return self._cache[day.year].get(day)

    def __contains__(self, day: date) -> bool:
        return self.name_of(day) is not None
