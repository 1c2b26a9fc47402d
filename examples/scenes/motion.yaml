# Key frames, with motion blur and depth of field. Write it to a .gif, or pick a moment with --time.
version: 1
render: {size: [640, 400], fps: 20}
camera:
  position: {keys: {0: [0, 3, 9], 1: [1.2, 2.6, 8.6], 2: [0, 3, 9]}, tween: spline}
  look_at: [0, 0.9, 0]
  shutter: 0.03
  aperture: 0.12
nodes:
  - {disc: 3.4, material: {color: "#8993a3", roughness: 0.8}}
  - name: bouncing balls
    position: [-2, 0, 1]
    repeat: {count: 5, position: [1, 0, 0], delay: -0.08}
    children:
      - sphere: 0.3
        position: {keys: {0: [0, 0.3, 0], 0.4: [0, 1.5, 0], 0.8: [0, 0.3, 0], 1.2: [0, 1, 0], 1.6: [0, 0.3, 0]}, tween: spline}
        material: {color: {keys: {0: "#e8303f", 2: "#ffc928"}}, roughness: 0.25}
  - name: gear
    model: {file: parts/gear.yaml, fit: 2}
    position: [0, 0, -1.5]
    rotation: {keys: {0: [0, 0, 0], 2: [0, 360, 0]}}
    material: {color: "#ffd077", metallic: 1, roughness: {keys: {0: 0.2, 1: 0.5, 2: 0.2}}}
  - name: runner
    box: 0.35
    position: {along: &track {type: arc, center: [0, 0.2, 0], x_axis: [3, 0, 0], y_axis: [0, 0, -3]}, duration: 2}
    look_at: [0, 0.2, 0]
    material: {color: "#18b6c9"}
  - cone: {radius: 0.06, height: 0.2}
    position: [0, -0.1, 0]
    scale: [1.1, 1, 1.1]
    repeat: {along: *track, count: 24}
  - name: sail
    position: [2, 0, -1]
    mesh:
      positions: [[0, 0, 0], [0.8, 0, 0], [0, 1.2, 0]]
      colors: [red, yellow, blue]
      faces: [[0, 1, 2]]
      morph_targets: [[[0, 0, 0], [0, 0.5, 0.4], [0, 0.6, 0]]]
    morph_weights: {keys: {0: [0], 1: [1], 2: [0]}}
    visible: {keys: {0: true, 1.8: false}, tween: step}
layers:
  - draw:
      - {rectangle: {size: [600, 4], radius: 2}, position: [20, 380], fill: white, scale: {keys: {0: [0, 1], 2: 1}}}
