"""The files to which pages have linked. No other file of the notebooks' folder has an address."""

from tornado import web

from cardlib.server import closing
from cardlib.server.handlers import Page, is_teacher


class LinkedFile(Page, web.StaticFileHandler):
    """Its address holds a digest of the file, so only a browser that was sent the link can know it."""

    @property
    def content_security_policy(self) -> str:
        """A web page or a drawing can hold scripts, which must not act as the pupil or the teacher."""
        is_pdf = self.request.path.lower().endswith(".pdf")  # browsers show none in a sandbox
        return super().content_security_policy + ("" if is_pdf else "; sandbox allow-scripts allow-downloads")

    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", "private, max-age=31536000, immutable")

    @web.authenticated
    async def get(self, path: str, include_body: bool = True) -> None:  # type: ignore[override]
        file = self.site.files.get(path)
        if file is None or (closing.closes(path, self.device) and not is_teacher(self)):
            raise web.HTTPError(404)
        self.root = str(file.parent)
        await web.StaticFileHandler.get(self, file.name, include_body)
