"""What the fork server does once, so that no bot has to. It must start no thread and open no connection."""

import gc

import aiosqlite  # noqa: F401
import asyncpg  # noqa: F401
import sqlalchemy.dialects.postgresql
import sqlalchemy.dialects.sqlite  # noqa: F401
import uvloop  # noqa: F401

import bot.demo
import bot.terminal.doctor
import bot.terminal.run  # noqa: F401
from bot.ui.pictures.table import warm_up

from . import launch  # noqa: F401

warm_up()
# A collection in a child would touch every object, and so copy every page.
gc.freeze()
