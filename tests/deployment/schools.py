"""Real Caddy with TLS on loopback, and a hub of class servers behind it, both set up as the manual says."""

import html
import re
import shutil
import ssl
import sysconfig
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import psutil

from tests.browser.harness import Running, alive, free_port, wait_until
from tests.classroom.clients import Device, LivePage
from tests.deployment.hubs import Hub, documented

TEACHERS = ("lee", "kim", "ali")
ON_LOOPBACK = """{
	admin off
	local_certs
	skip_install_trust
	auto_https disable_redirects
	default_bind 127.0.0.1
	grace_period 1s
}
"""
# It stops any server that has been idle for half a minute. The keeper must not let that be a teacher's.
CULLER = """
c.JupyterHub.last_activity_interval = 5
culling = [sys.executable, "-m", "jupyterhub_idle_culler", "--timeout=30", "--cull-every=5"]
c.JupyterHub.services.append({"name": "culler", "command": culling})
scopes = ["list:users", "read:users:activity", "read:servers", "delete:servers"]
c.JupyterHub.load_roles.append({"name": "culler", "services": ["culler"], "scopes": scopes})
"""


class Caddy(Running):
    """With one of the manual's files. `ports` replaces the ports behind it."""

    def __init__(self, folder, which, ports, port=None):
        assert shutil.which("caddy"), "These tests need Caddy, which Debian and conda-forge have as `caddy`."
        port, text = port or free_port(), documented("school.md", "caddyfile")[which]
        text = text.replace("maths.example.org", f"https://127.0.0.1:{port}")
        text = re.sub(r"(?<=127\.0\.0\.1:)8\d{3}\b", lambda usual: str(ports[int(usual[0])]), text)
        (folder / "Caddyfile").write_text(ON_LOOPBACK + text, encoding="utf-8")
        self._again = folder, which, ports, port
        homes = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
        super().__init__(["caddy", "run", "--config", "Caddyfile"], port, folder / "caddy.log", homes)
        self.url = f"https://127.0.0.1:{port}/"
        wait_until(lambda: list(folder.glob("caddy/certificates/local/*/*.crt")))
        self.tls = ssl.create_default_context(cafile=folder / "caddy/pki/authorities/local/root.crt")

    def restart(self):
        self.process.kill()
        self.process.wait()
        self.__init__(*self._again)


class School:
    """Three teachers' class servers."""

    def __init__(self, folder, more=""):
        port = free_port()
        self.caddy = Caddy(folder, 1, {8000: port})
        settings = documented("school.md", "py")[0].replace(":8000", f":{port}")
        settings = settings.replace("https://maths.example.org/", self.caddy.url)
        settings = settings.replace("/opt/cardlib/bin", sysconfig.get_path("scripts"))
        try:
            self.hub = Hub(folder, settings + more, port)
        except BaseException:
            self.caddy.stop()
            raise

    def __enter__(self):
        try:
            for name in TEACHERS:
                self.wait_for(name)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_error):
        self.hub.stop()
        self.caddy.stop()

    def server(self, name):
        """As `Device` needs it."""
        return SimpleNamespace(url=f"{self.caddy.url}user/{name}/", tls=self.caddy.tls)

    def wait_for(self, name):
        def is_up():
            with suppress(OSError):
                return "The words on your pass" in Device(self.server(name)).fetch("")[1]

        wait_until(is_up, 120)

    def data(self, name):
        return self.hub.homes / name / ".local" / "share" / "cardlib"

    def process(self, name):
        [found] = [one for one in self.hub.process.children() if alive(one) and Path(one.cwd()).name == name]
        return found

    def kill(self, name):
        """Without warning. The hub notices, and the keeper starts it again."""
        process = self.process(name)
        for one in (process, *process.children(recursive=True)):
            with suppress(psutil.Error):
                one.kill()

    def sign_in(self, user, at=None):
        """A browser that asks for a teacher's screen and signs in, and the page at which it ends."""
        device = Device(self.server(at or user))
        page = device.fetch("voila/render/en/teacher.ipynb")[1]
        page = _post(device, page, username=user, password=self.hub.password)
        if 'name="scopes"' in page:  # the hub asks before it lets anybody into another's server
            page = _post(device, page, scopes=_field(page, "scopes"))
        return device, page

    def desk(self, user, at=None):
        return LivePage(*self.sign_in(user, at), {})


def _field(page, name):
    return html.unescape(re.search(rf'name="{name}"[^>]*?value="([^"]*)"', page)[1])


def _post(device, page, **form):
    return device.fetch(device.address, _xsrf=_field(page, "_xsrf"), **form)[1]


def give_cover(device, **wish):
    return device.fetch("cover", _xsrf=_field(device.fetch("cover")[1], "_xsrf"), **wish)[1]
