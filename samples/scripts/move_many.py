"""Move 2,000 objects and 12 lights every frame, with one call for each kind."""

import colorsys

import numpy as np

import envlight
from envlight.samples.scenes.kit import lathe

ground = envlight.Geometry.of([(-90, -90, 0), (90, -90, 0), (90, 90, 0), (-90, 90, 0)], [(0, 1, 2), (0, 2, 3)])
gem = lathe([(0, -0.3), (0.17, 0), (0, 0.3)], 5).faceted()
scene = envlight.Scene(terrain=[envlight.Part(ground, envlight.Material(color=(0.6, 0.6, 0.6, 1)))])

radii = 14 * np.sqrt(np.linspace(0.01, 1, 2000))
angles = np.arange(2000) * np.pi * (3 - np.sqrt(5))
hues = np.arange(12) / 12


def circling(radius: np.ndarray | float, angle: np.ndarray, height: np.ndarray | float) -> np.ndarray:
    return np.stack(np.broadcast_arrays(radius * np.cos(angle), radius * np.sin(angle), height), axis=1)


gems = scene.add_objects(envlight.Mesh((envlight.Part(gem),)), circling(radii, angles, 1))
colors = [colorsys.hsv_to_rgb(hue, 0.8, 1) for hue in hues]
lights = scene.add_lights(circling(9, hues * 2 * np.pi, 3), envlight.Lamp(intensity=130, range=6), color=colors)

camera = envlight.Camera(eye=(0, -23, 15), target=(0, -2, 0), fov_deg=45)
with envlight.Stage("profiles:canal", scene=scene) as stage, envlight.Viewport(stage) as viewport:
    for frame in range(8):
        time_s = frame / 4
        places = circling(radii, angles + time_s / radii, 1 + 0.6 * np.sin(radii - 3 * time_s))
        scene.move_objects(gems, envlight.placements(places, yaw_deg=90 * time_s))
        scene.move_lights(lights, circling(9, hues * 2 * np.pi - time_s, 3))
        viewport.render("23:00", camera, (640, 360)).save(f"moving-{frame}.png")
