"""The `envlight` command: arguments and printing. The work is done in `envlight.tools`."""

from .app import main
