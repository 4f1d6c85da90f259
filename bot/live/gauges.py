"""The figures of the periodic log line."""

from dataclasses import dataclass


@dataclass(slots=True)
class Gauges:
    frames: int = 0
    reported_429s: int = 0
    steps: int = 0
    total_lateness: float = 0
    worst_lateness: float = 0

    def note_step(self, late_seconds: float) -> None:
        """`late_seconds` runs from when the step was due until Discord had its frame."""
        self.steps += 1
        self.total_lateness += late_seconds
        self.worst_lateness = max(self.worst_lateness, late_seconds)

    def take(self, all_429s: int) -> str:
        """The figures since the last call."""
        mean = self.total_lateness / max(self.steps, 1)
        lateness = f"lateness_mean={mean:.2f}s lateness_max={self.worst_lateness:.2f}s"
        line = f"frames={self.frames} {lateness} 429s={all_429s - self.reported_429s}"
        self.reported_429s, self.frames, self.steps = all_429s, 0, 0
        self.total_lateness = self.worst_lateness = 0
        return line
