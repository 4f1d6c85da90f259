"""Running a command that ends by itself."""

import os

# Root may write to any file, unless it gives that up.
WITHOUT_PRIVILEGE = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.getuid() == 0 else []


async def ended(process):
    async with process:
        await process.wait(60)
    return process


async def last_words(process):
    """The one line with which the process fails, after any routine lines of its log."""
    await ended(process)
    assert process.returncode == 1, process.output
    (line,) = [line for line in process.output.splitlines() if " INFO bot.host." not in line]
    assert line.startswith("karas: ")
    return line


def unprivileged(process):
    process.forks = False
    process.command[:0] = WITHOUT_PRIVILEGE
    return process
