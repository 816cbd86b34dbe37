"""A teacher's walk in a room, with a student beside them and a restart."""

import io
import json
import re
import sys
from contextlib import contextmanager
from zipfile import ZipFile

from playwright.sync_api import expect

from tests import driver

HOST = "127.0.0.2"
SHOPS = "area,sales\n" + "".join(f"{i * 7 % 31},{i * 14 % 62 + i % 5}\n" for i in range(30))
ASKING = """async (name) => {
    const { key } = JSON.parse(sessionStorage.getItem("byhand / visit"));
    const request = { method: "POST", body: JSON.stringify(name), headers: { "X-Byhand-Visit": key } };
    return (await fetch("/_byhand/make", request)).text();
}"""


@contextmanager
def room(port, said):
    """Yields the secret that the command printed."""
    command = [sys.executable, "-c", "from byhand.launch import main; main()", "--no-browser"]
    with (
        said.open("wb") as out,
        driver.serving([*command, "--host", HOST, "--port", str(port)], port, HOST, stdout=out),
    ):
        (secret,) = re.findall(rb"/(#owner=\S+)", said.read_bytes())
        yield secret.decode()


def test_a_teacher_sets_prints_and_keeps_an_assignment_and_a_student_gets_no_answers(browser, tmp_path):
    port = driver.free_port(HOST)
    teacher, student = (driver.Visit(browser, f"http://{HOST}:{port}") for _ in range(2))
    button = teacher.page.get_by_role
    teacher.context.add_init_script("window.print = () => { top.printed = document.body.innerText; }")
    with room(port, tmp_path / "said.txt") as secret:
        teacher.open(f"/regression?lab=fit{secret}")
        assert "owner" not in teacher.page.url
        teacher.upload("shops.csv", SHOPS.encode())
        teacher.share("Add to my assignment")
        teacher.click("Open my assignment")
        teacher.click("k-means")
        teacher.enter("students", "3")
        teacher.box("title").fill("Week 3")
        scheme = teacher.download(button("button", name="Mark scheme: Word").click)
        assert ZipFile(io.BytesIO(scheme)).read("word/document.xml").count(b"Week 3") == 3
        button("button", name="Sheets: Print").click()
        assert teacher.page.wait_for_function("window.printed").json_value().count("Exercise 2: k-means") == 3

        teacher.enter("students", "500")
        button("button", name="Mark scheme: Print").click()
        expect(teacher.page.locator(".bh-banner")).to_contain_text("/500", timeout=driver.PATIENCE)
        teacher.click("Stop")
        expect(teacher.page.locator(".bh-banner")).to_be_hidden()

        student.open("/assignments#owner=wrong")
        student.upload("week 3.json", teacher.download(button("button", name="Save the assignment").click))
        sheet = teacher.page.locator(".bh-handout").inner_text()
        assert student.page.locator(".bh-handout").inner_text() == sheet
        assert student.page.get_by_role("button", name=re.compile("Mark scheme|Moodle")).count() == 0
        for name in ("mark-scheme.docx", "moodle.xml"):
            assert "whoever started" in json.loads(student.page.evaluate(ASKING, name))["refusal"]
        student.context.close()
    teacher.box("wording").last.fill("Typed with no server")
    rescued = teacher.download(lambda: teacher.page.locator(".bh-banner button").dispatch_event("click"))
    assert json.loads(rescued)["assignment"]["tasks"][1]["wording"] == "Typed with no server"
    with room(port, tmp_path / "said.txt") as secret:
        expect(teacher.page.locator(".bh-gone")).to_contain_text("copy of your assignment", timeout=driver.PATIENCE)
        teacher.click("Carry on without them")
        after = teacher.page.locator(".bh-handout").inner_text()
        assert "Typed with no server" in after and after.split("Exercise 2")[0] == sheet.split("Exercise 2")[0]
        assert button("button", name="Moodle XML").count() == 0
        teacher.open(f"/assignments{secret}")
        assert teacher.download(button("button", name="Save the assignment").click)
        expect(button("button", name="Moodle XML")).to_be_visible()
    assert teacher.errors == student.errors == []
    teacher.context.close()
