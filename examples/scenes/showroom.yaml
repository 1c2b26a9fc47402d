# The raster renderer: glTF's materials, shadow maps, a mirror floor and a ball that reflects the scene around it.
version: 1
render: {size: [960, 640]}
camera: {position: [0, 3.7, 10], look_at: [0, 0.8, 0], fov: 25.5}
environment: {texture: studio, intensity: 1.1}
fog: {color: "#c6d2e4", start: 11, end: 24}
lights:
  - {type: spot, position: [-4, 8, 4], intensity: 170, inner_angle: 15, outer_angle: 32}
  - {position: [4, 2.5, -3], color: "#5aa8ff", intensity: 22, attenuation: [1, 0.5, 0.5], range: 12, shadows: false}

nodes:
  - name: floor
    plane: 60
    material:
      color_map: {checker: ["#e9edf3", "#8794a8"], scale: 22, rotation: 45}
      reflectivity: 0.22
      specular: 0
      reflection: planar
  - name: mirror ball
    sphere: 1.15
    position: [0, 1.45, 0]
    material: {color: "#c4ccdb", metallic: 1, roughness: 0.02, reflection: scene_cube}
  - torus: {radius: 0.8, tube_radius: 0.26}
    position: [0, 0.26, 0]
    material: {color: "#ffcb6b", metallic: 1, roughness: 0.25}
  - name: ring
    torus: {radius: 1.5, tube_radius: 0.025}
    position: [0, 0.03, 0]
    material: {shading: unlit, color: black, emission: "#ff8a3c", emission_strength: 1.5}
  - {sphere: 0.5, position: [0, 0.5, 2.6], material: {color: "#e8303f", metallic: 0.5, roughness: 0.5, coat: 1}}
  - {sphere: 0.5, position: [1.53, 0.5, 2.1], material: {color: "#ff9d6e", metallic: 1, roughness: 0.3}}
  - {sphere: 0.5, position: [2.47, 0.5, 0.8], material: {color: "#ffc928", roughness: 0.35}}
  - {sphere: 0.5, position: [2.47, 0.5, -0.8], material: {color: "#2fbf71", roughness: 0.2}}
  - {sphere: 0.5, position: [1.53, 0.5, -2.1], material: {color: "#18b6c9", metallic: 1, roughness: 0.2}}
  - {sphere: 0.5, position: [-1.53, 0.5, -2.1], material: {color: "#3b6cf6", roughness: 0.7}}
  - {sphere: 0.5, position: [-2.47, 0.5, -0.8], material: {color: "#9b59f0", roughness: 0.2}}
  - sphere: 0.5
    position: [-2.47, 0.5, 0.8]
    material: {color: "#dfe4ee", metallic: 1, roughness: 0.22, bump_map: {noise: {frequency: 14, octaves: 1}, scale: [2, 1]}}
  - sphere: 0.5
    position: [-1.53, 0.5, 2.1]
    material:
      roughness: 0.12
      color_map: {noise: {ridged: true, size: 512, colors: {0.45: "#f3f0ea", 0.7: "#b9c2c9", 0.9: "#27404f"}}}
