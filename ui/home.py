"""The map of all labs."""

import streamlit as st

from . import shell


def show() -> None:
    st.title("By Hand")
    shell.show_complaints()
