"""JupyterHub's accounts: who may be the teacher on this server, and giving a colleague cover by the hub's shares."""

import json
import os
from typing import Any, NamedTuple
from urllib.parse import quote

from tornado import httpclient, web

from cardlib.classroom import public
from cardlib.errors import Refusal
from cardlib.locale import _

REMEMBERED = 10  # seconds for which the hub's word on a token stands


class Account(NamedTuple):
    role: str  # `public.OWNER` or `public.COVER`
    token: str


def _no_answer() -> Refusal:
    return Refusal(_("The school’s sign-in is not answering. Try again in a minute."))


class Accounts:
    def __init__(self) -> None:
        from jupyterhub.services.auth import HubOAuth  # only a hub's machines have it

        self.hub = HubOAuth(cache_max_age=REMEMBERED)
        self.owner = os.environ["JUPYTERHUB_USER"]

    async def with_token(self, token: str) -> Account | None:
        """None unless the hub lets its holder into this server."""
        try:
            user = await self.hub.user_for_token(token, sync=False) if token.isascii() and token.isalnum() else None
        except web.HTTPError:
            raise _no_answer() from None
        if not (user and self.hub.check_scopes(self.hub.access_scopes, user)):
            return None
        return Account(public.OWNER if user["name"] == self.owner else public.COVER, token)

    async def token_for(self, code: str, verifier: str) -> str:
        try:
            return str(await self.hub.token_for_code(code, code_verifier=verifier, sync=False))
        except web.HTTPError:
            raise _no_answer() from None

    async def _shares(self, method: str, body: object = None) -> Any:
        server = f"{quote(self.owner, safe='')}/{quote(os.environ.get('JUPYTERHUB_SERVER_NAME', ''), safe='')}"
        headers = {"Authorization": f"token {self.hub.api_token}"}
        request = httpclient.HTTPRequest(
            f"{self.hub.api_url}/shares/{server}", method, headers, json.dumps(body) if body else None
        )
        try:
            return json.loads((await httpclient.AsyncHTTPClient().fetch(request)).body)
        except httpclient.HTTPClientError as error:
            if error.code == 400:
                raise Refusal(_("Nobody has that user name. A colleague must have signed in once.")) from None
            if error.code in (403, 404):
                raise Refusal(_("The hub is not set up for cover. Ask your school’s technician.")) from None
            raise _no_answer() from None
        except OSError:
            raise _no_answer() from None

    async def covering(self) -> list[str]:
        return sorted(share["user"]["name"] for share in (await self._shares("GET"))["items"] if share["user"])

    async def give_cover(self, name: str) -> None:
        await self._shares("POST", {"user": name})

    async def end_cover(self, name: str) -> None:
        await self._shares("PATCH", {"user": name})
