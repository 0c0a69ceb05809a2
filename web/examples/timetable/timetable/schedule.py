"""A weekly pattern together with the dates that depart from it."""

from collections import defaultdict
from datetime import date, datetime, time, timedelta

from timetable.clock import minute_of
from timetable.holidays import HolidayCalendar
from timetable.parser import parse_span, parse_spans, parse_week
from timetable.spans import Span, subtract, total_length, union

# How far to look for the next opening before giving up.
HORIZON_DAYS = 366


class Schedule:
    """The opening hours of one place. All times are on its own wall clock."""

    def __init__(
        self,
        weekly: str,
        holidays: HolidayCalendar | None = None,
        holiday_hours: str = "off",
    ) -> None:
        self.week = parse_week(weekly)
        self.holidays = holidays or HolidayCalendar()
        self._holiday_spans = parse_spans(holiday_hours)
        self._extras: defaultdict[date, list[Span]] = defaultdict(list)
        self._closures: defaultdict[date, list[Span]] = defaultdict(list)

    def add_opening(self, day: date, times: str) -> None:
        """Open at these times on one date, as well as at the usual ones."""
        self._extras[day].append(parse_span(times))

    def add_closure(self, day: date, times: str = "00:00-24:00") -> None:
        """Shut for part or all of one date. A closure beats any opening."""
        self._closures[day].append(parse_span(times))

    def spans_on(self, day: date) -> list[Span]:
        """Return the times at which the place is open on ``day``, earliest first."""
        usual = self._holiday_spans if day in self.holidays else self.week[day.weekday()]
        spans = union(usual + self._extras.get(day, []))
        for closure in self._closures.get(day, []):
            spans = subtract(spans, closure)
        return spans

    def current_span(self, moment: datetime) -> Span | None:
        """Return the span that ``moment`` falls in, if any."""
        for span in self.spans_on(moment.date()):
            if minute_of(moment) in span:
                return span
        return None

    def is_open(self, moment: datetime) -> bool:
        """Tell whether the place is open at ``moment``."""
        return self.current_span(moment) is not None

    def next_opening(self, after: datetime) -> datetime | None:
        """Return the first time later than ``after`` at which the doors open."""
        for offset in range(HORIZON_DAYS):
            day = after.date() + timedelta(days=offset)
            for span in self.spans_on(day):
                opening = datetime.combine(day, time()) + timedelta(minutes=span.start)
                if opening > after:
                    return opening
        return None

    def open_minutes(self, first: date, last: date) -> int:
        """Count the minutes open from ``first`` to ``last``, both included."""
        days = (first + timedelta(days=n) for n in range((last - first).days + 1))
        return sum(total_length(self.spans_on(day)) for day in days)
