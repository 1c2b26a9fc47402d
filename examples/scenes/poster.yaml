# The 2D toolkit from a scene: fractals, dithering and a canvas as textures, and layers with paths, text and colours.
version: 1
render: {size: [960, 640], shading: unlit}
output: {tone_map: none}
camera: {projection: oblique, position: [0, 0, 10], height: 6.4, oblique_scale: 0.4}
background: "#f7f5ef"
textures:
  set: {mandelbrot: {size: 200, center: [-0.745, 0.186], span: 0.06, iterations: 400}}
  fern:
    ifs:
      size: 200
      samples: 300000
      color: "#0a4a1c"
      maps: [[0, 0, 0, 0.16, 0, 0, 1], [0.85, 0.04, -0.04, 0.85, 0, 1.6, 85], [0.2, -0.26, 0.23, 0.22, 0, 1.6, 7],
             [-0.15, 0.28, 0.26, 0.24, 0, 0.44, 7]]
  pixels:
    smooth: false
    canvas:
      size: 32
      background: "#16283f"
      draw:
        - {pixel_circle: 12, position: [16, 16], fill: white}
        - {line: {from: [0, 6], to: [32, 24], algorithm: bresenham, window: {min: [2, 2], max: [30, 30]}}, fill: white}
        - {flood: [18, 9], fill: "#f2b544"}
        - {line: {from: [2, 30], to: [30, 27], end_color: "#18b6c9"}, fill: "#e4572e"}
nodes:
  - rotation: [90, 0, 0]
    position: [0, 0, -1]
    children:
      - {plane: 1.7, position: [-3.6, 1, -1.1], material: {color_map: set}}
      - {plane: 1.7, position: [-1.8, 1, -1.1], material: {color_map: {texture: set, colors: 4, dither: stucki}}}
      - {plane: 1.7, position: [0, 1, -1.1], material: {color_map: {texture: set, dither: {method: halftone, dot_spacing: 4}}}}
      - {plane: 1.7, position: [1.8, 1, -1.1], material: {color_map: fern}}
      - {plane: 1.7, position: [3.6, 1, -1.1], material: {color_map: pixels}}
layers:
  - behind: true
    draw:
      - {rectangle: [960, 96], fill: "#16283f"}
  - draw:
      - {text: {string: One file, size: 48}, position: [36, 66], fill: white}
      - lsystem: {axiom: FX, rules: {X: X+YF+, Y: -FX-Y}, generations: 10, fit: [220, 170]}
        position: [36, 335]
        stroke: "#e4572e"
        join: round
      - curve: {type: spline, points: [[300, 490], [340, 350], [400, 470], [460, 360], [500, 480]]}
        stroke: "#16283f"
        width: 5
        cap: round
        dashes: [14, 11]
      - {polygon: [[0, -85], [50, 69], [-81, -26], [81, -26], [-50, 69]], position: [625, 430], rule: even_odd,
         fill: "#f2b544", stroke: "#16283f", width: 2}
      - position: [825, 420]
        clip: {circle: 80}
        group:
          - {ellipse: [110, 34], rotation: 30, fill: "#18b6c9", opacity: 0.7}
          - {ellipse: [110, 34], rotation: -30, fill: "#9b59f0", opacity: 0.7}
          - {arc: {radius: 70, start: 0, sweep: 270}, stroke: "#16283f", width: 8}
      - position: [0, 570]
        group:
          - {circle: 32, position: [95, 0], fill: {hsv: [0, 0.75, 0.9]}}
          - {circle: 32, position: [205, 0], fill: {hls: [28, 0.58, 0.9]}}
          - {circle: 32, position: [315, 0], fill: {cmyk: [0, 0.15, 0.85, 0.03]}}
          - {circle: 32, position: [425, 0], fill: {lab: [68, -45, 35]}}
          - {circle: 32, position: [535, 0], fill: {xyy: [0.22, 0.31, 0.38]}}
          - {circle: 32, position: [645, 0], fill: {yuv: [0.42, 0.27, -0.13]}}
          - {circle: 32, position: [755, 0], fill: {rgb: [0.55, 0.35, 0.88], primaries: display_p3}}
          - {circle: 32, position: [865, 0], fill: {cmy: [0.1, 0.65, 0.35]}}
