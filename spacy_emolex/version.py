"""The package's version, readable without importing spaCy."""

__version__ = "0.2.0"
