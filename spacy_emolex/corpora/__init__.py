"""Records for the builders and the evaluations, from users' files and from the public corpora."""
