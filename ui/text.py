"""Users' text, kept as text where Streamlit would read Markdown."""

import re

_JOINER = "\u2060"


def plain(text: str) -> str:
    """A backslash is not enough for links, emoji codes and arrows, so an invisible joiner breaks those up."""
    broken = re.sub(r"(?i)(:(?=\S)|@|www(?=\.)|[-<>](?=[-=>])|~(?==))", rf"\1{_JOINER}", " ".join(text.split()))
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", broken)
