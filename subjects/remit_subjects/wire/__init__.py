"""The wire driver: a subject with generic network operations (spec/wire-driver.md)."""
