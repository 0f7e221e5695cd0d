"""Maps: what they say of light and fog, and their terrain."""
