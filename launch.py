"""The `byhand` command."""

import argparse
import os
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(prog="byhand", description="Classical machine learning, worked step by step.")
    parser.add_argument("file", nargs="?", type=Path, help="a table to open")
    parser.add_argument("--port", type=int, help="the first free port from 8501 by default")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    given = parser.parse_args()
    if given.file:
        if not given.file.is_file():
            parser.error(f"there is no file called {given.file}")
        os.environ["BYHAND_FILE"] = str(given.file.resolve())
    options = [f"--server.port={given.port}"] if given.port else []
    options += ["--server.headless=true"] if given.no_browser else []

    from streamlit.web import cli

    cli.main(["run", str(Path(__file__).with_name("app.py")), *options], prog_name="byhand")
