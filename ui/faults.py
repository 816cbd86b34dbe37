"""What a visitor sees when a page fails through a fault of ours."""

import logging

import streamlit as st

from byhand.i18n import _


def apologise(error: Exception) -> bool:
    """The traceback goes to the terminal, never to the page."""
    logging.getLogger("byhand").error("A page failed", exc_info=error)
    st.error(_("By Hand could not draw this. Your data and settings are kept: change a setting, or open another lab."))
    return True
