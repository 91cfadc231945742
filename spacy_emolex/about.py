"""The package's version, readable without importing spaCy."""

__version__ = "0.1.0"
