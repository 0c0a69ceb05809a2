"""A reader for weekly hours such as ``Mo-Fr 09:00-12:30,13:30-18:00; Sa 09:00-13:00``.

Rules are separated by semicolons. A later rule replaces an earlier one on the
days that it names, so ``Mo-Sa 09:00-17:00; We off`` leaves Wednesday empty.
"""

from timetable.clock import parse_time
from timetable.spans import Span

WEEKDAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")

Week = dict[int, list[Span]]


class ParseError(ValueError):
    """A rule that cannot be read."""


def parse_week(text: str) -> Week:
    """Return the spans of each weekday, counting Monday as 0."""
    week: Week = {day: [] for day in range(len(WEEKDAYS))}
    for rule in text.split(";"):
        if not rule.strip():
            continue
        days, _, times = rule.strip().partition(" ")
        if not times:
            raise ParseError(f"{days!r} needs times, or the word 'off'")
        for day in parse_days(days):
            week[day] = parse_spans(times)
    return week


def parse_days(text: str) -> list[int]:
    """Read ``Mo,We`` or ``Mo-Fr``. A range may wrap round, as ``Sa-Mo`` does."""
    days: list[int] = []
    for part in text.split(","):
        first, _, last = part.partition("-")
        start = _weekday(first)
        count = (_weekday(last or first) - start) % 7 + 1
        days.extend((start + step) % 7 for step in range(count))
    return days


def parse_spans(text: str) -> list[Span]:
    """Read ``09:00-12:00,14:00-17:00``, or ``off`` for no times at all."""
    if text.strip() == "off":
        return []
    return [parse_span(part) for part in text.split(",")]


def parse_span(text: str) -> Span:
    """Read a single ``HH:MM-HH:MM``."""
    start, _, end = text.partition("-")
    try:
        return Span(parse_time(start), parse_time(end))
    except ValueError as error:
        raise ParseError(f"cannot read {text.strip()!r}: {error}") from error


def _weekday(name: str) -> int:
    if name not in WEEKDAYS:
        raise ParseError(f"unknown weekday {name!r}")
    return WEEKDAYS.index(name)
