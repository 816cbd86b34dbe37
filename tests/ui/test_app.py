"""Pages without a browser."""

import json

import pytest
from streamlit.testing.v1 import AppTest

from byhand.pages import TOPICS, every_lab
from byhand.ui.stage.assets import thumbnails
from byhand.ui.text import plain
from tests.support import ROOT

TABLE = ("a,b,c,kind\n" + "".join(f"{i % 7}.5,{i % 5 + i % 2},{i % 11},k{i % 2}\n" for i in range(40))).encode()


def page(call, **query):
    source = f"from byhand.ui import shell, lab_page, data_page, compare_page\nfrom byhand.pages import find\nshell.begin()\n{call}"
    app = AppTest.from_string(source, default_timeout=120)
    app.query_params.update(query)
    return ran(app)


def lab(key, **query):
    return page(f"lab_page.show(find({key!r})[0])", lab=key.partition("/")[2], **query)


def ran(step):
    app = step.run()
    assert not app.exception and not app.error
    return app


def scene(app):
    return json.loads(json.loads(app.get("bidi_component")[0].proto.json))


def warnings(app):
    return " ".join(warning.value for warning in app.warning).replace("\\", "").replace("\u2060", "")


def test_the_map_has_a_thumbnail_for_every_lab():
    app = ran(AppTest.from_file(ROOT / "app.py", default_timeout=120))
    assert set(thumbnails()) == {f"{lab.id}.webp" for lab in every_lab().values()}
    assert sum(".webp" in link.proto.label for link in app.get("page_link")) == len(every_lab())


@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.path)
def test_every_tab_and_preset_draws(topic):
    app = lab(f"{topic.path}/{next(iter(topic.labs))}")
    for found in topic.labs.values():
        ran(app.button_group("lab").set_value(found.id))
        assert scene(app)["lab"] == found.id and not app.info
        for i in range(len(found.tries)):
            ran(app.button(f"try {i}").click())
            assert app.success and not app.warning and not app.info, (found.id, i)


def test_each_lab_keeps_its_own_settings():
    app = lab("svm/margins", C="20")
    ran(app.button_group("lab").set_value("kernels"))
    ran(app.select_slider("C").set_value(0.5))
    ran(app.button_group("lab").set_value("margins"))
    assert app.select_slider("C").value == 20


@pytest.mark.parametrize(
    "bad", [{"C": "-1"}, {"C": "nan"}, {"data": "nope"}, {"n": "1e9"}, {"step": "x"}, {"drawn": "z"}]
)
def test_a_bad_value_in_a_link_falls_back_and_says_so(bad):
    app = lab("svm/margins", **bad)
    assert next(iter(bad.values())) in warnings(app)
    assert scene(app)["address"] == scene(lab("svm/margins"))["address"]


def test_an_upload_is_parsed_once_and_stays(monkeypatch):
    from byhand.ui import uploads

    reads, read = [], uploads.read_table
    monkeypatch.setattr(uploads, "read_table", lambda raw: reads.append(raw) or read(raw))
    app = lab("svm/margins")
    ran(app.file_uploader[0].upload("mine.csv", TABLE))
    ran(app.selectbox("drawn 0").set_value("c"))
    ran(app.select_slider("C").set_value(5.0))
    ran(app.button_group("lab").set_value("kernels"))
    assert "data=upload" in scene(app)["address"] and "drawn=c" in scene(app)["address"]
    ran(app.button("try 0").click())  # a preset has its own data, for that lab alone
    ran(app.button_group("lab").set_value("margins"))
    assert "data=upload" in scene(app)["address"] and reads == [TABLE]


def test_a_typed_value_that_is_refused_changes_nothing():
    app = lab("svm/margins")
    ran(app.toggle("typed").set_value(True))
    ran(app.text_input("C").set_value("1/4"))
    ran(app.text_input("C").set_value("lots"))
    assert "lots" in warnings(app) and "C=0.25&" in scene(app)["address"]


def test_the_blank_canvas_can_be_drawn_on():
    app = lab("svm/margins", data="blank")
    assert "add points" in app.info[0].value and len(scene(app)["brushes"]) == 2


def test_overrides_on_the_data_page():
    app = page("data_page.show()")
    ran(app.file_uploader[0].upload("mine.csv", TABLE))
    me = app.session_state["_visitor"]
    ran(app.selectbox("target").set_value("b"))
    ran(app.selectbox("task").set_value("regression"))
    assert me.choices["upload"].target == "b" and me.choices["upload"].task == "regression"
    ran(app.selectbox("read header").set_value(0))
    assert list(me.table.frame) == ["col0", "col1", "col2", "col3"]
    ran(app.selectbox("read encoding").set_value("utf-16"))
    assert app.warning and len(me.table.frame) == 41


def test_every_view_of_compare_draws():
    app = page("compare_page.show()")
    ran(app.file_uploader[0].upload("mine.csv", TABLE))
    ran(app.button("compare").click())
    assert len(app.dataframe[0].value) == 12
    ran(app.selectbox("model").set_value("knn"))
    before = app.session_state["_visitor"].comparison[1].results["knn"]
    ran(app.slider("n_neighbors").set_value(50))
    assert app.session_state["_visitor"].comparison[1].results["knn"].training < before.training
    for view in ("row", "worst", "importance", "learning", "validation", "predict"):
        assert not ran(app.button_group("view").set_value(view)).info, view
    ran(app.main.file_uploader[0].upload("new.csv", b"c,b,a\n1,2,3\n"))
    assert "predicted kind" in app.dataframe[-1].value
    ran(app.selectbox("target").set_value(""))
    ran(app.button("compare").click())
    assert len(app.dataframe[0].value) == 5


def test_users_text_is_not_markdown():
    assert plain("*a* [b](c)") == r"\*a\* \[b\]\(c\)"
    assert not any(
        live in plain(":smile: www.a.org http://a a@b.c").replace("\\", "") for live in (":smile", "www.", "://", "@b")
    )
