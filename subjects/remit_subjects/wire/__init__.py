"""The wire driver: a subject whose operations are generic network exchanges (spec/wire-driver.md)."""
