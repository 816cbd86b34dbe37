"""By Hand's navigation. Start it with `streamlit run app.py`."""

from functools import partial

import streamlit as st

from i18n import _
from ui import faults, server


def main() -> None:
    server.wait_until_loaded()
    from ui import data_page, home, lab_page, shell
    from ui.catalogue import TOPICS

    shell.begin()
    pages = [st.Page(home.show, title=_("Map"), default=True)]
    pages += [st.Page(partial(lab_page.show, topic), title=_(topic.title), url_path=topic.path) for topic in TOPICS]
    pages.append(st.Page(data_page.show, title=_("Data"), url_path="data"))
    pages.append(st.Page(_compare, title=_("Compare"), url_path="compare"))
    shell.run(pages)


def _compare() -> None:
    from ui import compare_page  # no other page should wait for it

    compare_page.show()


app = st.App(
    main, routes=server.ROUTES, middleware=server.MIDDLEWARE, lifespan=server.lifespan, on_script_error=faults.apologise
)

if __name__ == "__main__":
    main()
