"""Three ways to make a lexicon: from votes, from emoticons, and by fitting."""
