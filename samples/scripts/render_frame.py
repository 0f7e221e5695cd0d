"""Render one frame: the village under Warcraft III's evening light."""

import envlight

with envlight.Stage("wc3:lordaeron", scene="village") as stage, envlight.Viewport(stage) as viewport:
    print("The sun at 17:30:", stage.evaluate("17:30").terrain_light)
    image = viewport.render("17:30", size=(960, 540))

print("Mean colour:", image.mean(axis=(0, 1)))  # An image is a numpy array.
image.save("frame.png")
