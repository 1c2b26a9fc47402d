# A figure for a paper: write it to an .svg. Try --style hidden-line and --projection oblique too.
version: 1
render: {renderer: vector, size: [960, 640], style: edges, line_color: "#16283f", line_width: 1.3, tolerance: 0.5}
view: {projection: orthographic, azimuth: 52, elevation: 24, margin: 0.13, pan: [0, -0.01]}
background: "#f7f5ef"
materials:
  steel: {color: "#c9d6e4", roughness: 0.7}
nodes:
  - {name: gear, model: parts/gear.yaml, material: {color: "#f2b544", roughness: 0.7}}
  - name: shaft
    material: steel
    rotation: [90, 0, 0]
    children:
      - {cylinder: {radius: 0.45, height: 9.4}, position: [0, 0.3, 0]}
      - {curve: {type: helix, radii: 0.85, height: 1.7, turns: 4, radius: 0.08}, position: [0, 1.8, 0],
         material: {color: "#e4572e", roughness: 0.7}}
      - name: housing
        position: [0, -2.6, 0]
        material: {color: "#5b9bd5", roughness: 0.7}
        lathe:
          type: polyline
          closed: true
          points: [[0.7, -1], [1.9, -1], [1.9, -0.6], [1.2, -0.6], [1.2, 0.7], [1, 0.9], [0.7, 0.9]]
  - name: nut
    material: steel
    position: [0, 0, 3.7]
    extrude: {depth: 0.6, path: M 1 0 .5 .87 -.5 .87 -1 0 -.5 -.87 .5 -.87 Z M .5 0 A .5 .5 0 1 0 -.5 0 A .5 .5 0 1 0 .5 0 Z}
layers:
  - draw:
      - {rectangle: {corner: [16, 16], size: [928, 608]}, stroke: "#16283f", width: 1.5}
      - {text: {string: "Fig. 1  Drive shaft, exploded", size: 28}, position: [40, 62], fill: "#16283f"}
      - {text: {string: "12 teeth", size: 24, align: right}, position: [915, 560], fill: "#16283f"}
      - {polyline: [[600, 455], [720, 572], [915, 572]], stroke: "#16283f", width: 1.2}
      - {points: {at: [[600, 455]], size: 7}, fill: "#16283f"}
