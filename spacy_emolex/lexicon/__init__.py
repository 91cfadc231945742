"""The table of terms, its card, and the files that hold them."""

# Pickles of format 1 look for the class here.
from .table import Lexicon as Lexicon
