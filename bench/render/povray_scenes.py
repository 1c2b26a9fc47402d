"""Scenes that are written twice from one description: for Rastrum, and for POV-Ray."""

import json
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from large_models import knot, obj, unit

Triple = tuple[float, float, float]
DEPTH = 5
SKY = (0.35, 0.42, 0.55)
LAMPS = [((-8, 12, 9), 0.7), ((10, 9, 4), 0.35)]
SQUARES = [(0.9, 0.9, 0.85), (0.35, 0.35, 0.4)]
FLOOR = 40
# An sRGB colour, and the share that is a mirror.
PAINTS = {"red": ((0.85, 0.15, 0.1), 0.0), "blue": ((0.2, 0.35, 0.9), 0.2), "gold": ((1, 0.75, 0.35), 0.6)}


def vector(values: Triple) -> str:
    return "<{:.7g},{:.7g},{:.7g}>".format(*values)


def pov_paint(name: str, color: Triple, mirrored: float) -> str:
    kept = 1 - mirrored
    finish = f"ambient Sky*{kept} diffuse {kept} specular {kept} roughness 1/80 reflection {mirrored}"
    return f"#declare Is_{name} = material {{ texture {{ pigment {{ srgb {vector(color)} }} finish {{ {finish} }} }} }}"


@dataclass
class Scene:
    eye: Triple
    target: Triple
    fov: float
    nodes: list[dict[str, object]] = field(default_factory=list)
    objects: list[str] = field(default_factory=list)

    def add(self, ours: dict[str, object], theirs: str, position: Triple, paint: str, turn: float = 0) -> None:
        self.nodes.append(
            ours | {"position": position, "material": paint} | ({"rotation": [0, turn, 0]} if turn else {})
        )
        place = f"{f'rotate y*{turn} ' if turn else ''}translate {vector(position)}"
        self.objects.append(f"{theirs} {place} material {{ Is_{paint} }} }}")

    def add_sphere(self, position: Triple, radius: float, paint: str) -> None:
        self.add({"sphere": radius}, f"sphere {{ 0, {radius}", position, paint)

    def yaml(self) -> str:
        materials: dict[str, object] = {
            name: {"color": color, "specular": [1, 1, 1], "shininess": 80, "reflectivity": mirrored}
            for name, (color, mirrored) in PAINTS.items()
        }
        materials["glass"] = {"color": [1, 1, 1], "roughness": 0, "transmission": 1, "ior": 1.5}
        squares = {"checker": {"colors": SQUARES[::-1]}, "scale": FLOOR / 2}
        floor = {"plane": FLOOR, "material": {"color_map": squares, "specular": [0, 0, 0]}}
        lights = [
            {"type": "point", "position": at, "intensity": math.pi * share, "attenuation": [1, 0, 0]}
            for at, share in LAMPS
        ]
        document = {
            "render": {"renderer": "ray", "max_depth": DEPTH - 1, "filter": "box"},
            "output": {"tone_map": "none"},
            "camera": {"position": self.eye, "look_at": self.target, "fov": self.fov},
            "environment": {"color": SKY},
            "background": "environment",
            "lights": lights,
            "materials": materials,
            "nodes": [floor, *self.nodes],
        }
        return json.dumps(document)

    def pov(self) -> str:
        aim = f"location {vector(self.eye)} direction z*{0.5 / math.tan(math.radians(self.fov / 2))}"
        checker = f"checker srgb {vector(SQUARES[0])}, srgb {vector(SQUARES[1])} translate y/2"
        half = FLOOR / 2
        lines = [
            f"#version 3.7; global_settings {{ assumed_gamma 1 max_trace_level {DEPTH} }}",
            f"#declare Sky = srgb {vector(SKY)}; background {{ Sky }}",
            f"camera {{ {aim} up y right -x*image_width/image_height look_at {vector(self.target)} }}",
            *(f"light_source {{ {vector(at)}, rgb {share} }}" for at, share in LAMPS),
            *(pov_paint(name, *paint) for name, paint in PAINTS.items()),
            "#declare Is_glass = material { interior { ior 1.5 } texture { pigment { rgbf 1 }",
            "    finish { ambient 0 diffuse 0 reflection { 0, 1 fresnel on } conserve_energy } } }",
            f"box {{ <{-half},-1e-3,{-half}>, <{half},0,{half}>",
            f"    pigment {{ {checker} }} finish {{ ambient Sky diffuse 1 }} }}",
            *self.objects,
        ]
        return "\n".join(lines) + "\n"


def simple(folder: Path) -> Scene:
    """Six basic shapes, of paint, mirror and glass."""
    scene = Scene((1, 4, 9), (0, 0.6, 0.5), 32)
    scene.add_sphere((0, 1.001, 1), 1, "glass")
    scene.add_sphere((-2.2, 1, -0.5), 1, "gold")
    scene.add({"torus": {"radius": 0.8, "tube_radius": 0.3}}, "torus { 0.8, 0.3", (2.2, 0.3, 1.4), "red")
    scene.add({"cylinder": {"radius": 0.6, "height": 1.6}}, "cylinder { -y*0.8, y*0.8, 0.6", (1.8, 0.8, -1.2), "blue")
    scene.add({"cone": {"radius": 0.5, "height": 1.2}}, "cone { -y*0.6, 0.5, y*0.6, 0", (-1.7, 0.6, 2), "blue")
    scene.add({"box": 1.4}, "box { -0.7, 0.7", (-0.2, 0.7, -2.6), "red", 30)
    return scene


def flake_balls(center: np.ndarray, axis: np.ndarray, radius: float, levels: int) -> Iterator[tuple[np.ndarray, float]]:
    yield center, radius
    if levels == 0:
        return
    across = unit(np.cross(axis, [0.3, 0.5, 0.8]))
    for degrees, rise in [(60 * i, 0.0) for i in range(6)] + [(30 + 120 * i, 1.4) for i in range(3)]:
        angle = math.radians(degrees)
        out = unit(across * math.cos(angle) + np.cross(axis, across) * math.sin(angle) + axis * rise)
        yield from flake_balls(center + out * radius * 4 / 3, out, radius / 3, levels - 1)


def flake(folder: Path) -> Scene:
    """Haines's sphereflake: 7,381 mirror balls."""
    scene = Scene((2, 4, 6), (0, 1.3, 0), 30)
    for (x, y, z), radius in flake_balls(np.array([0, 1.0, 0]), np.array([0, 1.0, 0]), 1, 4):
        scene.add_sphere((round(x, 6), round(y, 6), round(z, 6)), round(radius, 6), "gold")
    return scene


def knots(folder: Path) -> Scene:
    """25 instances of a smooth mesh of 200,000 triangles, which both programs read as text."""
    mesh = knot(200_000)
    (folder / "knot.obj").write_bytes(obj(mesh))
    lists = {"vertex_vectors": mesh.positions, "normal_vectors": mesh.normals, "face_indices": mesh.triangles}
    parts = [
        f"{name} {{ {len(rows)},\n" + ",\n".join(map(vector, rows.tolist())) + "}\n" for name, rows in lists.items()
    ]
    scene = Scene((9, 21, 36), (0, 0.5, 2), 34, objects=[f"#declare Knot = mesh2 {{ {''.join(parts)} }}"])
    for index in range(25):
        position = (7.0 * (index % 5 - 2), 3.6, 7.0 * (index // 5 - 2))
        scene.add({"model": "knot.obj"}, "object { Knot", position, list(PAINTS)[index % 3], 37 * index)
    return scene


SCENES: dict[str, Callable[[Path], Scene]] = {make.__name__: make for make in (simple, flake, knots)}
