"""Who holds what, and for how long."""

import gc
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace

import pytest

from byhand.data.datasets import datasets
from byhand.pages import find
from byhand.stage import comparing, holdings, messages
from byhand.stage.fits import Fits
from byhand.stage.messages.table import OpenFile
from byhand.stage.uploads import Source
from byhand.stage.visit import Visit
from byhand.stage.visits import CROWD, KEPT_SECONDS, Visits
from tests import files
from tests.desk import Desk


def working(name="a.csv", content=files.A):
    desk = Desk("/svm?lab=kernels")
    desk.upload(name, content)
    desk.to_lab("edit-points", kind="add", at=[6, 8], target=1)
    desk.enter("C", "oops")
    assert desk.page["scene"]
    return desk


@pytest.fixture
def no_collector():
    """Memory must go at once, and not when the collector next runs."""
    gc.disable()
    yield
    gc.enable()


def watched(desk):
    upload = desk.state.upload
    return [weakref.ref(held) for held in (upload, upload.source, upload.table, upload.table.frame)]


def test_a_replaced_upload_is_freed_at_once(no_collector):
    desk = working()
    desk.arrive("/compare")
    desk.send("run-comparison", on=True)
    desk.arrive("/svm")
    desk.press("Circles on a bowl")
    desk.press("Back to my table")
    old = watched(desk)
    desk.upload("b.csv", files.B)
    assert [ref() for ref in old] == [None] * 4 and not desk.state.compared and not desk.state.points


def test_forgetting_frees_every_copy_and_keeps_the_rest(no_collector):
    desk = working()
    desk.enter("gamma", "5")
    desk.to_lab("pin", on=True)
    desk.to_lab("add-page")
    desk.send("open-lab", lab="losses/kl")
    desk.to_lab("add-page")
    desk.send("open-lab", lab="svm/kernels")
    old = watched(desk)
    assert desk.field("Forget my data")["confirm"]
    desk.press("Forget my data")
    assert [ref() for ref in old] == [None] * 4 and not holdings.sizes(desk.state)
    assert [page.setup.lab.id for page in desk.state.draft.values()] == ["kl"]
    assert (desk.address["data"], desk.address["gamma"], desk.page["scene"]["pinned"]) == ("moons", "5", None)


def test_a_copy_starts_the_same_and_goes_its_own_way():
    desk = working()
    twin = Desk(None, desk.visit.copy())
    assert twin.told == desk.told and twin.link == desk.link
    twin.enter("gamma", "50")
    twin.upload("b.csv", files.B)
    assert desk.address["gamma"] == "1" and desk.state.upload.name == "a.csv" and desk.run.setup.edits


def test_a_repeated_message_counts_once():
    desk = Desk("/svm?lab=kernels")
    add = messages.from_json({"type": "edit-points", "lab": "svm/kernels", "kind": "add", "at": [0, 0], "target": 0})
    for number in (5, 5, 4, 6):
        desk.visit.handle(add, number)
    assert len(desk.run.setup.edits) == 2 and desk.visit.now()[1] == 6


def test_the_last_disconnection_frees_the_fits_and_nothing_else():
    desk, visits = working(), Visits()
    key, shown, problem = visits.admit(desk.visit), desk.told, weakref.ref(desk.run.problem)
    visits.connect(key)
    visits.connect(key)
    visits.disconnect(key)
    assert desk.run.problem is problem()
    visits.disconnect(key)
    gc.collect()
    assert problem() is None and desk.told == shown


def test_over_the_budget_the_longest_unused_table_goes():
    now, desks = [0], [working(content=files.measurements(*"abcd", seed=seed)) for seed in range(3)]
    visits = Visits(int(2.5 * sum(holdings.sizes(desks[0].state).values())), lambda: now[0])
    keys = [visits.admit(Visit())]
    for desk in desks[:2]:
        now[0] += 1
        keys.append(visits.admit(desk.visit))
    now[0] += 1
    keys.append(visits.admit(desks[0].visit.copy()))  # it shares a table, so it costs nothing
    visits.find(keys[1])
    now[0] += 1
    keys.append(visits.admit(desks[2].visit))
    assert [visits.find(key) is not None for key in keys] == [True, True, False, True, True]


def test_a_visit_outlasts_an_hour_and_expires_only_while_disconnected():
    now = [0]
    visits = Visits(clock=lambda: now[0])
    away, present, latest = (visits.admit(Visit()) for _ in range(3))
    visits.connect(present)
    now[0] += 3600
    visits.trim()
    assert visits.find(away)
    now[0] += KEPT_SECONDS + 1
    visits.find(latest)
    visits.trim()
    assert visits.find(away) is None and visits.find(present)


