"""Which tables are rolled and with what dice, and whether anything in them was lost."""
