"""From text to units: the one path that building and scoring share."""
