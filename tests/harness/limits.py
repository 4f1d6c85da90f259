"""The longest and most hostile names, and Discord's limits on a frame."""

from hypothesis import strategies as st

from bot.delivery.payload import as_new

BIG_ID = 2**62
HOSTILE = [
    "@everyone",
    "<@1>",
    "<#1> <t:1> <:a:1> :smile:",
    "[a](https://example.com)",
    "https://example.com",
    "# big",
    "-# 1. > small",
    "`a` ```b```",
    "||a|| ~~b~~ __c__",
    "**a\\",
    "{name} {0} %s",
]
# Each is as long as a name can be, and doubles when it is escaped or counted in UTF-16.
LONGEST = ["*" * 31, "𝕏" * 31, "א" + "_" * 30]
names = st.sampled_from(LONGEST) | st.sampled_from(HOSTILE) | st.text(max_size=31)


def length(text):
    return len((text or "").encode("utf-16-le")) // 2


def assert_fits(frame):
    sent = as_new(frame, png=b"picture" if frame.picture else None)
    assert length(sent["content"]) <= 2000
    for embed in sent["embeds"]:
        limits = [(embed.title, 256), (embed.description, 4096), (embed.footer.text, 2048)]
        limits += [pair for field in embed.fields for pair in ((field.name, 256), (field.value, 1024))]
        assert all(length(text) <= limit for text, limit in limits), limits
        assert sum(length(text) for text, _ in limits) <= 6000
        assert all(field.name and field.value for field in embed.fields)
    assert all(length(file.description) <= 1024 for file in sent["files"])
    controls = [control for row in sent["view"].to_components() for control in row["components"]]
    ids = [control["custom_id"] for control in controls if "custom_id" in control]
    assert len(set(ids)) == len(ids)
    assert all(length(custom_id) <= 100 for custom_id in ids)
    for control in controls:
        assert length(control.get("label")) <= 80
        for option in control.get("options", []):
            assert 1 <= length(option["label"]) <= 100
            assert length(option["description"]) <= 100
