"""Loading, compiling and writing for `remit generate` and `remit fuzz`."""
