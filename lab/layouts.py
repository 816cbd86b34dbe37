"""The three ways to lay out a frame. In each the working ends in the bottom right corner, and takes the room it needs.

BESIDE        WIDE          ABREAST
+----+---+    +--------+    +--+--+--+
| 1  | 2 |    |   1    |    |1 |2 |3 |
|    +---+    +--+-----+    +--+--+--+
|    | w |    |2 |  w  |    |   w    |
+----+---+    +--+-----+    +--------+
"""

BESIDE = "beside"  # one picture leads, and its companions stand above the working
WIDE = "wide"  # the leading picture needs the whole width, as a tree or a trellis does
ABREAST = "abreast"  # the pictures are equals, to be compared

MOST_PANELS = 3

# Not for labs: two small tables share the first column, beside the plots, and there is no working.
TABLES_FIRST = "tables first"
