"""By Hand's navigation. Start it with `streamlit run app.py`."""

import sys
from functools import partial
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

import streamlit as st

# This folder is the package `byhand`, whatever it is called, and whichever other copy is installed.
if "byhand" not in sys.modules:
    spec = spec_from_file_location("byhand", Path(__file__).with_name("__init__.py"))
    assert spec and spec.loader
    sys.modules["byhand"] = module_from_spec(spec)
    spec.loader.exec_module(sys.modules["byhand"])

from byhand.i18n import _
from byhand.ui import faults, server


def main() -> None:
    server.wait_until_loaded()
    from byhand.pages import TOPICS
    from byhand.ui import assignments_page, compare_page, data_page, home, mounting, questions_page, shell, solve_page

    is_known = shell.begin()
    lab = partial(mounting.mount, "lab", "lab")  # the stage draws all of a lab's page
    pages = [st.Page(partial(shell.when_known, solve_page.show), title=_("Solve"), url_path="solve")]
    pages.append(st.Page(home.show, title=_("Map"), default=True))
    pages.append(st.Page(questions_page.show, title=_("Questions"), url_path="questions"))
    pages += [st.Page(lab, title=_(topic.title), url_path=topic.path) for topic in TOPICS]
    pages.append(st.Page(partial(shell.when_known, data_page.show), title=_("Data"), url_path="data"))
    pages.append(st.Page(partial(shell.when_known, compare_page.show), title=_("Compare"), url_path="compare"))
    pages.append(
        st.Page(partial(shell.when_known, assignments_page.show), title=_("Assignments"), url_path="assignments")
    )
    shell.run(pages, is_known)


app = st.App(
    main, routes=server.ROUTES, middleware=server.MIDDLEWARE, lifespan=server.lifespan, on_script_error=faults.apologise
)

if __name__ == "__main__":
    main()
