from pathlib import Path

import click

from cardlib.paths import notebooks_folder


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8866, show_default=True)
@click.option("--no-browser", is_flag=True, help="Do not open the home page.")
@click.option("--data", type=click.Path(path_type=Path), help="Where games and progress are kept.")
@click.option(
    "--notebooks",
    type=click.Path(path_type=Path, exists=True, file_okay=False),
    help="Serve your own copy, made by `cardlib lessons`.",
)
@click.option("--share", is_flag=True, help="Let the classroom's network in.")
@click.option("--new-link", is_flag=True, help="Replace the teacher's link, if a pupil has seen it.")
@click.option("--max-pages", type=click.IntRange(1), help="How many live pages may be open at once.  [default: 80]")
def command(
    port: int,
    no_browser: bool,
    data: Path | None,
    notebooks: Path | None,
    share: bool,
    new_link: bool,
    max_pages: int | None,
) -> None:
    """Serve the games and lessons."""
    from cardlib.server.launch import MOST_PAGES, serve

    serve(notebooks or notebooks_folder(), port, data, not no_browser, share, new_link, max_pages or MOST_PAGES)
