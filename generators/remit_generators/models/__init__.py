"""A model for each shipped family, written from its spec page and never from its subject."""
