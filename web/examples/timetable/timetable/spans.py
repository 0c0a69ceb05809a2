"""Half-open stretches of one day, and set operations on them."""

from collections.abc import Iterable
from dataclasses import dataclass

from timetable.clock import MINUTES_PER_DAY


@dataclass(frozen=True, order=True)
class Span:
    """The minutes from ``start`` up to, but not including, ``end``."""

    start: int
    end: int

    def __post_init__(self) -> None:
        if not 0 <= self.start < self.end <= MINUTES_PER_DAY:
            raise ValueError(f"{self.start}..{self.end} is not a stretch of one day")

    def __contains__(self, minute: int) -> bool:
        return self.start <= minute < self.end

    @property
    def length(self) -> int:
        """The number of minutes covered."""
        return self.end - self.start

    def overlaps(self, other: "Span") -> bool:
        """Tell whether the two share a minute. Spans that only touch do not."""
        return self.start < other.end and other.start < self.end


def union(spans: Iterable[Span]) -> list[Span]:
    """Return the fewest spans that cover the same minutes, earliest first."""
    merged: list[Span] = []
    for span in sorted(spans):
        if merged and span.start <= merged[-1].end:
            merged[-1] = Span(merged[-1].start, span.end)
        else:
            merged.append(span)
    return merged


def subtract(spans: Iterable[Span], gap: Span) -> list[Span]:
    """Cut ``gap`` out of each span, splitting a span in two where necessary."""
    remaining: list[Span] = []
    for span in spans:
        if not span.overlaps(gap):
            remaining.append(span)
            continue
        if span.start < gap.start:
            remaining.append(Span(span.start, gap.start))
        if gap.end < span.end:
            remaining.append(Span(gap.end, span.end))
    return remaining


def total_length(spans: Iterable[Span]) -> int:
    """Add up the lengths of spans that do not overlap."""
    return sum(span.length for span in spans)
