"""What `scathe show` tells of a ruleset: its entries, and where each part came from."""
