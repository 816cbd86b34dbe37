"""What a visitor sees when a page fails through a fault of ours."""

import streamlit as st


def apologise(error: Exception) -> bool:
    from byhand.stage.visit import apology  # it loads the labs, which the server does not wait for

    st.error(apology(error))
    return True
