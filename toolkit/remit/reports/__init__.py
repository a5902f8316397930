"""A run's report, in each form that people and tools read."""
