# A generated landscape: ridged noise for mountains, an L-system for the tree, a planar mirror for the lake, and fog.
version: 1
render: {size: [960, 640]}
camera: {position: [0, 1.3, 22], look_at: [0, 1.2, 0], fov: 30}
environment:
  texture:
    sky: {zenith: "#3d67b0", horizon: "#ffd2ae", ground: "#5a5560", sun: [0.8, 0.25, -0.55], sun_intensity: 3}
background: environment
lights:
  - {type: directional, direction: [-0.8, -0.36, -0.55], color: "#ffd9ae", intensity: 4}

textures:
  rock: {noise: {seed: 5, frequency: 6, octaves: 6, gain: 0.6}}

objects:
  blossom:
    geodesic: {levels: 1, start: octahedron}
    scale: 0.05
    material: {color: "#ffb1c8", roughness: 0.8, emission: "#80465a"}
  pine:
    cone: {radius: 0.2, height: 0.42}
    position: [0, 0.28, 0]
    repeat: {count: 4, position: [0, 0.2, 0], scale: 0.8}
    material: {color: "#27503a", roughness: 0.9}

nodes:
  - name: mountains
    position: [0, -1.6, -62]
    rotation: [15, 0, 0]  # which sinks the near edge
    terrain:
      heights: {noise: {seed: 3, frequency: 4, octaves: 7, ridged: true, gain: 0.5, size: 384}}
      size: [100, 12.5, 60]
      colors: {0.3: "#2f4a35", 0.55: "#4d5a52", 0.7: "#66626f", 0.82: "#858395", 0.87: "#f4f6ff"}
    material: {color: white, roughness: 0.95, emission: "#414660"}
  - name: lake
    plane: [140, 130]
    position: [0, 0, -40]
    material: {color: "#c2d6e2", metallic: 1, roughness: 0.02, reflection: planar}
  - name: island
    position: [3.3, 0, 3]
    children:
      - sphere: 1
        scale: [2.4, 0.42, 1.5]
        material: {color_map: {noise: {colors: ["#2f4d25", "#7c9440"], frequency: 8}}, roughness: 1,
                   bump_map: rock, bump_height: 0.02}
      - name: tree
        position: [0, 0.3, 0]
        children:
          - material: {color: "#3f2c24", roughness: 0.9}
            lsystem: &tree
              axiom: F/A
              rules:
                A:
                  - {to: '!"[&FA]/////[&FA]///////[&FA]', weight: 3}
                  - {to: '!"[&FA]/////////[&FA]', weight: 1}
              generations: 8
              seed: 4
              angle: 20
              step: 1.05
              radius: 0.13
              thinning: 0.64
              shortening: 0.76
          - use: blossom
            repeat: {tips: *tree, jitter: {position: 0.14, scale: 0.5}}
      - use: pine
        position: [-1.3, 0.2, 0]
        repeat: {count: 5, jitter: {position: [0.6, 0, 0.5], scale: 0.3, seed: 2}}
