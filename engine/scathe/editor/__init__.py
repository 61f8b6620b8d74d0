"""What the workbench and the language server ask of rule files, and write in them."""
