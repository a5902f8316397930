"""Tests a runner by the data in vectors/runner-tests (spec/runner-tests.md)."""
