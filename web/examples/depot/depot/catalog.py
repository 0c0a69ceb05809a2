"""The products that the warehouse handles."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from depot.errors import NotFoundError


@dataclass(frozen=True)
class Product:
    """One line of the catalogue. Suppliers deliver it in whole cases."""

    sku: str
    name: str
    grams: int
    case_size: int = 1
    reorder_level: int = 0

    def __post_init__(self) -> None:
        if self.grams <= 0 or self.case_size <= 0:
            raise ValueError(f"{self.sku}: weight and case size must be positive")

    def cases_for(self, units: int) -> int:
        """Return the fewest cases that hold ``units``."""
        return -(-units // self.case_size)


class Catalog:
    """Products by SKU."""

    def __init__(self, products: Iterable[Product]) -> None:
        self._products: dict[str, Product] = {}
        for product in products:
            if product.sku in self._products:
                raise ValueError(f"{product.sku} is listed twice")
            self._products[product.sku] = product

    def __getitem__(self, sku: str) -> Product:
        if sku not in self._products:
            raise NotFoundError(f"unknown product {sku}")
        return self._products[sku]

    def __iter__(self) -> Iterator[Product]:
        return iter(self._products.values())
