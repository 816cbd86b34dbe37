"""A real JupyterLab on a loopback port, and a reader of one notebook in it."""

import json
import os
import sys
from contextlib import contextmanager

import nbformat

from tests.driver import PATIENCE, SCREEN, free_port, serving

OPTIONS = (
    *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--ServerApp.port_retries=0", "--IdentityProvider.token=test"),
    *("--expose-app-in-browser", "--LabApp.extension_manager=readonly", "--LabApp.news_url=None"),
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
)
NOTEBOOK = "jupyterapp?.shell.currentWidget"
SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false"},
    "@jupyter-widgets/jupyterlab-manager/plugin": {"saveState": True},
}


@contextmanager
def jupyterlab(folder, python=sys.executable, **environment):
    """Serves `folder`, which also takes all of Jupyter's own files. Yields the URL."""
    home, port = folder / ".jupyter", free_port()
    for plugin, settings in SETTINGS.items():
        path = home / "lab" / "user-settings" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
            parents=True, exist_ok=True
        )
        path.write_text(json.dumps(settings))
    places = dict.fromkeys(("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"), str(home))
    command = [python, "-m", "jupyterlab", f"--port={port}", *OPTIONS]
    with (
        (home / "log").open("wb") as log,
        serving(command, port, cwd=folder, env=os.environ | places | environment, stderr=log) as server,
    ):
        yield f"http://127.0.0.1:{port}"
        server.terminate()  # so that it ends its kernels
        server.wait()


def write_notebook(path, *sources):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)], metadata=kernel), path)


class Reader:
    """`errors` collects the page's uncaught errors, and `elsewhere` its requests to other hosts."""

    def __init__(self, browser, url, name):
        self.context = browser.new_context(viewport=SCREEN, locale="en-US")
        self.page = self.context.new_page()
        self.page.set_default_timeout(PATIENCE)
        self.errors, self.elsewhere = [], []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.route(lambda to: not to.startswith(url), self._refuse)
        self.page.goto(f"{url}/lab/tree/{name}?token=test")
        self.page.wait_for_function(
            f"window.{NOTEBOOK}?.sessionContext?.kernelDisplayStatus == 'idle'"
        )

    def _refuse(self, route):
        self.elsewhere.append(route.request.url)
        route.abort()

    def command(self, name, **arguments):
        self.page.evaluate(
            "([name, args]) => jupyterapp.commands.execute(name, args).then(() => {})", [name, arguments]
        )

    def run(self, index):
        """Returns the cell's output area, once Python has finished."""
        self.page.evaluate(f"void ({NOTEBOOK}.content.activeCellIndex = {index})")
        self.command("notebook:run-cell")
        return self.page.locator(".jp-CodeCell").nth(index).locator(".jp-OutputArea")

    def lab(self, index):
        """Runs a cell, and returns its lab once that has been painted."""
        stage = self.run(index).locator("[data-stage]:not([data-paints='0'])")
        stage.wait_for()
        return stage
