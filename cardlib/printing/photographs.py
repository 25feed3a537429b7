"""A picture that a teacher has pasted or linked to, as SVG for paper."""

import base64
import io
import mimetypes
from pathlib import Path

LONGEST_SIDE = 1600  # pixels
SVG = "data:image/svg+xml;base64,"


def data_address(file: Path) -> str:
    return f"data:{mimetypes.guess_type(file)[0]};base64,{base64.b64encode(file.read_bytes()).decode()}"


def _upright_jpeg(address: str) -> tuple[str, tuple[int, int]]:
    from PIL import Image, ImageOps

    with Image.open(io.BytesIO(base64.b64decode(address.partition(";base64,")[2]))) as stored:
        picture = ImageOps.exif_transpose(stored).convert("RGBA")
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    on_white = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")
    on_white.save(saved := io.BytesIO(), "JPEG", quality=90)
    return f"data:image/jpeg;base64,{base64.b64encode(saved.getvalue()).decode()}", picture.size


def as_svg(address: str) -> str | None:
    """None unless the address holds the picture itself, and that can be read."""
    if address.startswith(SVG):
        width, height = 400, 300  # a drawing fits itself into any box
    else:
        try:
            address, (width, height) = _upright_jpeg(address)
        except (OSError, ValueError):
            return None
    image = f'<image width="{width}" height="{height}" href="{address}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">{image}</svg>'
