"""From what is seen to puzzles, in passes that run one way.

1. `find` hands each thing that is seen to the module for its kind: `text`, `sheet`, `pages`,
   `nested` or `pictured`. Each gives pieces: grids in the author's own marks, and captions.
2. `recognise` gives each grid its captions, its shape, and its squares in 0, 1 and dots.
3. `answers` pairs the puzzles with their answers.

Within the first pass, `records` stands on `text`, `text` on `cells` and `typed`, and those on
`table`, which decides whether cells of a known extent are a grid.
"""
