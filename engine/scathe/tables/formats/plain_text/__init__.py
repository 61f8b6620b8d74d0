"""Tables in lines that have no markup."""
