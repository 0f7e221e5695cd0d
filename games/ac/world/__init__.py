"""Records turned into meshes and scenes."""
