"""Metrics, and the evaluation protocols of the two papers."""
