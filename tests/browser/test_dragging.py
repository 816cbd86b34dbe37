"""The picture follows a drag, and a 3-D figure turns."""

CANVAS = "document.querySelector('.bh-solid canvas').toDataURL()"


def test_the_model_follows_a_point_before_it_is_dropped_and_one_undo_takes_the_drag_back(visit):
    visit.open("/regression?lab=fit&data=line&n=30")
    untouched, start = visit.worked, visit.pixel(0, 5, 3)
    visit.drag(start, start)  # a click adds a point
    added, seen = visit.worked, []
    corner = visit.pixel(0, 0, 0)
    visit.page.mouse.move(*start)
    visit.page.mouse.down()
    for x in (6, 7, 9):
        with visit.repainting():
            visit.page.mouse.move(*visit.pixel(0, x, 3))
        seen.append(visit.worked)
        assert visit.pixel(0, 0, 0) == corner
    visit.page.mouse.up()
    visit.settle()
    assert len({untouched, added, *seen}) == 5 and visit.worked == seen[-1]
    visit.reload()
    assert visit.worked == seen[-1]
    for before in (added, untouched):
        visit.press("Undo")
        assert visit.worked == before


def test_a_probe_is_followed_too(visit):
    visit.open("/bayes-knn?lab=knn")
    box, before = visit.page.locator("[data-handle=probe]").bounding_box(), visit.worked
    visit.page.mouse.move(box["x"] + 10, box["y"] + 10)
    visit.page.mouse.down()
    with visit.repainting():
        visit.page.mouse.move(box["x"] + 70, box["y"] + 40)
    assert visit.worked != before and visit.address["probe"]
    visit.page.mouse.up()


def test_a_solid_turns_with_no_request_and_keeps_its_turn_through_the_steps(visit):
    visit.open("/svm?lab=kernels&mode=lift&step=7")
    first, box, requests = visit.page.evaluate(CANVAS), visit.page.locator(".bh-solid").bounding_box(), []
    visit.page.on("request", lambda request: requests.append(request.url))
    x, y = box["x"] + 200, box["y"] + 200
    visit.page.mouse.move(x, y)
    visit.page.mouse.down()
    visit.page.mouse.move(x + 90, y + 30, steps=3)
    visit.page.mouse.up()
    turned = visit.page.evaluate(CANVAS)
    assert turned != first and not requests
    visit.press("Previous step")
    visit.press("Next step")
    assert visit.page.evaluate(CANVAS) == turned
    visit.page.mouse.dblclick(x, y)
    assert visit.page.evaluate(CANVAS) == first


def test_a_solid_is_projected_to_scale(visit):
    """Seen along the y axis, x runs to the right and z upwards."""
    visit.open("/svm?lab=kernels&mode=lift")
    points = visit.page.evaluate(
        """async () => {
            const axis = (range) => ({ range, title: { text: "" } });
            const box = { xaxis: axis([0, 10]), yaxis: axis([0, 1]), zaxis: axis([-2, 2]) };
            const dots = { mode: "markers", name: "dots", x: [0, 7.5], y: [0, 1], z: [2, -1] };
            const { projected } = await import("/_byhand/space.js");
            const { traces } = projected({ traces: [dots] }, box, { around: -Math.PI / 2, above: 0 });
            const { x, y } = traces.findLast(({ name }) => name === "dots");
            return [...x, ...y].map((value) => Number(value.toFixed(9)));
        }"""
    )
    assert points == [-0.5, 0.25, 0.5, -0.25]


def test_a_point_that_is_dropped_past_the_edge_stays_where_it_was_held(visit):
    visit.open("/regression?lab=fit&data=line&n=30")
    start = visit.pixel(0, 5, 3)
    visit.drag(start, start)
    visit.page.mouse.down()
    with visit.repainting():
        visit.page.mouse.move(start[0], 5)
    held = visit.worked
    visit.page.mouse.up()
    visit.settle()
    assert visit.worked == held
