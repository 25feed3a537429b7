"""The pages on which a pupil who has a class's code says who they are: from its list, or by a nickname."""

from markupsafe import Markup

from cardlib.art import cards as faces
from cardlib.art.markup import join, tag
from cardlib.classroom import classes, public, pupils
from cardlib.classroom.classes import Class
from cardlib.classroom.names import LONGEST_NICKNAME
from cardlib.classroom.pupils import Pupil
from cardlib.locale import _
from cardlib.server.class_pages import (
    answer_form,
    backs,
    door_page,
    fan,
    i_am,
    join_address,
    leave_form,
    pass_form,
    pass_link,
    post_form,
    problem_note,
    without_class,
)
from cardlib.server.pages import Site, waiting
from cardlib.widgets.controls import fold


def name_page(
    site: Site, group: Class, known: list[Pupil], xsrf: str, typed: str | None, problem: str, way_out: bool = False
) -> Markup:
    """`known` have used this browser before. `typed` is a nickname that was refused."""
    if not group.takes_code:
        cards, choice = backs(), join(problem_note(problem), tag("p", _("Somebody else?")), pass_form(site, xsrf))
    elif pupils.has_list(group.id):
        cards, choice = Markup(), join(problem_note(problem), _list(site, group, known, xsrf, typed))
    else:
        label = _("Somebody else? Type a nickname") if known else _("Your nickname")
        cards = fan(faces.back(), faces.joker(), faces.back())
        choice = join(_nickname_form(site, group, xsrf, label, typed, focus=not known), problem_note(problem))
    return door_page(
        site,
        f"join/{group.long_code}",
        _("Welcome to {group}!", group=group.name),
        cards,
        bool(known)
        and post_form(f"{site.base}join/{group.long_code}", xsrf, map(i_am, known), class_="cl-row cl-centred"),
        choice,
        bool(public.address()) and group.takes_code and pass_link(site),
        way_out and without_class(site, xsrf),
        tag("p.cl-small", _where_work_stays()),
    )


def _where_work_stays() -> str:
    if public.address():
        return _("Your name and your answers stay on your school’s server.")
    return _("Your nickname and your answers stay on your teacher’s computer.")


def _nickname_form(site: Site, group: Class, xsrf: str, label: str, typed: str | None, focus: bool) -> Markup:
    longest = max([LONGEST_NICKNAME, *(len(pupil.name) for pupil in pupils.of(group.id))])  # as the teacher renamed one
    field = tag(
        "input",
        id="cl-name",
        name="name",
        value=(typed or "")[: 2 * longest],
        maxlength=longest,
        autocomplete="off",
        autocapitalize="words",
        autocorrect="off",
        spellcheck="false",
        required=True,
        autofocus=focus,
    )
    controls = tag("label", label, for_="cl-name"), field, tag("button.cl-button.cl-main", _("Join"))
    return post_form(f"{site.base}join/{group.long_code}", xsrf, controls, class_="cl-entry")


def _list(site: Site, group: Class, known: list[Pupil], xsrf: str, typed: str | None) -> Markup:
    """The free names, with the taken ones folded away. Once none is free, the taken ones are the list."""
    others, unclaimed = [one for one in pupils.by_name(group.id) if one not in known], pupils.with_free_names(group.id)
    free, taken = [one for one in others if one in unclaimed], [one for one in others if one not in unclaimed]
    shown, hidden = (free, taken) if free else (taken, [])
    if classes.sitting_tests():
        last_resort = tag("p", _("A test is running, so no new nickname can join just now. Ask your teacher."))
    elif not group.joining:
        last_resort = tag("p", _("This class is not taking new names now. Ask your teacher."))
    else:
        last_resort = _nickname_form(site, group, xsrf, _("New here? Type a nickname"), typed, focus=False)
    return join(
        bool(shown) and [tag("p.cl-class-name", _("Tap your name")), _names(site, group, shown)],
        fold(
            _("My name is not here"),
            bool(hidden)
            and [tag("p", _("These have joined already. Is one of them you?")), _names(site, group, hidden)],
            last_resort,
            open=typed is not None,
        ),
    )


