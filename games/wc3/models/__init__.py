"""The lights of MDX and MDL models, and their animation."""
