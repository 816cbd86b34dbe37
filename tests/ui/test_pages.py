from byhand.pages import every_lab
from byhand.ui.assets import served
from byhand.ui.text import plain


def test_the_map_has_a_thumbnail_for_every_lab():
    assert {name for name in served() if name.endswith(".webp")} == {f"{lab.id}.webp" for lab in every_lab().values()}


def test_users_text_is_not_markdown():
    assert plain("*a* [b](c)") == r"\*a\* \[b\]\(c\)"
    assert not any(
        live in plain(":smile: www.a.org http://a a@b.c").replace("\\", "") for live in (":smile", "www.", "://", "@b")
    )
