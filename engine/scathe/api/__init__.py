"""What `import scathe` offers: loading, checks, play and analysis, composed."""
