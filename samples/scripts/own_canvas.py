"""Draw into your own wgpu canvas, with your own device: a day in the village, in one minute."""

import time
from typing import cast

import wgpu
from rendercanvas.auto import RenderCanvas, loop

import envlight

canvas = RenderCanvas(size=(960, 540), title="A day in the village", update_mode="continuous")
context = canvas.get_wgpu_context()
device = envlight.open_device(context)  # Any wgpu device will do.
context.configure(device=device, format=context.get_preferred_format(device.adapter))

stage = envlight.Stage("village")
viewport = envlight.Viewport(stage, device=device)
start_s = time.perf_counter()


def draw() -> None:
    elapsed_s = time.perf_counter() - start_s
    texture = cast(wgpu.GPUTexture, context.get_current_texture())
    viewport.draw(texture, 0.5 + elapsed_s / 60, elapsed_s=elapsed_s)
    # Passes of your own go here, and load the texture as it is.


canvas.request_draw(draw)
loop.run()
