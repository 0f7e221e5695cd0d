"""`python -m envlight` is the `envlight` command."""

import sys

from envlight.cli import main

sys.exit(main())
