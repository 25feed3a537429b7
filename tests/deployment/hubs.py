"""A real JupyterHub on loopback, under a base URL. Its users share this account, each with a home of their own."""

import os
import secrets
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import psutil

from tests.browser.harness import Running, free_port, new_page, wait_until

PROXY = "configurable-http-proxy"
DOCS = Path(__file__).parents[2] / "docs"

SETTINGS = """
c.JupyterHub.bind_url = "http://127.0.0.1:{port}/school/"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{hub_port}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{proxy_port}"
c.ConfigurableHTTPProxy.command = [{proxy!r}]
c.JupyterHub.authenticator_class = "dummy"
c.DummyAuthenticator.password = {password!r}
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r}
c.Spawner.ip = "127.0.0.1"
c.Spawner.env_keep.append("PYTHONPATH")
c.Spawner.http_timeout = 180
c.Spawner.cmd = [{python!r}, "-m", "jupyterhub.singleuser"]
c.Spawner.args = [
    "--allow-root",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]
"""


def find_proxy(folder):
    """JupyterHub's usual proxy is a Node.js program."""
    if found := shutil.which(PROXY):
        return found
    npm = shutil.which("npm")
    assert npm, f"The hub needs {PROXY}. Install it, or install Node.js 20 and npm so that the test can fetch it."
    subprocess.run([npm, "install", "--silent", "--no-audit", "--prefix", folder, f"{PROXY}@5"], check=True)
    return shutil.which(PROXY, path=folder / "node_modules" / ".bin")


def documented(page, language):
    """The blocks of a page of the manual, which an administrator is told to copy."""
    text = (DOCS / page).read_text(encoding="utf-8")
    return [block.split("```")[0] for block in text.split(f"```{language}\n")[1:]]


class Hub(Running):
    """`more` is added to its settings."""

    def __init__(self, folder, more=None, port=None):
        port, self.password, self.homes = port or free_port(), secrets.token_hex(8), folder / "homes"
        settings = SETTINGS.format(
            port=port,
            hub_port=free_port(),
            proxy_port=free_port(),
            proxy=find_proxy(folder),
            password=self.password,
            homes=str(self.homes / "{username}"),
            python=sys.executable,
        )
        more = more or documented("deployment.md", "py")[0]
        (folder / "jupyterhub_config.py").write_text(settings + more, encoding="utf-8")
        path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
        super().__init__([sys.executable, "-m", "jupyterhub"], port, folder / "hub.log", {"PATH": path})
        self.url += "school/"
        try:
            wait_until(lambda: "JupyterHub is now running" in self.output(), 90)
        except BaseException:
            self.stop()
            raise

    def log_in(self, browser, user):
        """A new browser profile, once it has arrived wherever the hub sends that user."""
        page = new_page(browser)
        page.set_default_timeout(180_000)
        page.goto(self.url)
        page.fill("[name=username]", user)
        page.fill("[name=password]", self.password)
        page.click("#login_submit")
        page.wait_for_url(f"{self.url}user/{user}/**")
        return page

    def processes(self, user):
        """That user's Jupyter server, and all that it has started."""
        [server] = [
            child
            for child in self.process.children()
            if child.status() != psutil.STATUS_ZOMBIE and child.environ().get("JUPYTERHUB_USER") == user
        ]
        return [server, *server.children(recursive=True)]
