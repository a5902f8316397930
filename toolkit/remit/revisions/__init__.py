"""Frozen revisions: making, reading, verifying and citing them (spec/revisions.md)."""
