"""From a family's YAML to its bundle (spec/authoring.md)."""
