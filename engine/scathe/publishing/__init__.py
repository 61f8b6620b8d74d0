"""Rules to hand to others: as a parcel, or in one file with the workbench and a Python."""
