"""The table of terms, its card, and the files that hold them."""
