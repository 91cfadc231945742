"""Move a base lexicon towards a user's labelled texts, as far as cross-validation supports."""
