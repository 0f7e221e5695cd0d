from .contract import (
    BLACK,
    FIXED_SUN,
    INVERSE_LINEAR,
    NO_LIGHT,
    RGB,
    SMOOTH,
    TORCH_INTENSITY,
    WHITE,
    WRAPPED,
    Clock,
    Conditions,
    Dimmers,
    EnvironLight,
    Environment,
    Falloff,
    FixtureGroup,
    Fog,
    FogMode,
    LightRules,
    LightType,
    Look,
    PoolRules,
    PoolScope,
    Shelter,
    Sky,
    SkyLayer,
    SkyStop,
    Snapshot,
    Vec3,
    ViewerLight,
    Water,
    Weather,
    format_time,
    lerp3,
    parse_time,
    unit,
    wrap_phase,
)
from .contract.pack import ModelLight, ModelLighting, environ_from_model, lighting_from_environ
from .hooks import (
    Day,
    Finding,
    Hook,
    Jump,
    Option,
    Options,
    OptionType,
    Sample,
    Severity,
    Source,
    Stage,
    Zone,
    installed_hooks,
    sample_names,
)
from .hooks.stage import DEFAULT_SAMPLE
from .lighting import LightPool
from .render.device import list_adapters, open_device
from .render.drawlist import Stats
from .render.image import Image
from .render.readback import PendingImage
from .render.renderer import Renderer
from .render.settings import Quality, Settings, Show
from .scene import (
    OUTDOORS,
    Blend,
    Camera,
    Cell,
    Filter,
    Geometry,
    Lamp,
    Material,
    Mesh,
    Part,
    Portal,
    Scene,
    Texture,
    Wrap,
    height_field,
    merged_by_material,
    placements,
)
from .scene.gltf import load_gltf
from .scene.rays import ray_distances
from .support.errors import DeviceError, EnvlightError, InputError, MissingExtraError, UsageError
from .support.files import read_bytes, read_text, replacing
from .support.text import printable
from .tools.bench import Bench, bench
from .tools.catalogue import list_games, list_samples
from .tools.checking import check
from .tools.diff import Comparison, Difference, Mistake, diff
from .tools.doctor import Diagnosis, Health, doctor
from .tools.evaluating import Evaluated, day_phases, describe, evaluate_day
from .tools.exporting import Exported, export, init
from .tools.plot import plot
from .tools.probe import CellLight, CellReport, Probe, Rejection, Term, probe_cell, probe_pixel, probe_point
from .tools.timelapse import Film, film_frames, timelapse
from .tools.viewport import Viewport