def test_one_visitors_fit_stalls_no_other(monkeypatch):
    lab, fitting, let_go = find("svm/multiclass")[1], threading.Event(), threading.Event()
    (view,) = lab.views

    def slow(problem, settings):
        fitting.set()
        assert let_go.wait(60)
        return view.scene(problem, settings)

    monkeypatch.setitem(vars(lab), "views", (replace(view, scene=slow),))
    stuck, other, answers = Desk("/svm?lab=multiclass"), Desk("/svm?lab=kernels"), []
    threads = [threading.Thread(target=lambda desk=desk: answers.append(desk.page["lab"])) for desk in (stuck, other)]
    threads[0].start()
    assert fitting.wait(60)
    stuck.send("speak", language="zh")  # nor the visitor's own next message
    threads[1].start()
    threads[1].join(30)
    let_go.set()
    threads[0].join()
    assert answers == ["svm/kernels", "svm/multiclass"]


def test_visits_on_the_file_that_everyone_has_are_never_evicted():
    visits, shared = Visits(budget=1), OpenFile(Source("class.csv", files.A, is_everyones=True))
    keys = []
    for _ in range(3):
        keys.append(visits.admit(visit := Visit()))
        visit.handle(shared)
    visits.admit(working("b.csv", files.B).visit)
    assert all(map(visits.find, keys))


def test_pasted_cells_are_counted_and_go_with_the_table_that_they_made():
    desk = Desk("/data")
    desk.send("pick", name="pasted", text=files.A.decode())
    assert sum(holdings.sizes(desk.state).values()) == len(files.A)
    desk.send("open-pasted")
    assert desk.state.picks["pasted"]
    desk.upload("b.csv", files.B)
    assert "pasted" not in desk.state.picks


def test_forgetting_leaves_what_was_typed_on_an_example():
    desk = Desk("/clustering?lab=kmeans&init=placed&n_clusters=2")
    desk.enter("centers", "0 0\n1 1")
    desk.upload("a.csv", files.A)
    desk.send("open-lab", lab="clustering/mixture")
    desk.enter("means_init", "5 9\n8 7")
    desk.press("Forget my data")
    assert desk.address["means_init"] == ""
    desk.send("open-lab", lab="clustering/kmeans")
    assert desk.address["centers"] == "0,0;1,1"


def test_a_comparison_outlives_the_cache_of_built_in_tables():
    desk = Desk("/compare")
    desk.send("run-comparison", on=True)
    for seed in range(100):
        datasets()["moons"].table(10, 0.1, seed)
    assert comparing.compared_now(desk.state) is desk.state.compared


def test_requests_for_the_same_thing_share_one_fit():
    fits, began, let_go, calls = Fits(), threading.Event(), threading.Event(), []

    def slow():
        calls.append(began.set())
        return let_go.wait(60)

    with ThreadPoolExecutor(4) as pool:
        asked = [pool.submit(fits.latest, "show", 1, slow)]
        began.wait(60)
        asked += [pool.submit(fits.latest, "show", 1, slow) for _ in range(3)]
        wait(asked, timeout=0.2)
        let_go.set()
    assert all(one.result() for one in asked) and len(calls) == 1


def test_the_only_visit_expires_too():
    now = [0]
    visits = Visits(clock=lambda: now[0])
    key = visits.admit(working().visit)
    now[0] += KEPT_SECONDS + 1
    visits.trim()
    assert visits.find(key) is None


def test_one_large_upload_costs_nobody_who_is_here_their_table():
    now, small = [0], [working(content=files.measurements(*"abcd", seed=seed)) for seed in range(3)]
    visits = Visits(int(3.5 * sum(holdings.sizes(small[0].state).values())), lambda: now[0])
    header, _, rows = files.measurements(*"abcd", seed=9).partition(b"\n")
    keys = []
    for desk in (*small, working(content=header + b"\n" + rows * 20)):
        now[0] += 1
        keys.append(visits.admit(desk.visit))
        if desk is not small[2]:
            visits.connect(keys[-1])
    assert [visits.find(key) is not None for key in keys] == [True, True, False, True]


def test_in_a_crowd_only_the_fits_on_show_are_kept(no_collector):
    desk = Desk("/ensembles?lab=forest")
    held = []
    for move in (
        lambda: None,
        lambda: desk.enter("min_samples_leaf", "5"),
        lambda: desk.to_lab("edit-points", kind="add", at=[0, 0], target=1),
        lambda: desk.enter("min_samples_leaf", "6"),
    ):
        move()
        ((sizes, _summaries),) = [*desk.run.problem.cache.kept.values()][-1:]
        held.append(weakref.ref(sizes))
    del sizes, _summaries
    assert all(one() for one in held)
    told = desk.told
    desk.state.fits.drop_spares()
    assert [bool(one()) for one in held] == [False, False, False, True]
    assert desk.told == told


def test_a_crowd_counts_only_those_who_are_connected():
    visits = Visits()
    keys = [visits.admit(Visit()) for _ in range(CROWD)]
    for key in keys:
        assert not visits.is_crowded
        visits.connect(key)
    assert visits.is_crowded
