"""Text to model: YAML with positions, the schema, includes and overlays."""
