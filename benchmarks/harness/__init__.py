"""What the topics share: the race between renderers, the cost of a process, and tables."""
