"""Customer orders and the steps that they go through."""

from dataclasses import dataclass
from enum import Enum

from depot.errors import StateError


class Status(Enum):
    """How far an order has got."""

    NEW = "new"
    ALLOCATED = "allocated"
    SHIPPED = "shipped"
    CANCELLED = "cancelled"


_NEXT = {
    Status.NEW: {Status.ALLOCATED, Status.CANCELLED},
    Status.ALLOCATED: {Status.SHIPPED, Status.CANCELLED},
}


@dataclass
class Order:
    """The units wanted of each SKU."""

    number: int
    lines: dict[str, int]
    status: Status = Status.NEW

    def __post_init__(self) -> None:
        if not self.lines or min(self.lines.values()) <= 0:
            raise ValueError("an order needs at least one line, and a unit on every line")

    def check_step(self, status: Status) -> None:
        """Raise unless ``status`` may come next."""
        if status not in _NEXT.get(self.status, set()):
            raise StateError(f"order {self.number} is {self.status.value}")

    def advance(self, status: Status) -> None:
        """Move on to ``status``."""
        self.check_step(status)
        self.status = status
