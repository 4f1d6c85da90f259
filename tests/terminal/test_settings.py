import logging
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from bot.problem import Problem
from bot.settings import NAMES, HttpAddress, Proxies, Settings, Shards, load_settings

TOKEN = "MTIz.abc-DEF_456"
PLAIN = f"DISCORD_TOKEN={TOKEN}\nKARAS_REVEAL_SECONDS=1.5\n"
ROOT = Path(__file__).parents[2]
EXAMPLE = (ROOT / ".env.example").read_text(encoding="utf-8")


def loaded(content):
    Path(".env").write_bytes(content.encode() if isinstance(content, str) else content)
    return load_settings()


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.encode("utf-8-sig"),
        PLAIN.encode("utf-16"),
        PLAIN.encode("utf-16-le"),
        ("\ufeff" + PLAIN).encode("utf-16-be"),
        PLAIN.replace("\n", " # ąčę\r\n").encode("cp1257"),
        (PLAIN + "OTHER_PROGRAM=ž").encode("cp1257"),
        PLAIN.replace("=", "\u00a0=\u00a0"),
        PLAIN.encode() + b"# " + bytes(byte for byte in range(256) if byte not in b"\r\n"),
        ("# raktas: ąčę\n" + PLAIN).encode("cp1257"),
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("\n", "  # a note\n"),
        PLAIN.replace("=", "  =  ").replace("\n", " \t\n  "),
        PLAIN.replace("1.5", "1,5"),
        PLAIN.replace("DISCORD_TOKEN", "export discord_token"),
        PLAIN + "DISCORD_TOKEN=\nOTHER_PROGRAM=1",
        *(PLAIN.replace(TOKEN, form.format(TOKEN)) for form in ('"{}"', "' {} '", "Bot {}", '"bot  {}"')),
    ],
)
def test_an_env_file_works_however_it_was_saved(content):
    assert loaded(content) == Settings(token=TOKEN, reveal_seconds=1.5)


def test_the_environment_wins_over_the_file(monkeypatch):
    monkeypatch.setenv("KARAS_REVEAL_SECONDS", "4")
    monkeypatch.setenv("DISCORD_TOKEN", "")
    assert loaded(PLAIN) == Settings(token=TOKEN, reveal_seconds=4)


@pytest.mark.parametrize("password", ["p$HOME", "p$", "p${", "p$}{", "p${9x}", "p${x!k}", "p${{x}", "p%24{HOME}"])
def test_a_dollar_sign_stays_as_it_is(password):
    assert loaded(f"DATABASE_URL=postgres://u:{password}@h/d").database_url == f"postgres://u:{password}@h/d"


@pytest.mark.parametrize(
    "variable", ["${SECRET}", "${SECRET:-war}", "${my-db.SECRET}", "${{Postgres.SECRET}}", "${{ shared.SECRET }}"]
)
@pytest.mark.parametrize("name", ["DISCORD_TOKEN", "DATABASE_URL", "DATABASE_URL_FILE", "KARAS_SUPPORT_URL"])
def test_a_variable_that_nothing_expanded_is_refused_by_name(monkeypatch, name, variable):
    with pytest.raises(Problem, match=f"^{name} holds .* does not expand") as in_the_file:
        loaded(f"{name}=https://{variable}")
    monkeypatch.setenv(name, variable)
    with pytest.raises(Problem) as in_the_environment:
        loaded("")
    assert str(in_the_environment.value) == str(in_the_file.value)
    assert "SECRET" not in str(in_the_file.value)


def test_a_variable_is_no_fault_once_a_shell_has_expanded_it_or_if_it_is_for_another_program(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "sqlite:////home/ann/war.db")
    settings = loaded('DATABASE_URL=sqlite:///${HOME}/war.db\nOTHER="${HOME}\\n."\nNO_PROXY=${NO_PROXY},db')
    assert settings.database_url == "sqlite:////home/ann/war.db"


