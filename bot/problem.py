"""The error that a host sees."""


class Problem(Exception):
    """Something that the person at the terminal can mend. It is printed as one line, with no traceback."""
