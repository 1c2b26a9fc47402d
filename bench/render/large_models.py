"""One bumpy knot, written as each format usually comes: GLB and OBJ with normals, PLY as a scan without, and STL."""

import json
import struct
from dataclasses import dataclass
from pathlib import Path

import numpy as np


@dataclass
class Mesh:
    positions: np.ndarray
    normals: np.ndarray
    triangles: np.ndarray


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def slope(grid: np.ndarray, axis: int) -> np.ndarray:
    return np.roll(grid, -1, axis) - np.roll(grid, 1, axis)


def knot(triangle_count: int) -> Mesh:
    """A closed tube along a trefoil, ten times as many rings long as it is around."""
    around = round((triangle_count / 20) ** 0.5)
    along = triangle_count // (2 * around)
    u = np.linspace(0, 2 * np.pi, along, endpoint=False)[:, None, None]
    v = np.linspace(0, 2 * np.pi, around, endpoint=False)[None, :, None]
    spine = np.concatenate([np.sin(u) + 2 * np.sin(2 * u), np.cos(u) - 2 * np.cos(2 * u), -np.sin(3 * u)], axis=-1)
    forward = unit(slope(spine, 0))
    side = unit(np.cross(forward, [0, 0, 1]))
    radius = 0.55 + 0.03 * np.sin(90 * u) * np.sin(12 * v)
    points = spine + radius * (np.cos(v) * side + np.sin(v) * np.cross(forward, side))
    normals = unit(np.cross(slope(points, 1), slope(points, 0)))
    a = np.arange(along * around, dtype="<u4").reshape(along, around)
    b, d = np.roll(a, -1, 1), np.roll(a, -1, 0)
    c = np.roll(b, -1, 0)
    triangles = np.stack([a, b, c, a, c, d], axis=-1)
    return Mesh(points.reshape(-1, 3).astype("<f4"), normals.reshape(-1, 3).astype("<f4"), triangles.reshape(-1, 3))


def glb(mesh: Mesh) -> bytes:
    arrays = [mesh.positions, mesh.normals, mesh.triangles]
    data = b"".join(array.tobytes() for array in arrays)
    starts = [sum(array.nbytes for array in arrays[:i]) for i in range(3)]
    vectors: dict[str, object] = {"componentType": 5126, "type": "VEC3", "count": len(mesh.positions)}
    bounds: dict[str, object] = {"min": mesh.positions.min(0).tolist(), "max": mesh.positions.max(0).tolist()}
    document = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1}, "indices": 2, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.5}}],
        "accessors": [
            vectors | bounds | {"bufferView": 0},
            vectors | {"bufferView": 1},
            {"bufferView": 2, "componentType": 5125, "type": "SCALAR", "count": mesh.triangles.size},
        ],
        "bufferViews": [{"buffer": 0, "byteOffset": starts[i], "byteLength": arrays[i].nbytes} for i in range(3)],
        "buffers": [{"byteLength": len(data)}],
    }
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN") + data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def ply(mesh: Mesh) -> bytes:
    header = f"ply\nformat binary_little_endian 1.0\nelement vertex {len(mesh.positions)}\n"
    header += "".join(f"property float {axis}\n" for axis in "xyz")
    header += f"element face {len(mesh.triangles)}\nproperty list uchar int vertex_indices\nend_header\n"
    faces = np.empty(len(mesh.triangles), [("count", "u1"), ("corners", "<u4", 3)])
    faces["count"], faces["corners"] = 3, mesh.triangles
    return b"".join([header.encode(), mesh.positions.tobytes(), faces.tobytes()])


def stl(mesh: Mesh) -> bytes:
    facets = np.zeros(len(mesh.triangles), [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
    facets["corners"] = corners = mesh.positions[mesh.triangles]
    facets["normal"] = unit(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))
    return b"".join([struct.pack("<80sI", b"knot", len(facets)), facets.tobytes()])


def obj(mesh: Mesh) -> bytes:
    def lines(pattern: bytes, rows: np.ndarray) -> bytes:
        return b"".join(pattern * len(part) % tuple(part.ravel().tolist()) for part in np.array_split(rows, 64))

    faces = lines(b"f %d//%d %d//%d %d//%d\n", np.repeat(mesh.triangles + 1, 2, axis=1))
    return lines(b"v %.6f %.6f %.6f\n", mesh.positions) + lines(b"vn %.4f %.4f %.4f\n", mesh.normals) + faces


def large_models(folder: Path, triangle_count: int) -> list[Path]:
    """The four files, written to `folder` on first use."""
    writers = {folder / f"knot-{triangle_count}.{writer.__name__}": writer for writer in (glb, ply, stl, obj)}
    if missing := [file for file in writers if not file.exists()]:
        folder.mkdir(parents=True, exist_ok=True)
        mesh = knot(triangle_count)
        for file in missing:
            draft = file.with_suffix(".part")
            draft.write_bytes(writers[file](mesh))
            draft.rename(file)
    return list(writers)
