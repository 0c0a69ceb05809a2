"""Dividing an order among parcels that the carrier will accept."""

from collections import Counter
from dataclasses import dataclass, field

from depot.catalog import Catalog

MAX_PARCEL_GRAMS = 20_000


@dataclass
class Parcel:
    """One box, and the weight of what is in it."""

    contents: Counter[str] = field(default_factory=Counter)
    grams: int = 0


def pack(lines: dict[str, int], catalog: Catalog, limit: int = MAX_PARCEL_GRAMS) -> list[Parcel]:
    """Put each unit, heaviest first, in the first parcel that has room for it."""
    parcels: list[Parcel] = []
    for sku in sorted(lines, key=lambda sku: -catalog[sku].grams):
        grams = catalog[sku].grams
        if grams > limit:
            raise ValueError(f"{sku} is too heavy for a parcel")
        for _ in range(lines[sku]):
            parcel = next((box for box in parcels if box.grams + grams <= limit), None)
            if parcel is None:
                parcel = Parcel()
                parcels.append(parcel)
            parcel.contents[sku] += 1
            parcel.grams += grams
    return parcels
