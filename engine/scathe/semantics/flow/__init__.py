"""What each rule reads, writes, rolls and calls."""
