"""The built-in hooks, one folder a game. They are found by entry point, like anybody's."""
