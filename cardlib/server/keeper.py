"""A JupyterHub service that keeps teachers' servers up, since a pupil has no account with which to start one.

    python -m cardlib.server.keeper GROUP

It starts the server of each member of that group, and tells the hub that the running ones are in use.
"""

import json
import os
import sys
import time
from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote
from urllib.request import ProxyHandler, Request, build_opener

EVERY = 10  # seconds


def _ask(path: str, body: object = None) -> Any:
    """A request with a body is a POST."""
    headers = {"Authorization": f"token {os.environ['JUPYTERHUB_API_TOKEN']}"}
    content = None if body is None else json.dumps(body).encode()
    request = Request(f"{os.environ['JUPYTERHUB_API_URL']}/{path}", content, headers)
    with build_opener(ProxyHandler({})).open(request, timeout=60) as reply:
        return json.loads(reply.read() or "null")


def _keep_up(name: str) -> None:
    user, now = f"users/{quote(name, safe='')}", datetime.now(UTC).isoformat()
    server = _ask(user)["servers"].get("")
    if server is None:
        _ask(f"{user}/server", {})
    elif server["ready"]:
        _ask(f"{user}/activity", {"servers": {"": {"last_activity": now}}})


def keep_up(group: str) -> None:
    """The hub starts this service again if it ends, as it does when the hub cannot list the group."""
    while True:
        for name in _ask(f"groups/{quote(group, safe='')}")["users"]:
            try:
                _keep_up(name)
            except OSError as error:  # one broken server must not keep the others down
                print(f"{name}: {error}", file=sys.stderr, flush=True)
        time.sleep(EVERY)


if __name__ == "__main__":
    keep_up(sys.argv[1])
