"""Stock, reservations and picking for a small warehouse."""
