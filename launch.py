"""The `byhand` command."""

import argparse
import ipaddress
import os
import secrets
import socket
import sys
from pathlib import Path
from urllib.parse import quote

_ROOM_PORT = 8501


def main() -> None:
    parser = argparse.ArgumentParser(prog="byhand", description="Classical machine learning, worked step by step.")
    parser.add_argument("file", nargs="?", type=Path, help="a table, saved experiment or lesson to open")
    parser.add_argument("--host", metavar="ADDRESS", help="serve a room from this address of this computer")
    parser.add_argument("--name", help="the host name in visitors' addresses, such as a proxy's or this computer's")
    parser.add_argument("--port", type=int, help=f"{_ROOM_PORT} by default")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--export",
        metavar="FOLDER",
        type=Path,
        help="write the lesson given, or else the shipped lessons and questions, as a folder for a static web host",
    )
    given = parser.parse_args()
    if given.port is not None and not 0 < given.port < 65536:
        parser.error("a port is a number from 1 to 65535")
    if given.file and not given.file.is_file():
        parser.error(f"there is no file called {given.file}")
    if given.export:
        if given.host or given.name or given.port:
            parser.error("--export starts no server, so it takes no --host, --name or --port")
        _export(given.export, given.file)
        return
    if given.file:
        os.environ["BYHAND_FILE"] = str(given.file.resolve())
    options = ["--server.headless=true"] * given.no_browser
    names = [name for name in (given.host, given.name) if name]
    if names:
        options += [f"--server.allowedHosts={name}" for name in ("127.0.0.1", "localhost", *names)]
    if given.name:
        options.append(f"--server.corsAllowedOrigins=https://{given.name}")  # only its host is compared
    if given.host:
        given.port = given.port or _ROOM_PORT
        if fault := _unusable(given.host, given.port):
            parser.error(fault)
        options += [f"--server.address={given.host}", f"--browser.serverAddress={given.host}"]
        os.environ["BYHAND_OWNER"] = secret = os.environ.get("BYHAND_OWNER") or secrets.token_urlsafe(16)
        _announce(f"http://{given.name or given.host}:{given.port}", given.file, secret)
    options += [f"--server.port={given.port}"] * bool(given.port)

    from streamlit.web import cli

    cli.main(["run", str(Path(__file__).with_name("app.py")), *options], prog_name="byhand")


def _export(folder: Path, file: Path | None) -> None:
    from byhand.stage.export import ExportError, export

    try:
        export(folder, file)
    except ExportError as error:
        sys.exit(f"byhand: {error}")
    except KeyboardInterrupt:
        sys.exit("\nbyhand: the export was stopped, and is not complete. Run the command again.")


def _unusable(host: str, port: int) -> str | None:
    try:
        if ipaddress.ip_address(socket.gethostbyname(host)).is_unspecified:
            return f"students cannot open {host}. Give this computer's address on the room's network."
        socket.create_server((host, port)).close()
    except (OSError, OverflowError) as error:
        return f"cannot serve from {host}:{port} ({error}). Give an IPv4 address of this computer, and a free --port."
    return None


def _announce(url: str, file: Path | None, secret: str) -> None:
    import segno

    print(f"For you alone, with the mark schemes: {url}/#owner={quote(secret)}")
    print("Do not show that address to the room.\n\n")
    print(f"For students, By Hand is at {url}\n")
    segno.make_qr(url).terminal(out=sys.stdout)
    started_with = file.name if file else "the file that it was started with (there is none now)"
    print(f"\nAnyone on that network can open the app and see {started_with}.", flush=True)
