from scathe.cli.main import script

script()
