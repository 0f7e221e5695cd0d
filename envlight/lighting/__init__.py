"""Reach, pools, burn-in, selection, and the CPU shading that `probe` uses. Nothing here needs a GPU."""

from .burn import BurnIn
from .frame import FrameLights, LitBy
from .plan import LightPlan, plan_for
from .pool import LightPool
