"""A file host knows a web page by its ending, so on the site `lab.ipynb` is `lab.html`."""

import re

_ENDING = r"([\w./%~-]+)\.(?:ipynb|md)(?![\w./-])"


def page_address(address: str) -> str:
    return re.sub(f"^{_ENDING}", r"\1.html", address)


def relink(html: str) -> str:
    """Point every relative link to a notebook or a Markdown file at its page."""
    return re.sub(f'href="{_ENDING}', r'href="\1.html', html)
