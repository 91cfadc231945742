"""How the manual's figures are measured."""
