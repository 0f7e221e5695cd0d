"""The numpy records against the WGSL structs, as an independent compiler lays them out."""

import re

import numpy as np
import pytest
import wesl

from envlight import FogMode, LightType, Show
from envlight.contract.pack import MODEL_LIGHTING_DTYPE, SLOT_COUNT
from envlight.lighting.records import LOCAL_LIGHT_DTYPE
from envlight.lighting.shading import UNDERSIDE_AMBIENT
from envlight.render import layouts, sky
from envlight.render.pipelines import shader_source


def scalars(dtype, name="", offset=0):
    """(name, offset, type) for every number in a record."""
    if dtype.subdtype:
        item, shape = dtype.subdtype
        return [s for i in range(np.prod(shape)) for s in scalars(item, name, offset + i * item.itemsize)]
    if dtype.names:
        return [s for field, (kind, at) in dtype.fields.items() for s in scalars(kind, f"{name}.{field}", offset + at)]
    return [(name, offset, dtype.str)]


@pytest.mark.parametrize(
    ("struct", "dtype"),
    [
        ("ModelLighting", MODEL_LIGHTING_DTYPE),
        ("LocalLight", LOCAL_LIGHT_DTYPE),
        ("Frame", layouts.FRAME_DTYPE),
        ("Shadows", layouts.SHADOWS_DTYPE),
        ("Material", layouts.MATERIAL_DTYPE),
    ],
)
def test_a_record_is_laid_out_as_its_struct(struct, dtype):
    compiler = wesl.Compiler(modules={"package::main": shader_source("classic")})
    reflected = wesl.reflect.numpy_dtype(compiler, f"package::main::{struct}")
    assert (scalars(dtype), dtype.itemsize) == (scalars(reflected), reflected.itemsize)


@pytest.mark.parametrize(("buffer", "dtype"), [("vertex", layouts.VERTEX_DTYPE), ("instance", layouts.INSTANCE_DTYPE)])
def test_each_field_of_a_vertex_record_starts_an_attribute(buffer, dtype):
    layout = layouts.BUFFERS[buffer]
    assert layout["array_stride"] == dtype.itemsize
    assert {at for _, at in dtype.fields.values()} <= {attribute["offset"] for attribute in layout["attributes"]}


def test_constants_that_both_sides_have_are_equal():
    source = shader_source("classic") + shader_source("sky")
    in_wgsl = {name: float(value) for name, value in re.findall(r"const (\w+) = ([\d.]+)u?;", source)}
    expected = {
        "SLOT_COUNT": SLOT_COUNT,
        "SHADOW_MAPS": layouts.SHADOW_MAPS,
        "LIGHTS_A_ROW": layouts.LIGHTS_A_ROW,
        "POOL_SLOTS": layouts.POOL_SLOTS,
        "UNDERSIDE_AMBIENT": UNDERSIDE_AMBIENT,
        "BAND_SEGMENTS": sky.BAND_SEGMENTS,
        **{kind.name: kind.value for kind in LightType},
        **{f"FOG_{mode.name}": number for number, mode in enumerate(FogMode)},
        **{f"SHOW_{show.name}": number for number, show in enumerate(Show) if 1 <= number <= 5},
    }
    assert {name: in_wgsl[name] for name in expected} == expected
