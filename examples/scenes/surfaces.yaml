# Each shading model, each kind of map and each environment mapping, in rows.
version: 1
render: {size: [960, 640]}
camera: {projection: orthographic, position: [0, 0, 10], height: 8}
textures:
  dents: {noise: {frequency: 10, octaves: 2}}
  squares: {checker: {colors: [white, black], squares: [8, 4]}}
  sky: {gradient: {colors: {0: "#2b5fd0", 0.5: white, 0.52: "#5a3d20", 1: "#d9b27c"}}}
  above: {gradient: ["#2b5fd0", "#2b5fd0"]}
  below: {gradient: ["#d9b27c", "#d9b27c"]}
  glow: {gradient: {radial: true, colors: [white, "#ff7a3c", "#301050"]}}
materials:
  red: &red {color: "#e8503f", specular: 0.7, shininess: 40}
  chrome: &chrome {color: white, metallic: 1, roughness: 0}
nodes:
  - name: shading
    position: [0, 2.5, 0]
    children:
      - {geodesic: 1, position: [-4.6, 0, 0], material: {<<: *red, shading: flat}}
      - {geodesic: 1, position: [-2.3, 0, 0], material: {<<: *red, shading: gouraud}}
      - {geodesic: 1, material: red}
      - {sphere: 1, position: [2.3, 0, 0], material: {color: "#e8503f", roughness: 0.3}}
      - sphere: 1
        position: [4.6, 0, 0]
        cut: {normal: [0.3, 0.6, 0.7], point: [0, 0.3, 0.3]}
        material: {color: "#e8503f", opacity: 0.6}
  - name: maps
    children:
      - {sphere: 1, position: [-4.6, 0, 0], material: {bump_map: dents, bump_height: 0.02}}
      - {sphere: 1, position: [-2.3, 0, 0], material: {normal_map: {normals: {of: squares, height: 0.02}}}}
      - material: {color: 0.5, light_map: glow, occlusion_map: squares}
        rotation: [-35, 0, 20]
        surface:
          points:
            - [[-0.9, -0.9, 0.3], [0, -0.9, -0.6], [0.9, -0.9, 0.3]]
            - [[-0.9, 0, -0.4], [0, 0, 1.2], [0.9, 0, -0.4]]
            - [[-0.9, 0.9, 0.3], [0, 0.9, -0.6], [0.9, 0.9, 0.3]]
          weights: [[1, 1, 1], [1, 2, 1], [1, 1, 1]]
      - {sphere: 1, position: [2.3, 0, 0], material: {color: "#ffd077", metallic_roughness_map: squares}}
      - sphere: 1
        position: [4.6, 0, 0]
        material: {color_map: {checker: {colors: ["#2fbf71", transparent], squares: [16, 8]}}, alpha_cutoff: 0.5}
  - name: environments
    position: [0, -2.5, 0]
    children:
      - {sphere: 1, position: [-4.6, 0, 0], material: {<<: *chrome, environment: {texture: {sky: {sun: [1, 1, 1]}}}}}
      - {sphere: 1, position: [-2.3, 0, 0], material: {<<: *chrome, environment: [sky, sky, above, below, sky, sky]}}
      - {sphere: 1, material: {<<: *chrome, environment: {mapping: sphere, texture: glow}}}
      - {sphere: 1, position: [2.3, 0, 0], material: {<<: *chrome, environment: [sky, glow]}}
      - {text: {string: "3D", size: 1.6, align: center, pen: 0.12}, position: [4.6, -0.5, 0], material: chrome}
