"""Appointments of a fixed length within the opening hours."""

from collections import defaultdict
from datetime import date

from timetable.clock import format_time, parse_time
from timetable.schedule import Schedule
from timetable.spans import Span


class UnavailableError(Exception):
    """The slot is taken, or is not on offer."""


class Diary:
    """The appointments of one person or room."""

    def __init__(self, schedule: Schedule, length: int, gap: int = 0) -> None:
        """Offer slots of ``length`` minutes, with ``gap`` minutes between them."""
        if length <= 0 or gap < 0:
            raise ValueError("length must be positive, and gap must not be negative")
        self._schedule = schedule
        self._length = length
        self._gap = gap
        self._booked: defaultdict[date, set[Span]] = defaultdict(set)

    def free_slots(self, day: date) -> list[str]:
        """Return the start of each slot that can still be booked."""
        return [format_time(slot.start) for slot in self._free(day)]

    def book(self, day: date, start: str) -> None:
        """Take the slot that begins at ``start``."""
        slot = self._slot_at(parse_time(start))
        if slot not in self._free(day):
            raise UnavailableError(f"no free slot at {start} on {day}")
        self._booked[day].add(slot)

    def cancel(self, day: date, start: str) -> None:
        """Give a slot back. Cancelling a free slot does nothing."""
        self._booked[day].discard(self._slot_at(parse_time(start)))

    def _slot_at(self, start: int) -> Span:
        return Span(start, start + self._length)

    def _free(self, day: date) -> list[Span]:
        slots: list[Span] = []
        for span in self._schedule.spans_on(day):
            latest = span.end - self._length
            for start in range(span.start, latest + 1, self._length + self._gap):
                slot = self._slot_at(start)
                if not any(slot.overlaps(taken) for taken in self._booked[day]):
                    slots.append(slot)
        return slots