@pytest.mark.parametrize("folder", ["app", "bots", "files", "new", "run", "temp", "var"])
def test_a_windows_path_is_refused_in_double_quotes_and_read_without_them(karas, folder):
    url = f"sqlite:///C:\\{folder}\\karas.db"
    Path(".env").write_text(f'DATABASE_URL="{url}"')

    run = karas("doctor")

    assert run.status == 1
    assert re.fullmatch("FIX   DATABASE_URL holds a control character.* drop the quotes\n", run.out)
    assert loaded(f"DATABASE_URL={url}").database_url == loaded(f"DATABASE_URL='{url}'").database_url == url


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("form", ["{}", "{}\n", "\n {} \r\n\r\n", '"{}"\n'])
def test_the_secrets_can_come_from_files(monkeypatch, encoding, form):
    url = "sqlite:///C:\\new\\žaidimas #1.db"
    for file, secret in (("token", TOKEN), ("url", url)):
        Path(file).write_bytes(form.format(secret).encode(encoding))
    monkeypatch.setenv("DATABASE_URL_FILE", "url")
    assert loaded(EXAMPLE + "DISCORD_TOKEN_FILE=token") == Settings(token=TOKEN, database_url=url)


@pytest.mark.parametrize("name", ["DISCORD_TOKEN", "DATABASE_URL"])
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot read .*: No such file"),
        (" \n", "is empty"),
        ("{secret}\n{secret}", "alone, on one line"),
        ("{name}={secret}", "alone, on one line"),
        ("{secret}ž", "is not UTF-8"),
        ("${{{name}}}", "does not expand"),
    ],
)
def test_a_bad_secret_file_is_refused_by_its_setting_and_nothing_is_repeated(name, content, cause):
    # The file is called as the token is, like a secret that was given to the wrong setting.
    if content:
        Path(TOKEN).write_text(content.format(name=name, secret=TOKEN), encoding="cp1257")
    with pytest.raises(Problem, match=cause) as raised:
        loaded(f"{name}_FILE={TOKEN}")
    assert f"{name}_FILE" in str(raised.value) and TOKEN not in str(raised.value)


@pytest.mark.parametrize("name", ["DISCORD_TOKEN", "DATABASE_URL"])
def test_a_secret_in_both_forms_is_refused_by_name(monkeypatch, name):
    Path("secret").write_text("one")
    monkeypatch.setenv(f"{name}_FILE", "secret")
    with pytest.raises(Problem, match=f"^{name} and {name}_FILE are both set"):
        loaded(f"{name}=two")


def test_the_example_names_every_setting_and_each_of_its_values_is_valid():
    assert re.findall(r"^#?(\w+)=", EXAMPLE, re.MULTILINE) == list(NAMES)
    assert loaded(EXAMPLE) == Settings()
    assert loaded(re.sub(r"^#(?=\w)(?!\w+_FILE)", "", EXAMPLE, flags=re.MULTILINE)).shards == Shards(4, (0, 1))


@pytest.mark.parametrize(
    ("text", "ids"), [("2", (2,)), ("1\t3", (1, 3)), ("3, 1", (1, 3)), ("0-2", (0, 1, 2)), ("[0,3]", (0, 3))]
)
def test_shards_can_be_listed_in_several_ways(text, ids):
    assert loaded(f"SHARD_COUNT=4\nSHARD_IDS={text}").shards == Shards(4, ids)


@pytest.mark.parametrize(("text", "host"), [("0.0.0.0", "0.0.0.0"), ("localhost", "localhost"), ("[::]", "::")])
def test_the_http_address_is_a_host_and_a_port(text, host):
    address = loaded(f"KARAS_HTTP={text}:8080").http
    assert (address, str(address)) == (HttpAddress(host, 8080), f"{text}:8080")


def test_a_proxy_may_be_named_in_small_letters_too(monkeypatch):
    monkeypatch.setenv("https_proxy", "http://one:1")
    assert loaded("HTTPS_PROXY=http://two:2\nno_proxy=three").proxies == Proxies("http://one:1", "three")


@pytest.mark.parametrize("other", ["HTTP_PROXY", "DATABASE_URL_2", "DISCORD_TOKEN2", "SHARD_ID"])
def test_another_programs_variable_is_ignored_however_like_a_setting_its_name_is(other):
    assert loaded(f"{other}=1\nHTTPS_PROXY=http://proxy:1") == Settings(proxies=Proxies("http://proxy:1"))


