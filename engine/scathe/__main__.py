import sys

from scathe.cli.main import main

sys.exit(main())
