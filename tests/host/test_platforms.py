"""The files that platforms and installers read. No platform is tried: these hold the files to each other."""

import ast
import os
import re
import subprocess
import tomllib
from importlib import metadata

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from simcord.preview import _PREVIEW_RUNTIME_MODULES

from bot.host.disks import HOSTS
from tests.harness.loopback.process import CHECKOUT


def text_of(name):
    return (CHECKOUT / name).read_text(encoding="utf-8")


def instructions(keyword):
    return re.findall(rf"^{keyword} (.*)", text_of("Dockerfile"), re.MULTILINE)


def test_fly_gets_no_service_to_stop_and_a_volume_under_the_database():
    fly = tomllib.loads(text_of("fly.toml"))
    assert not fly.keys() & {"http_service", "services"}
    assert (CHECKOUT / fly["build"]["dockerfile"]).is_file()
    assert [mount["destination"] for mount in fly["mounts"]] == instructions("WORKDIR")[-1:]


def test_the_image_declares_no_volume_for_railway_to_refuse_and_so_is_known_to_need_one():
    assert not instructions("VOLUME")
    assert any(f"{name}=1" in instructions("ENV")[0].split() for name in HOSTS)


@pytest.mark.parametrize(
    ("given", "served"),
    [("127.0.0.1:8080", "0.0.0.0:8080"), ("0.0.0.0:9090", "0.0.0.0:9090"), ("[::]:80", "[::]:80"), ("", "")],
)
def test_compose_serves_the_port_of_env_where_publishing_reaches_it(tmp_path, given, served):
    (script,) = re.findall(r'command: \[bash, -c, "(.*)"\]', text_of("compose.yaml"))
    karas = tmp_path / "karas"
    karas.write_text('#!/bin/sh\necho "$PPID $KARAS_HTTP"')
    karas.chmod(0o700)
    env = {"PATH": f"{tmp_path}:{os.defpath}", "KARAS_HTTP": given}

    said = subprocess.check_output(["bash", "-c", script.replace("$$", "$")], env=env, text=True)

    # No shell stays in between, so SIGTERM reaches the bot.
    assert said == f"{os.getpid()} {served}\n"


def test_heroku_gets_the_images_python_unless_the_host_chose_another(tmp_path):
    def version_after_the_hook():
        subprocess.run([CHECKOUT / "bin" / "pre_compile"], cwd=tmp_path, check=True)
        return (tmp_path / ".python-version").read_text().strip()

    assert instructions("FROM") == [f"python:{version_after_the_hook()}-slim"]
    (tmp_path / ".python-version").write_text("3.12")
    assert version_after_the_hook() == "3.12"


def applying(lines, extras=()):
    """The requirements among these lines that apply on this system."""
    for each in map(Requirement, lines):
        if not each.marker or any(each.marker.evaluate({"extra": extra}) for extra in ("", *extras)):
            yield each


def names(requirements):
    return {canonicalize_name(each.name) for each in requirements}


def with_all_they_need(requirements):
    for each in requirements:
        yield each
        yield from with_all_they_need(applying(metadata.requires(each.name) or (), each.extras))


def declared(*extras):
    project = tomllib.loads(text_of("pyproject.toml"))["project"]
    optional = [line for extra in extras for line in project["optional-dependencies"][extra]]
    return list(applying(project["dependencies"] + optional))


@pytest.mark.parametrize(
    ("files", "extras"),
    [(["requirements.txt"], ["postgres"]), (["requirements.txt", "requirements-demo.txt"], ["postgres", "demo"])],
)
def test_the_pins_are_what_the_declared_libraries_need_and_no_more(files, extras):
    lines = [line for file in files for line in text_of(file).splitlines() if line[0] not in "#-"]
    assert names(applying(lines)) == names(with_all_they_need(declared(*extras)))


@pytest.mark.slow
def test_every_declared_library_is_used():
    # SQLAlchemy loads the first by its URL, and zoneinfo reads the second.
    used = {"aiosqlite", "tzdata", *_PREVIEW_RUNTIME_MODULES}
    for file in [*CHECKOUT.glob("bot/**/*.py"), *CHECKOUT.glob("cogs/**/*.py")]:
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                used.add(getattr(node, "module", node.names[0].name).partition(".")[0])
    owners = metadata.packages_distributions()
    libraries = {canonicalize_name(owner) for module in used for owner in owners.get(module, ())}
    assert names(declared("postgres", "demo")) - libraries == set()
    assert not any(each.extras for each in declared("demo") if each.name == "simcord")
