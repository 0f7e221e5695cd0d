"""A gentle start and stop. `fields.smoothstep` is the same curve for arrays."""


def eased(progress: float) -> float:
    """0 up to a `progress` of 0, and 1 from 1 on."""
    t = min(max(progress, 0.0), 1.0)
    return t * t * (3 - 2 * t)
