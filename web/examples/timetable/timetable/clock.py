"""Times of day, held as minutes after midnight."""

import re
from datetime import datetime, time

MINUTES_PER_DAY = 24 * 60

_TIME = re.compile(r"(\d{1,2}):([0-5]\d)")


def parse_time(text: str) -> int:
    """Read ``HH:MM``. ``24:00`` is allowed, and means the end of the day."""
    match = _TIME.fullmatch(text.strip())
    if match is None:
        raise ValueError(f"expected HH:MM, got {text!r}")
    minute = int(match[1]) * 60 + int(match[2])
    if minute > MINUTES_PER_DAY:
        raise ValueError(f"{text!r} is past the end of the day")
    return minute


def format_time(minute: int, *, twelve_hour: bool = False) -> str:
    """Write a time as ``14:30``, or as ``2:30 pm`` on the twelve-hour clock."""
    hour, rest = divmod(minute, 60)
    if not twelve_hour:
        return f"{hour:02}:{rest:02}"
    suffix = "pm" if 12 <= hour < 24 else "am"
    hour = hour % 12 or 12
    if rest == 0:
        return f"{hour} {suffix}"
    return f"{hour}:{rest:02} {suffix}"


def minute_of(moment: datetime | time) -> int:
    """Return the minute shown on the wall clock, ignoring seconds."""
    return moment.hour * 60 + moment.minute
