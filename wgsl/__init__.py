"""Plain WGSL modules, joined in order by the renderer."""
