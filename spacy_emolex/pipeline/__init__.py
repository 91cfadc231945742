"""The spaCy face: the factory, the component, the extensions, and what a Doc carries."""
