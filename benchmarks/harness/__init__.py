"""What the topics share: the race between renderers, and its tables."""
