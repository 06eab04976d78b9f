from maxgrad.datasets.text import as_typed, listed, natural_key, quoted

__all__ = ["as_typed", "listed", "natural_key", "quoted"]
