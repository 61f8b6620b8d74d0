"""What one cell or line says: bands, dice, telling words and markup."""
