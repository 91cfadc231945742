"""The parts of the fitted builder: settings, terms, features, model and teacher."""
