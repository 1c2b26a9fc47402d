# A volume with a transfer function, among stars that are the points of an iterated function system.
version: 1
render: {size: [960, 640]}
camera: {position: [0, 0.2, 3], fov: 24}
background: {top: "#04050c", bottom: "#120d26"}
nodes:
  - volume:
      cells: 128
      size: [2.5, 1.55, 1.1]
      noise: {seed: 7, frequency: 4, octaves: 5, ridged: true, gain: 0.7}
      transfer:
        0.05: {color: "#1c2fa0", density: 0}
        0.16: {color: "#1e6fd9", density: 0.35}
        0.34: {color: "#17b8c9", density: 0.5}
        0.48: {color: "#8a2ad6", density: 1.4}
        0.6: {color: "#ff4d6d", density: 5}
        0.72: {color: {linear: [2, 0.7, 0.12]}, density: 14}
        0.88: {color: {linear: [5, 4, 2.5]}, density: 30}
    rotation: [0, 0, 16]
  - name: stars
    position: [0, 0, -2]
    scale: [2, 1.4, 1]
    material: {color: white, point_size: 1.6}
    ifs:
      count: 450
      colors: ["#8fa8ff", white, "#8a6f5a", white, "#5a6a9a"]
      maps:
        - [0.5, 0, 0, 0.5, -0.5, -0.5]
        - [0.5, 0, 0, 0.5, 0.5, -0.5]
        - [0.5, 0, 0, 0.5, -0.5, 0.5]
        - {scale: 0.5, position: [0.5, 0.5]}
