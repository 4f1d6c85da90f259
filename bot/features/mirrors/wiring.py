"""Where mirrors join the machinery."""

from functools import partial

from bot.features.mirrors.live import MirrorWorker, resume_mirrors, wake_mirrors
from bot.live.runtime import Counted, Runtime


def add_workers(runtime: Runtime) -> None:
    runtime.counted.append(Counted("mirrors", "Open mirrors", MirrorWorker))
    runtime.on_table_shown.append(partial(wake_mirrors, runtime))
    runtime.on_resume.append(partial(resume_mirrors, runtime))
