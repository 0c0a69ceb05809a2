"""Text for visitors: the status banner and the table of weekly hours."""

from datetime import datetime
from itertools import groupby

from timetable.clock import format_time, minute_of
from timetable.schedule import Schedule
from timetable.spans import Span

DAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

# The banner warns visitors this many minutes before closing.
CLOSING_SOON = 30


def status_banner(schedule: Schedule, now: datetime, *, twelve_hour: bool = False) -> str:
    """Say whether the place is open, and when that changes."""
    span = schedule.current_span(now)
    if span is None:
        return _closed_banner(schedule, now, twelve_hour)
    closing = format_time(span.end, twelve_hour=twelve_hour)
    if span.end - minute_of(now) <= CLOSING_SOON:
        return f"Closing soon, at {closing}"
    return f"Open until {closing}"


def _closed_banner(schedule: Schedule, now: datetime, twelve_hour: bool) -> str:
    holiday = schedule.holidays.name_of(now.date())
    closed = f"Closed for {holiday}" if holiday else "Closed"
    opening = schedule.next_opening(now)
    if opening is None:
        return f"{closed} until further notice"
    at = format_time(minute_of(opening), twelve_hour=twelve_hour)
    return f"{closed}, opens {_relative_day(now, opening)} at {at}"


def _relative_day(now: datetime, then: datetime) -> str:
    days = (then.date() - now.date()).days
    if days == 0:
        return "today"
    if days == 1:
        return "tomorrow"
    if days < 7:
        return DAY_NAMES[then.weekday()]
    return then.date().isoformat()


def weekly_table(schedule: Schedule) -> list[tuple[str, str]]:
    """List the usual hours, with one row for each run of days that share them."""
    rows: list[tuple[str, str]] = []
    for spans, run in groupby(range(7), key=lambda day: schedule.week[day]):
        names = [DAY_NAMES[day] for day in run]
        label = names[0] if len(names) == 1 else f"{names[0]} to {names[-1]}"
        rows.append((label, _describe(spans)))
    return rows


def _describe(spans: list[Span]) -> str:
    if not spans:
        return "Closed"
    return ", ".join(f"{format_time(span.start)}-{format_time(span.end)}" for span in spans)
