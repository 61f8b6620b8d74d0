"""Writing rules for a designer. Each change gives new texts, and leaves the files alone."""
