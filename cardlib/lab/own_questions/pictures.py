"""A teacher's picture: read from a file, made upright and small, and drawn in a question."""

import base64
import io
import re
import struct
import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.errors import Refusal, Unreadable
from cardlib.locale import _

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_BYTES = 20_000_000  # of the file
MOST_PIXELS = 60_000_000
KEPT_BYTES = 60_000  # a set keeps a copy for each pupil, in each language
SIDES = (900, 700, 500, 350)  # in pixels, each tried in turn
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF")
WIDTH = 400  # of the drawing

Picture = tuple[int, int, str]  # its width, its height, and a data address


def _upright(content: bytes) -> "Image":
    """On white, and with none of the file's notes, such as where a photograph was taken."""
    from PIL import Image, ImageOps

    with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(content), formats=FORMATS) as stored:
        stored.draft(None, (SIDES[0], SIDES[0]))
        if stored.width * stored.height > MOST_PIXELS:
            raise Image.DecompressionBombError
        picture = ImageOps.exif_transpose(stored)
    if picture.mode.startswith("I"):  # 16 bits of grey, which `convert` would cut off at 255
        picture = picture.convert("I").point(lambda grey: grey / 256)
    picture = picture.convert("RGBA")
    picture.thumbnail((SIDES[0], SIDES[0]))
    white = Image.new("RGB", picture.size, "white")
    white.paste(picture, mask=picture)
    return white


def _ever_smaller(picture: "Image") -> Iterator[tuple[str, bytes]]:
    """PNG keeps a diagram's lines sharp, and JPEG suits a photograph."""
    for side in SIDES:
        picture.thumbnail((side, side))
        for kind, options in (("png", {}), ("jpeg", {"quality": 80}), ("jpeg", {"quality": 60})):
            picture.save(saved := io.BytesIO(), kind, optimize=True, **options)
            yield kind, saved.getvalue()


def shrunk(content: bytes) -> Picture:
    from PIL.Image import DecompressionBombError

    if len(content) > MOST_BYTES:
        raise Unreadable(_("That file is too big. A picture may have {n} MB.", n=MOST_BYTES // 10**6))
    try:
        picture = _upright(content)
    except DecompressionBombError:
        raise Unreadable(
            _("That picture is too big. It may have {n} million pixels.", n=MOST_PIXELS // 10**6)
        ) from None
    except (OSError, ValueError, SyntaxError, EOFError, struct.error):
        raise Unreadable(_("That file cannot be read as a picture. Save it as a JPEG or a PNG.")) from None
    for kind, saved in _ever_smaller(picture):
        address = f"data:image/{kind};base64,{base64.b64encode(saved).decode()}"
        if len(saved) <= KEPT_BYTES:
            break
    return picture.width, picture.height, address


def drawn(picture: Picture, description: str) -> Markup:
    """As SVG, which screen and paper both take. A tall picture stands in a square, so that it fits on a page."""
    width, height, address = picture
    if not re.fullmatch(r"data:image/(png|jpeg);base64,[A-Za-z0-9+/=]+", address):
        raise Refusal(_("That file cannot be read as a picture. Save it as a JPEG or a PNG."))
    height = max(1, min(WIDTH, round(WIDTH * height / width)))
    return tag(
        "svg",
        tag("image", width=WIDTH, height=height, href=address),
        viewBox=f"0 0 {WIDTH} {height}",
        role="img",
        aria_label=description,
        style="width:28em;max-width:min(100%,28em)",
    )
