from pathlib import Path

import pytest

from bot.envfile import read_env_file, save_token
from bot.settings import load_settings


def test_the_private_parser_of_python_dotenv_still_gives_what_the_settings_need():
    Path(".env").write_text('# note\n\n\nexport a = "1\n2" # two\nB=\n\n')
    assert read_env_file(Path(".env")) == {"A": "1\n2"}


@pytest.mark.parametrize(
    "content",
    [
        b"",
        "# raktas: ąčę\nLOG_LEVEL=INFO # žinutės\nOTHER_PROGRAM=ž\n".encode("cp1257"),
        "# 設定表\n".encode("shift_jis"),
        "DATABASE_URL=sqlite:///žaidimas.db\n\n\n".encode(),
        "OTHER_PASSWORD=a\u00a0b\u200bc\u2028d\x0ce\n".encode(),
        b'OTHER_TEMPLATE="one\nDISCORD_TOKEN=\ntwo"\n',
        b'DISCORD_TOKEN="" # ask Ann for it\n',
    ],
)
def test_saving_the_token_keeps_every_byte_of_the_other_lines(content):
    Path(".env").write_bytes(content)
    save_token("new.token", Path(".env"))
    assert Path(".env").read_bytes() == content + b"DISCORD_TOKEN=new.token\n"
    assert load_settings().token == "new.token"


def test_the_saved_token_replaces_the_empty_one_and_gets_a_line_of_its_own():
    Path(".env").write_bytes(b"export discord_token =\nLOG_LEVEL=INFO")
    save_token("new.token", Path(".env"))
    assert Path(".env").read_bytes() == b"LOG_LEVEL=INFO\nDISCORD_TOKEN=new.token\n"
