# Menger's sponge: twenty copies of twenty cubes.
version: 1
objects:
  small:
    box: 1
    repeat: &twenty
      at: [[-1, -1, -1], [0, -1, -1], [1, -1, -1], [-1, -1, 0], [1, -1, 0], [-1, -1, 1], [0, -1, 1], [1, -1, 1],
           [-1, 0, -1], [1, 0, -1], [-1, 0, 1], [1, 0, 1],
           [-1, 1, -1], [0, 1, -1], [1, 1, -1], [-1, 1, 0], [1, 1, 0], [-1, 1, 1], [0, 1, 1], [1, 1, 1]]
nodes:
  - repeat: *twenty
    children:
      - {use: small, scale: 0.33333333}
