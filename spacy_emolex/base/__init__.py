"""Errors, limits, files, batches, processes and progress. Nothing here knows of emotions."""
