"""The name that stands for each text's own language, which the command line needs before NumPy loads."""

AUTO = "auto"
AUTO_REFUSED = "--lang auto works only in `score` and `explain`. Name one language here, such as --lang de."
