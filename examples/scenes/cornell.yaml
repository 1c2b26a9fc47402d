# A closed room lit by a glowing panel: colour bleeds from the walls, and the glass casts a caustic.
version: 1
render: {path_tracing: true, size: 640, samples: 256, filter: tent, seed: 1}
camera: {position: [0, 1, 3.9], look_at: [0, 1, 0], fov: 38}
environment: none
background: black
output: {tone_map: aces}
materials:
  white: &matt {color: 0.86, roughness: 1}
nodes:
  - material: white
    children:
      - {plane: 2}
      - {plane: 2, position: [0, 2, 0], rotation: [180, 0, 0]}
      - {plane: 2, position: [0, 1, -1], rotation: [90, 0, 0]}
      - {plane: 2, position: [-1, 1, 0], rotation: [0, 0, -90], material: {<<: *matt, color: "#c8402f"}}
      - {plane: 2, position: [1, 1, 0], rotation: [0, 0, 90], material: {<<: *matt, color: "#3f9a52"}}
      - {box: [0.6, 1.2, 0.6], position: [-0.36, 0.6, -0.35], rotation: {axis: [0, 1, 0], angle: 18}}
  - name: lamp  # its back glows too, so it lies close against the ceiling
    plane: 0.6
    position: [0, 1.9999, 0]
    rotation: [180, 0, 0]
    material: {color: black, emission: "#ffeed8", emission_strength: 14}
  - {sphere: 0.34, position: [0.42, 0.341, 0.3], material: {color: white, transmission: 1, roughness: 0}}
