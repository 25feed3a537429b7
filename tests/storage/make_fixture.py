"""Write the fixture of the present format, until it is released: `python -m tests.storage.make_fixture`."""

import os
import tempfile
from pathlib import Path

from cardlib import exercises
from cardlib.classroom import sets, versions
from cardlib.storage import saves
from cardlib.storage.database import FORMAT, database
from tests.classroom.year import fill_class

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CARDLIB_DATA"] = folder
        group = fill_class("5B", 3, [1], batches=2, answers=3, moves=12)
        group.open("01-does-it-fit")
        kinds = {type(kind.draw(0)): kind for lesson in exercises.lessons() for kind in lesson.kinds}
        versions.give(group.id, sets.QuestionSet("Every type", list(map(sets.item, kinds.values()))))
        saves.keep("ab" * 16, "coaching", True)
        database().close()
        Path(__file__).with_name(f"format-{FORMAT}.sqlite").write_bytes(Path(folder, "cardlib.sqlite").read_bytes())
