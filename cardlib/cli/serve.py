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
@click.option("--url", metavar="ADDRESS", help="Serve at a school's own address, behind a proxy.")
@click.option("--hub", is_flag=True, help="Be the server that JupyterHub starts for a teacher.")
@click.option("--new-link", is_flag=True, help="Replace the teacher's link, if a pupil has seen it.")
@click.option("--max-pages", type=click.IntRange(1), help="How many live pages may be open at once.  [default: 80]")
def command(
    port: int,
    no_browser: bool,
    data: Path | None,
    notebooks: Path | None,
    share: bool,
    url: str | None,
    hub: bool,
    new_link: bool,
    max_pages: int | None,
) -> None:
    """Serve the games and lessons."""
    from cardlib.server import launch, school

    if sum((share, url is not None, hub)) > 1:
        raise click.UsageError("Choose one of --share, --url and --hub.")
    folder, most_pages = notebooks or notebooks_folder(), max_pages or launch.MOST_PAGES
    if hub:
        school.serve_for_hub(folder, data, most_pages)
    elif url is not None:
        school.serve(folder, url, port, data, new_link, most_pages)
    else:
        launch.serve(folder, port, data, not no_browser, share, new_link, most_pages)
