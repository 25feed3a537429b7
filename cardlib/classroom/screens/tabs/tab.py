"""What the teacher's screen asks of a tab."""

from collections.abc import Sequence

from markupsafe import Markup

from cardlib.classroom.classes import Class
from cardlib.classroom.screens.class_screen import ClassScreen


class Tab:
    """Subclasses write `label`, `draw`, and a `do_NAME(value)` for each action, and are listed in `Teacher.tabs`.

    Actions find the class at `self.screen.group`. An action's name must be unique on the whole screen.
    """

    def __init__(self, screen: ClassScreen, components: Sequence[object] = ()) -> None:
        """`components` are the objects that only this tab holds, and that have `do_NAME` methods of their own."""
        self.screen = screen
        self.components = components

    def label(self, group: Class) -> str:
        """What the tab's button says."""
        raise NotImplementedError

    def draw(self, group: Class) -> Markup:
        raise NotImplementedError

    def opened(self) -> None:
        """Called when a browser first shows the screen, so that `screen.recall` works."""

    def class_changed(self) -> None:
        """Called when the screen turns to a class. Forget here whatever was about the class before."""
