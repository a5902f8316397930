"""The remit command: reading, checking, compiling, importing, freezing and comparing."""
