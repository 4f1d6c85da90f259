"""Written by `make worths`.

For each number of rounds left: what a card's strength adds to its worth while it lies open, and in the won pile.
The unit is one card held.
"""

WORTHS = (
    (0.0, 0.0),
    (0.64, 0.05),
    (1.07, 0.0),
    (1.38, 0.18),
    (1.56, 0.21),
    (1.68, 0.42),
    (1.78, 0.44),
    (1.91, 0.94),
    (1.86, 0.98),
    (1.89, 1.33),
    (2.03, 1.25),
    (2.1, 1.32),
    (2.01, 1.27),
    (1.99, 1.3),
    (1.71, 1.25),
)
