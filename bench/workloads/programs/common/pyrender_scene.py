"""Render colour and depth with pyrender. Set PYOPENGL_PLATFORM before importing this."""

import numpy as np
import pyrender
import trimesh
from PIL import Image
from trimesh.transformations import euler_matrix, translation_matrix

from common.harness import output_path, report, time_frames

MODEL = "/usr/share/assimp/models/glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb"


def pose(pitch: float, yaw: float, distance: float) -> np.ndarray:
    return euler_matrix(pitch, yaw, 0) @ translation_matrix([0, 0, distance])


def floor() -> pyrender.Mesh:
    checker = (np.indices((256, 256)) // 16).sum(0) % 2 * 120 + 120
    texture = pyrender.Texture(source=Image.fromarray(checker.astype(np.uint8)).convert("RGB"), source_channels="RGB")
    corners = np.array([(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)], float)
    return pyrender.Mesh(
        [
            pyrender.Primitive(
                positions=np.insert(corners * 1600 - 800, 1, -190, axis=1),
                normals=[(0, 1, 0)] * 6,
                texcoord_0=corners,
                material=pyrender.MetallicRoughnessMaterial(baseColorTexture=texture, metallicFactor=0),
            )
        ]
    )


def engine(frames: int) -> None:
    out = output_path()
    scene = pyrender.Scene.from_trimesh_scene(trimesh.load(MODEL), bg_color=[0.2, 0.25, 0.3], ambient_light=[0.1] * 3)
    scene.add(floor())
    scene.add(pyrender.DirectionalLight(intensity=3), pose=pose(-1.0, 0.8, 0))
    camera = scene.add(pyrender.PerspectiveCamera(yfov=0.8, znear=50, zfar=5000))
    renderer = pyrender.OffscreenRenderer(640, 480)

    def draw(frame: int) -> np.ndarray:
        scene.set_pose(camera, pose(-0.45, 0.4 + 0.05 * frame, 900))
        return renderer.render(scene, pyrender.RenderFlags.SHADOWS_DIRECTIONAL)[0]

    ms = time_frames(draw, frames)
    Image.fromarray(draw(0)).save(out)
    renderer.delete()
    report(ms)
