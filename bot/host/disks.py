"""Hosts that wipe their disk, and a SQLite database with it."""

import os
from pathlib import Path
from typing import NamedTuple

from bot.problem import Problem
from bot.store.backup import has_content

# Each host is detected by a variable that it sets. Dokku sets Heroku's, and since 0.36.2 none of its own.
HOSTS = {
    "DOKKU_APP_TYPE": "Dokku",
    "DYNO": "Heroku or Dokku",
    "RENDER": "Render",
    "RAILWAY_PROJECT_ID": "Railway",
    "RAILWAY_ENVIRONMENT": "Railway",
    "FLY_APP_NAME": "Fly.io",
    "KOYEB_APP_NAME": "Koyeb",
    "REPLIT_DEPLOYMENT": "Replit",
    "K_SERVICE": "Cloud Run",
    "CLOUD_RUN_WORKER_POOL": "Cloud Run",
    "ECS_CONTAINER_METADATA_URI_V4": "Amazon ECS",
    "CONTAINER_APP_NAME": "Azure Container Apps",
    "KUBERNETES_SERVICE_HOST": "Kubernetes",
    "KARAS_IMAGE": "Docker",
}
# Heroku mounts these itself.
NO_VOLUMES = (Path("/app"), Path("/tmp"))


class Risk(NamedTuple):
    text: str
    certain: bool


def risk_to(file: Path | None) -> Risk | None:
    """On these hosts only a volume lasts, and Replit has none."""
    host = next((name for variable, name in HOSTS.items() if os.environ.get(variable)), None)
    if not (file and host):
        return None
    volume = next((each for each in file.parents[:-1] if os.path.ismount(each) and each not in NO_VOLUMES), None)
    if not volume or host == "Replit":
        remedy = "set DATABASE_URL to PostgreSQL, or mount a persistent volume and keep the file there"
        return Risk(f"{host} wipes {file} at a restart or a deploy: {remedy}", certain=True)
    if host == "Docker":
        return None
    # From inside, a platform's volume that lasts looks the same as one that does not.
    return Risk(f"{host} wipes {file} at a deploy, unless {volume} is a persistent volume", certain=False)


def check_may_create(file: Path | None, *, allow_data_loss: bool) -> None:
    """Call this before anything opens the database, since opening creates the file."""
    if file and not has_content(file) and not allow_data_loss and (risk := risk_to(file)) and risk.certain:
        raise Problem(
            f"no database is created where it would be lost. {risk.text}."
            " If you only want to try Karas, set KARAS_ALLOW_DATA_LOSS=true"
        )