def test_quotes_that_docker_leaves_in_the_environment_are_dropped(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", '"sqlite:///war.db"')
    assert load_settings().database_url == "sqlite:///war.db"


def test_a_log_level_needs_no_capitals():
    assert loaded("LOG_LEVEL=debug").log_level == logging.DEBUG


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        *((f"KARAS_REVEAL_SECONDS={bad}", "from 1 to 10") for bad in ("0.5", "11", "nan", "fast")),
        *((f"KARAS_HTTP={bad}", "HOST:PORT") for bad in ("8080", ":8080", "true", "a:0", "a:65536", "a..b:1")),
        ("KARAS_HTTP=http://localhost:8080", "HOST:PORT"),
        ("SHARD_IDS=0", "needs SHARD_COUNT"),
        ("SHARD_COUNT=0", "SHARD_COUNT must"),
        ("SHARD_COUNT=2\nSHARD_IDS=2", "from 0 to 1"),
        ("LOG_LEVEL=loud", "LOG_LEVEL must"),
        ("KARAS_PRIVACY_URL=example.com", "KARAS_PRIVACY_URL must"),
        ("DISCORD_GATEWAY_URL=http://localhost", "wss://"),
        ("DISCORD_API_URL=http://localhost:port", "DISCORD_API_URL must"),
        (f"DISCORD_TOKEN={TOKEN} more", "copy it again"),
        (f"# one\n\n{TOKEN}\n", "line 3 is not of the form"),
        (f'DISCORD_TOKEN="{TOKEN}\n', "line 1 is not of the form"),
        (PLAIN.encode() + "LOG_LEVEL=INFO".encode("utf-16"), "line 3 is not plain text"),
        (PLAIN.encode("utf-16") + b"LOG_LEVEL=INFO\n", "mixes encodings"),
        (PLAIN.encode("utf-16") + b"LOG_LEVEL=INFO\r\n", "line 3 is not plain text"),
        (("\u00a0" * 4 + PLAIN).encode("cp1257"), "line 1 is not plain text"),
        (PLAIN + "\nDATABASE_URL\u200b=sqlite:///war.db", "line 4 is not plain text"),
        ('A="1\n2"\n\n=4', "line 4 is not of the form"),
        *((f"DATABASE_URL=sqlite:///a{unseen}.db", "DATABASE_URL holds a control") for unseen in "\u200b\u00a0\0"),
        ("HTTPS_PROXY=http://proxy\u200b:1", "HTTPS_PROXY holds a control"),
    ],
)
def test_a_bad_setting_is_named_and_the_token_is_not(content, cause):
    with pytest.raises(Problem, match=cause) as raised:
        loaded(content)
    assert TOKEN not in str(raised.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_value_keeps_its_letters(encoding):
    assert loaded("DATABASE_URL=sqlite:///žaidimas.db".encode(encoding)).database_url == "sqlite:///žaidimas.db"


@pytest.mark.parametrize("name", NAMES)
def test_a_value_in_a_legacy_encoding_is_refused_by_name(karas, name):
    content = f"# ąčę\n{name}=sqlite:///žaidimas.db\n".encode("cp1257")
    Path(".env").write_bytes(content)

    run = karas("backup", "copy.db")

    assert run.status == 1
    assert run.err == f"karas: {name} is not UTF-8; set it again, or save its file as UTF-8\n"
    assert [(path.name, path.read_bytes()) for path in Path().iterdir()] == [(".env", content)]


@pytest.mark.skipif(not os.supports_bytes_environ, reason="this system's environment holds text, not bytes")
def test_an_undecodable_value_in_the_environment_is_refused_by_name(monkeypatch):
    monkeypatch.setitem(os.environb, b"DATABASE_URL", "sqlite:///žaidimas.db".encode("cp1257"))
    with pytest.raises(Problem, match="DATABASE_URL is not UTF-8") as raised:
        load_settings()
    assert "aidimas" not in str(raised.value)


@pytest.mark.skipif(sys.platform != "linux", reason="only here does the locale decide what a file can be called")
@pytest.mark.slow
def test_a_file_name_that_the_locale_cannot_spell_is_refused_by_name():
    Path(".env").write_text("DATABASE_URL=sqlite:///žaidimas.db", encoding="utf-8")
    env = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONPATH": str(ROOT)}

    run = subprocess.run([sys.executable, "-m", "bot", "backup", "copy.db"], env=env, capture_output=True, text=True)

    assert (run.returncode, run.stderr.count("\n")) == (1, 1)
    assert run.stderr.startswith("karas: DATABASE_URL has a letter that this locale's ASCII file names lack")


def test_a_bad_setting_ends_the_command_in_one_line(karas, monkeypatch):
    monkeypatch.setenv("LOG_LEVEL", "one\ntwo")
    run = karas("backup", "copy.db")
    assert (run.status, run.err.count("\n")) == (1, 1)
    assert run.err.startswith("karas: LOG_LEVEL")
