from tests.cli.conftest import toy

__all__ = ["toy"]
