"""Written by `make worths`.

For each number of rounds left: what a card's strength adds to its worth while it lies open, and in the won pile.
The unit is one card held.
"""

WORTHS = (
    (0.0, 0.0),
    (0.76, -0.08),
    (1.29, -0.02),
    (1.59, 0.05),
    (1.75, 0.44),
    (1.89, 0.52),
    (1.91, 0.78),
    (1.79, 0.87),
    (1.64, 1.05),
    (1.62, 0.91),
    (1.7, 1.44),
    (1.51, 1.49),
    (1.57, 1.53),
    (1.9, 1.54),
    (1.87, 1.85),
)
