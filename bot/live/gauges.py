"""The tables' figures, for the periodic log line and for the metrics."""

from dataclasses import dataclass

from prometheus_client import Histogram

LATENESS_SECONDS = Histogram(
    "karas_lateness_seconds",
    "From when a step was due until Discord had its frame",
    buckets=(0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30),
)


@dataclass(slots=True)
class Gauges:
    frames: int = 0
    reported_frames: int = 0
    reported_429s: int = 0
    steps: int = 0
    total_lateness: float = 0
    worst_lateness: float = 0

    def note_step(self, late_seconds: float) -> None:
        """`late_seconds` runs from when the step was due until Discord had its frame."""
        LATENESS_SECONDS.observe(late_seconds)
        self.steps += 1
        self.total_lateness += late_seconds
        self.worst_lateness = max(self.worst_lateness, late_seconds)

    def take(self, all_429s: int) -> str:
        """The figures since the last call."""
        mean = self.total_lateness / max(self.steps, 1)
        lateness = f"lateness_mean={mean:.2f}s lateness_max={self.worst_lateness:.2f}s"
        line = f"frames={self.frames - self.reported_frames} {lateness} 429s={all_429s - self.reported_429s}"
        self.reported_429s, self.reported_frames, self.steps = all_429s, self.frames, 0
        self.total_lateness = self.worst_lateness = 0
        return line
