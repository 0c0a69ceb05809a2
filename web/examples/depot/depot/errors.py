"""The errors that callers are expected to handle."""


class DepotError(Exception):
    """The base of every error raised by this package."""


class NotFoundError(DepotError):
    """No product, order or task has this identifier."""


class ShortageError(DepotError):
    """There are fewer units than were asked for."""

    def __init__(self, sku: str, wanted: int, found: int) -> None:
        super().__init__(f"{sku}: wanted {wanted}, found {found}")
        self.missing = wanted - found


class StateError(DepotError):
    """The order has not reached this step, or is already past it."""
