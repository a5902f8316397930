"""Reference subjects and their mutants: one package for each family, found by its name."""
