# Glass, gold and glaze, ray traced. Add --path-tracing --samples 512 for indirect light and caustics.
version: 1
render: {renderer: ray, size: [1280, 560], samples: 64}
camera: {position: [0.1, 2.1, 11], look_at: [0, 1, 0], fov: 17.5}
environment: {texture: studio, intensity: 0.9}
background: "#1a2430"
lights:
  - {type: spot, position: [-6, 7, 3.5], look_at: [0, 0.3, -0.4], intensity: 400, color: "#fff1dc",
     inner_angle: 12, outer_angle: 36, radius: 0.9}
  - {type: directional, direction: [-0.6, -0.7, -0.35], color: "#cfe2ff", intensity: 0.7, radius: 6}

materials:
  gold: {color: "#ffd98f", metallic: 1, roughness: 0.13}
  glass: {color: white, transmission: 1, roughness: 0, ior: 1.5}
  ruby: {color: white, transmission: 1, roughness: 0, ior: 1.7, attenuation_color: "#ff6075", attenuation_distance: 0.7}
  porcelain:
    roughness: 0.05
    color_map:
      mandelbrot: {julia: [-0.8, 0.156], span: 3.3, size: [1024, 640], iterations: 300, period: 22,
                   colors: ["#f6f3ea", "#dfe6ef", "#1b3f9e", "#0c1f5e"], inside: "#0c1f5e"}
      scale: [2, 1.7]
      offset: [-0.5, -0.62]
      wrap: [repeat, clamp]

nodes:
  - {name: table, plane: [30, 16], material: {color: "#37606f", roughness: 0.04}}
  - {name: wall, plane: [30, 6], position: [0, 3, -3], rotation: [90, 0, 0], material: {color: "#2f5463", roughness: 1}}

  - name: vase
    position: [-1.75, 0, -0.7]
    material: porcelain
    lathe:
      points: [[0, 0], [0.45, 0], [0.42, 0.1], [0.78, 0.7], [0.92, 1.4], [0.5, 1.85], [0.16, 2], [0.22, 2.3],
               [0.42, 2.42], [0.2, 2.36], [0.1, 2]]

  - name: knot
    position: [0.75, 1.3, -0.6]
    rotation: [0, -18, 0]
    scale: 0.4
    material: gold
    curve:
      closed: true
      radius: 0.5
      points: [[0, -1.05, 0], [2.47, -0.15, -1.2], [2.86, 1.65, 0], [1.1, 2.2, 1.2], [-0.91, 0.52, 0],
               [-1.37, -2.06, -1.2], [0, -3.3, 0], [1.37, -2.06, 1.2], [0.91, 0.52, 0], [-1.1, 2.2, -1.2],
               [-2.86, 1.65, 0], [-2.47, -0.15, 1.2]]

  - {name: crystal ball, sphere: 0.55, position: [-0.5, 0.552, 1.3], material: glass}
  - {name: pearl, sphere: 0.2, position: [0.85, 0.2, 1.5], material: {color: "#ff7a3c", roughness: 0.05}}
  - {name: bearing, sphere: 0.36, position: [-2.85, 0.36, 0.6], material: {color: 0.95, metallic: 1, roughness: 0.03}}
  - name: gem
    position: [1.75, 0.302, 1.1]
    rotation: [0, 20, 0]
    scale: 0.3
    material: ruby
    mesh:
      crease_angle: 0
      positions: [[1, -1, 0], [0, -1, -1], [-1, -1, 0], [0, -1, 1], [1, 0, -1], [-1, 0, -1], [-1, 0, 1], [1, 0, 1],
                  [1, 1, 0], [0, 1, -1], [-1, 1, 0], [0, 1, 1]]
      faces: [[3, 2, 1, 0], [8, 9, 10, 11], [0, 4, 8, 7], [1, 5, 9, 4], [2, 6, 10, 5], [3, 7, 11, 6], [0, 1, 4],
              [1, 2, 5], [2, 3, 6], [3, 0, 7], [4, 9, 8], [5, 10, 9], [6, 11, 10], [7, 8, 11]]
  - name: sponge
    model: {file: parts/sponge.yaml, fit: 1.05}
    position: [2.8, 0, -0.5]
    rotation: [0, 50, 0]
    material: {color: "#f2e2c8", roughness: 0.9}
