"""The best mix of choices in a small zero-sum game."""

from collections.abc import Sequence
from math import comb

ROUNDING = 1e-12


def equilibrium(gains: Sequence[Sequence[float]]) -> list[float]:
    """A chance for each row, such that the worst column still leaves as much gain as can be.

    This is the simplex method. With gains turned into positive costs, it finds the largest sum of the rows' weights
    at which no column costs more than 1.
    """
    rows, columns, ceiling = len(gains), len(gains[0]), max(map(max, gains)) + 1
    table = [
        [*(ceiling - row[column] for row in gains), *(column == slack for slack in range(columns)), 1]
        for column in range(columns)
    ]
    table.append([-1.0] * rows + [0.0] * (columns + 1))
    basis = list(range(rows, rows + columns))
    # Bland's rule never meets a basis twice, so their number bounds the loop.
    for _ in range(comb(rows + columns, columns)):
        entering = next((at for at, cost in enumerate(table[-1]) if cost < -ROUNDING), None)
        if entering is None:
            break
        bounding = (at for at in range(columns) if table[at][entering] > ROUNDING)
        leaving = min((table[at][-1] / table[at][entering], basis[at], at) for at in bounding)[-1]
        pivot = [cell / table[leaving][entering] for cell in table[leaving]]
        table = [[cell - line[entering] * part for cell, part in zip(line, pivot, strict=True)] for line in table]
        table[leaving], basis[leaving] = pivot, entering
    return [table[basis.index(row)][-1] / table[-1][-1] if row in basis else 0 for row in range(rows)]
