"""How the bundled lexicons are made."""
