"""What a pupil sees on the way into a class, and what is added to their pages once they are in."""

import json
from typing import Any

from markupsafe import Markup

from cardlib.art import cards as faces
from cardlib.art.markup import join, tag
from cardlib.classroom import assignments, classes
from cardlib.classroom.classes import Class
from cardlib.classroom.pupils import Pupil
from cardlib.locale import _, language
from cardlib.server.pages import HERE, Site, frame, waiting
from cardlib.storage.names import LONGEST_NAME

JOIN = "join"  # stands for the pages on which a browser says who is using it


def _file(name: str) -> Markup:
    return Markup((HERE / name).read_text(encoding="utf-8"))


def _fan(*cards: Markup) -> Markup:
    return tag("div.cl-fan", cards, aria_hidden=True)


def _page(site: Site, here: str, title: str, cards: Markup, *content: Any) -> Markup:
    body = tag("div.cl-felt.cl-door", cards, tag("h1", title), content)
    page = frame(site, title, None, join(tag("style", _file("classroom.css")), body))
    other = Markup('class="cl-language" href="{}')  # the other language of this page, not of the home page
    return page.replace(other.format(site.base), other.format(site.base + here))


def _problem(text: str) -> Markup | None:
    return tag("p.cl-note", text, role="alert", id="cl-problem") if text else None


def _post(address: str, xsrf: str, *content: Any, **more: Any) -> Markup:
    secret = tag("input", type="hidden", name="_xsrf", value=xsrf)
    return tag("form", secret, content, method="post", action=f"{address}?lang={language()}", **more)


def _code_form(site: Site, typed: str = "", focus: bool = False) -> Markup:
    return tag(
        "form.cl-entry",
        tag("label", _("Class code"), for_="cl-code"),
        tag(
            "input",
            id="cl-code",
            name="code",
            value=typed[:12],
            inputmode="numeric",
            autocomplete="off",
            maxlength=12,
            required=True,
            autofocus=focus,
        ),
        tag("input", type="hidden", name="lang", value=language()),
        tag("button.cl-button.cl-main", _("Join")),
        action=f"{site.base}join",
    )


def code_box(site: Site, pupil: Pupil | None = None) -> Markup:
    """For the top of the home page. It is there for a pupil too, as their tablet may have passed to somebody else."""
    group = pupil and pupil.group()
    last = None
    if pupil and group:
        label = _("I am {name}, in {group}", name=pupil.name, group=group.name)
        last = tag("a.cl-button", label, href=f"{site.base}class?lang={language()}")
    title = _("Not {name}? Join your class", name=pupil.name) if pupil else _("Join your class")
    return tag(
        "section.cl-panel.cl-code-box", tag("h2", title), _code_form(site), last, pupil and _my_marks(site, pupil)
    )


def _my_marks(site: Site, pupil: Pupil, look: str = "a.cl-button") -> Markup | None:
    return tag(look, _("My tests"), href=site.page(f"{assignments.PAGE}.ipynb")) if assignments.done_by(pupil) else None


def _backs() -> Markup:
    return _fan(faces.back(), faces.back(), faces.back())


def code_page(site: Site, typed: str, problem: str, xsrf: str = "") -> Markup:
    """With `xsrf`, it offers to go on without a class."""
    way_out = bool(xsrf) and _leave(site, xsrf, _("Go on without a class"))
    form = _code_form(site, typed, focus=True)
    return _page(site, "join", _("Join your class"), _backs(), form, _problem(problem), way_out)


def _i_am(pupil: Pupil, label: str = "") -> Markup:
    return tag("button.cl-button.cl-main", label or _("I am {name}", name=pupil.name), name="name", value=pupil.name)


def who_page(site: Site, group: Class, pupil: Pupil, xsrf: str) -> Markup:
    """For a browser that has lain idle."""
    same = _i_am(pupil, _("I am {name}, in {group}", name=pupil.name, group=group.name))
    return _page(
        site,
        "class",
        _("Who is here?"),
        _backs(),
        _post(f"{site.base}join/{group.code}", xsrf, same),
        tag("p", _("Somebody else? Type the code from the board.")),
        _code_form(site),
        _leave(site, xsrf, _("Go on without a class")),
    )


def alike_page(site: Site, group: Class, alike: list[Pupil], xsrf: str, name: str) -> Markup:
    address = f"{site.base}join/{group.code}"
    new = tag("button.cl-button.cl-plain", _("No, I am somebody else: {name}", name=name), name="name", value=name)
    return _page(
        site,
        f"join/{group.code}",
        _("Have you been in this class before?"),
        _backs(),
        tag("p", _("Somebody in this class is already called {name}.", name=alike[0].name)),
        _post(address, xsrf, map(_i_am, alike), class_="cl-row cl-centred"),
        _post(address, xsrf, tag("input", type="hidden", name="new", value=1), new),
    )