def _names(site: Site, group: Class, people: list[Pupil]) -> Markup:
    links = (tag("a.cl-button", tag("bdi", one.name), href=join_address(site, group, one)) for one in people)
    return tag("ul.cl-names", (tag("li", link) for link in links))


def confirm_page(site: Site, group: Class, pupil: Pupil, xsrf: str) -> Markup:
    yes = tag(
        "button.cl-button.cl-main", tag("span", "✓", aria_hidden=True), _("Yes, that is me"), name="answer", value="yes"
    )
    no = tag("button.cl-button", tag("span", "✗", aria_hidden=True), _("No, go back"), name="answer", value="no")
    return door_page(
        site,
        f"join/{group.long_code}",
        _("Is this you?"),
        Markup(),
        tag("p.cl-picked", tag("bdi", pupil.name)),
        tag("div.cl-answer", answer_form(site, group, pupil, xsrf, yes, no)),
        tag("script", Markup(_NO_SECOND_TAP)),
    )


# The second tap of two on a name may land on "Yes", and would confirm a name that nobody has read.
_NO_SECOND_TAP = """{
  const answer = document.querySelector(".cl-answer");
  answer.style.pointerEvents = "none";
  setTimeout(() => answer.removeAttribute("style"), 500);
}"""


def alike_page(site: Site, group: Class, alike: list[Pupil], xsrf: str, name: str) -> Markup:
    address = f"{site.base}join/{group.long_code}"
    typed = tag("input", type="hidden", name="name", value=name)
    new = tag("button.cl-button.cl-plain", _("No, I am somebody else: {name}", name=name), name="new", value=1)
    return door_page(
        site,
        f"join/{group.long_code}",
        _("Is this you?") if alike[0].listed else _("Have you been in this class before?"),
        backs(),
        tag("p", _("Somebody in this class is already called {name}.", name=alike[0].name)),
        post_form(address, xsrf, typed, map(i_am, alike), class_="cl-row cl-centred"),
        post_form(address, xsrf, typed, new),
    )


def knocking_page(site: Site, group: Class, pupil: Pupil, xsrf: str) -> Markup:
    if pupils.has_list(group.id):
        title = _("Put your hand up, {name}", name=pupil.name)
        if pupil.free:
            why = _("There is already work under your name, so your teacher will let you in.")
        else:
            why = _("Your name is on another device, so your teacher will let you in.")
        oops = tag("button.cl-button", _("Oops, that is not me"), name="answer", value="no")
        content = [tag("p", why), answer_form(site, group, pupil, xsrf, oops)]
    else:
        title = _("Somebody in this class is already called {name}.", name=pupil.name)
        other = tag("a.cl-button.cl-plain", _("Choose another nickname"), href=join_address(site, group))
        content = [
            tag("p", _("Is that you, on a different device? Put your hand up, and your teacher will let you in.")),
            tag("p", _("Not you? Choose another nickname, such as your name and an initial.")),
            tag("div.cl-row.cl-centred", other, leave_form(site, xsrf, _("Leave the class"))),
        ]
    return door_page(site, "class", title, backs(), content, bool(public.address()) and pass_link(site), waiting())


def why_turned_away(pupil: Pupil, why: str) -> str:
    reasons = {
        "refused": _("Your teacher has not let this device in as {name}."),
        "overtaken": _("Another device has asked for the name {name}."),
        "moved": _("{name} has gone on with another device."),
    }
    if public.address():
        advice = _("If that is you, you can go on here.")
    elif pupils.has_list(pupil.class_id):
        advice = _("If that is your name, tell your teacher and tap it again.")
    else:
        advice = _("If that is your name, tell your teacher and type it again. If not, choose another nickname.")
    return f"{reasons[why].format(name=pupil.name)} {advice}"
