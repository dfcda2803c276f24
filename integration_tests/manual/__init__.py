"""The manual, tested against the product."""