def why_turned_away(pupil: Pupil, why: str) -> str:
    reasons = {
        "refused": _("Your teacher has not let this device in as {name}."),
        "overtaken": _("Another device has asked for the name {name}."),
        "moved": _("{name} has gone on with another device."),
    }
    advice = _("If that is your name, tell your teacher and type it again. If not, choose another nickname.")
    return f"{reasons[why].format(name=pupil.name)} {advice}"


def name_page(
    site: Site, group: Class, known: list[Pupil], xsrf: str, typed: str | None, problem: str, way_out: bool = False
) -> Markup:
    address = f"{site.base}join/{group.code}"
    field = tag(
        "input",
        id="cl-name",
        name="name",
        value=(typed or "")[: 2 * LONGEST_NAME],
        maxlength=LONGEST_NAME,
        autocomplete="off",
        autocapitalize="words",
        autocorrect="off",
        spellcheck="false",
        required=True,
        autofocus=not known,
    )
    label = tag("label", _("Somebody else? Type a nickname") if known else _("Your nickname"), for_="cl-name")
    return _page(
        site,
        f"join/{group.code}",
        _("Welcome to {group}!", group=group.name),
        _fan(faces.back(), faces.joker(), faces.back()),
        bool(known) and _post(address, xsrf, map(_i_am, known), class_="cl-row cl-centred"),
        _post(address, xsrf, label, field, tag("button.cl-button.cl-main", _("Join")), class_="cl-entry"),
        _problem(problem),
        way_out and _leave(site, xsrf, _("Go on without a class")),
        tag("p.cl-small", _("Your nickname and your answers stay on your teacher’s computer.")),
    )


def _leave(site: Site, xsrf: str, label: str) -> Markup:
    return _post(f"{site.base}class", xsrf, tag("button.cl-button.cl-plain", label))


def knocking_page(site: Site, group: Class, pupil: Pupil, xsrf: str) -> Markup:
    other = tag("a.cl-button.cl-plain", _("Choose another nickname"), href=f"{site.base}join/{group.code}")
    return _page(
        site,
        "class",
        _("Somebody in this class is already called {name}.", name=pupil.name),
        _backs(),
        tag("p", _("Is that you, on a different device? Put your hand up, and your teacher will let you in.")),
        tag("p", _("Not you? Choose another nickname, such as your name and an initial.")),
        tag("div.cl-row.cl-centred", other, _leave(site, xsrf, _("Leave the class"))),
        waiting(),
    )


def activity_address(site: Site, group: Class) -> str:
    if group.activity == classes.WAIT:
        return f"{site.base}class?lang={language()}"
    return site.home(language()) if group.activity == classes.HOME else site.page(f"{group.activity}.ipynb")


def waiting_page(site: Site, group: Class, pupil: Pupil, xsrf: str) -> Markup:
    if group.activity == classes.WAIT:
        onward = join(_("Your teacher will start soon. This page will change by itself."))
    else:
        onward = tag("a.cl-button.cl-main", _("Go to the class’s activity"), href=activity_address(site, group))
    return _page(
        site,
        "class",
        _("You’re in, {name}!", name=pupil.name),
        _fan(faces.word_card("blue", "red"), faces.word_card("red", "green"), faces.word_card("green", "purple")),
        tag("p.cl-class-name", group.name),
        tag("div", onward),
        tag(
            "div.cl-row.cl-centred",
            _my_marks(site, pupil, "a.cl-button.cl-plain"),
            _somebody_else(site),
            _leave(site, xsrf, _("Leave the class")),
        ),
    )


def _somebody_else(site: Site) -> Markup:
    return tag("a.cl-button.cl-plain", _("I am somebody else"), href=f"{site.base}join?lang={language()}")


def follower(site: Site, pupil: Pupil | None, page: str, astray: bool) -> Markup:
    """For the top of a page. Without a pupil, the script only gives the browser its own token back.

    A browser is `astray` if it has lost its pupil, who may have moved or been removed, and has not chosen what next.
    """
    room = f"{site.base}class?lang={language()}"
    data: dict[str, Any] = {}
    if astray or (pupil and pupil.lapsed):  # nothing is done under any name until somebody says who they are
        pupil, data = None, {} if page in (classes.HOME, JOIN) else {"ask": room}
    elif pupil:
        data = {"token": pupil.owner, "id": pupil.id, "now": f"{site.base}class/now?page={page}&lang={language()}"}
        if page == classes.HOME and (group := pupil.group()):  # an earlier call must not snatch the code box away
            data["now"] += f"&since={group.call}"
    parts = pupil and [
        tag("a.cl-me", tag("bdi", pupil.name), href=room, id="cl-me"),
        tag(
            "dialog.cl-felt.cl-door",
            _backs(),
            tag("h2", _("Eyes up!"), id="cl-paused-title"),
            tag("p", _("Your teacher has paused the screens. Nothing is lost.")),
            tag("div", _somebody_else(site), id="cl-way-in"),
            id="cl-paused",
            aria_labelledby="cl-paused-title",
            tabindex=-1,
            closedby="none",
        ),
    ]
    script = tag("script", _file("follow.js"), data_pupil=json.dumps(data))
    return join(tag("style", _file("classroom.css")), parts, script)
