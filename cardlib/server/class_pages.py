"""What a pupil sees on the way into a class, and what is added to their pages once they are in."""

import json
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from cardlib.art import cards as faces
from cardlib.art.markup import join, tag
from cardlib.classroom import assignments, classes, homework, public
from cardlib.classroom.classes import Class
from cardlib.classroom.pupils import Pupil
from cardlib.games.records import GAMES
from cardlib.locale import _, language, ngettext
from cardlib.server.pages import HERE, Site, frame

JOIN = "join"  # stands for the pages on which a browser says who is using it
LONGEST_CODE, LONGEST_PASS = 20, 100  # characters, as they are typed


def _file(name: str) -> Markup:
    return Markup((HERE / name).read_text(encoding="utf-8"))


def fan(*cards: Markup) -> Markup:
    return tag("div.cl-fan", cards, aria_hidden=True)


def door_page(site: Site, here: str, title: str, cards: Markup, *content: Any) -> Markup:
    body = tag("div.cl-felt.cl-door", cards, tag("h1", title), content)
    page = frame(site, title, None, join(tag("style", _file("classroom.css")), body))
    other = Markup('class="cl-language" href="{}')  # the other language of this page, not of the home page
    return page.replace(other.format(site.base), other.format(site.base + here))


def problem_note(text: str) -> Markup | None:
    return tag("p.cl-note", text, role="alert", id="cl-problem") if text else None


def post_form(address: str, xsrf: str, *content: Any, **more: Any) -> Markup:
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
            value=typed[:LONGEST_CODE],
            inputmode="numeric",
            autocomplete="off",
            maxlength=LONGEST_CODE,
            required=True,
            autofocus=focus,
        ),
        tag("input", type="hidden", name="lang", value=language()),
        tag("button.cl-button.cl-main", _("Join")),
        action=f"{site.base}join",
    )


def pass_form(site: Site, xsrf: str, typed: str = "") -> Markup:
    as_typed = {"autocomplete": "off", "autocapitalize": "off", "autocorrect": "off", "spellcheck": "false"}
    box = tag("input", id="cl-pass", name="pass", value=typed[:LONGEST_PASS], required=True, **as_typed)
    controls = (
        tag("label", _("The words on your pass"), for_="cl-pass"),
        box,
        tag("button.cl-button.cl-main", _("Go in")),
    )
    return post_form(f"{site.base}pass", xsrf, controls, class_="cl-entry")


def pass_link(site: Site, look: str = "a.cl-button.cl-plain") -> Markup:
    return tag(look, _("I have a pass"), href=f"{site.base}pass?lang={language()}")


def pass_page(site: Site, typed: str, problem: str, xsrf: str) -> Markup:
    by_code = tag("a.cl-button.cl-plain", _("I have no pass"), href=f"{site.base}join?lang={language()}")
    here = f"pass/{quote(typed.replace(' ', '-'))}" if typed and not problem else "pass"
    return door_page(site, here, _("Your pass"), backs(), pass_form(site, xsrf, typed), problem_note(problem), by_code)


def _for_strangers(site: Site) -> Markup:
    rules = (
        tag("a.cl-button.cl-plain", _("Rules of {game}", game=game.title), href=site.page(f"rules/{key}.md"))
        for key, game in GAMES.items()
    )
    teacher = tag("a.cl-button.cl-plain", _("I am the teacher"), href=site.page("teacher.ipynb"))
    return tag("div.cl-row.cl-centred", rules, teacher)


def _homework(site: Site, pupil: Pupil) -> Markup | None:
    address = site.page(f"{homework.PAGE}.ipynb")
    if left := len(homework.to_do(pupil)):
        return tag("a.cl-button.cl-main", ngettext("Homework: {n} to do", "Homework: {n} to do", left), href=address)
    return tag("a.cl-button", _("All my homework"), href=address) if homework.given_to(pupil) else None


def code_box(site: Site, pupil: Pupil | None = None) -> Markup:
    """For the top of the home page. It is there for a pupil too, as their tablet may have passed to somebody else."""
    group = pupil and pupil.group()
    last = None
    if pupil and group:
        label = _("I am {name}, in {group}", name=pupil.name, group=group.name)
        last = tag("a.cl-button", label, href=f"{site.base}class?lang={language()}")
    title = _("Not {name}? Join your class", name=pupil.name) if pupil else _("Join your class")
    return tag(
        "section.cl-panel.cl-code-box",
        tag("h2", title),
        _code_form(site),
        bool(public.address()) and pass_link(site, "a.cl-button"),
        last,
        pupil and [_my_marks(site, pupil), _homework(site, pupil)],
    )


def _my_marks(site: Site, pupil: Pupil, look: str = "a.cl-button") -> Markup | None:
    return tag(look, _("My marks"), href=site.page(f"{assignments.PAGE}.ipynb")) if assignments.done_by(pupil) else None


def backs() -> Markup:
    return fan(faces.back(), faces.back(), faces.back())


def code_page(site: Site, typed: str, problem: str, xsrf: str, way_out: bool = False) -> Markup:
    """With `way_out`, it offers to go on without a class."""
    if public.address():
        content = [problem_note(problem), pass_form(site, xsrf), _code_form(site, typed), _for_strangers(site)]
    else:
        content = [_code_form(site, typed, True), problem_note(problem), without_class(site, xsrf) if way_out else None]
    return door_page(site, "join", _("Join your class"), backs(), content)


def without_class(site: Site, xsrf: str) -> Markup | None:
    return None if public.address() else leave_form(site, xsrf, _("Go on without a class"))


def i_am(pupil: Pupil, label: str = "") -> Markup:
    return tag("button.cl-button.cl-main", label or _("I am {name}", name=pupil.name), name="i_am", value=pupil.id)


def who_page(site: Site, group: Class, pupil: Pupil, xsrf: str) -> Markup:
    """For a browser that has lain idle."""
    same = i_am(pupil, _("I am {name}, in {group}", name=pupil.name, group=group.name))
    return door_page(
        site,
        "class",
        _("Who is here?"),
        backs(),
        post_form(f"{site.base}join/{group.long_code}", xsrf, same),
        tag("p", _("Somebody else?") if public.address() else _("Somebody else? Type the code from the board.")),
        bool(public.address()) and pass_form(site, xsrf),
        _code_form(site),
        without_class(site, xsrf),
    )


def leave_form(site: Site, xsrf: str, label: str) -> Markup:
    return post_form(f"{site.base}class", xsrf, tag("button.cl-button.cl-plain", label))


def join_address(site: Site, group: Class, pupil: Pupil | None = None) -> str:
    """Of the class's page of names, or of the page that asks whether one of them is yours."""
    return f"{site.base}join/{group.long_code}?lang={language()}" + (f"&pupil={pupil.id}" if pupil else "")


def answer_form(site: Site, group: Class, pupil: Pupil, xsrf: str, *buttons: Markup) -> Markup:
    """Its buttons send an `answer`, "yes" or "no", to whether this browser is that pupil's."""
    who = tag("input", type="hidden", name="pupil", value=pupil.id)
    return post_form(f"{site.base}join/{group.long_code}", xsrf, who, buttons, class_="cl-row cl-centred")


def activity_address(site: Site, group: Class) -> str:
    if group.activity == classes.WAIT:
        return f"{site.base}class?lang={language()}"
    return site.home(language()) if group.activity == classes.HOME else site.page(f"{group.activity}.ipynb")


def waiting_page(site: Site, group: Class, pupil: Pupil, xsrf: str) -> Markup:
    if not group.is_with_teacher:
        onward = tag("a.cl-button", _("Games, lessons and practice"), href=site.home(language()))
    elif group.activity == classes.WAIT:
        onward = join(_("Your teacher will start soon. This page will change by itself."))
    else:
        onward = tag("a.cl-button.cl-main", _("Go to the class’s activity"), href=activity_address(site, group))
    oops = tag("button.cl-button", _("Oops, that is not me"), name="answer", value="no")
    return door_page(
        site,
        "class",
        _("You’re in, {name}!", name=pupil.name),
        fan(faces.word_card("blue", "red"), faces.word_card("red", "green"), faces.word_card("green", "purple")),
        tag("p.cl-class-name", group.name),
        tag("div.cl-row.cl-centred", _homework(site, pupil), onward),
        pupil.just_picked and answer_form(site, group, pupil, xsrf, oops),
        tag(
            "div.cl-row.cl-centred",
            _my_marks(site, pupil, "a.cl-button.cl-plain"),
            not pupil.just_picked and _somebody_else(site),
            leave_form(site, xsrf, _("Leave the class")),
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
        data = {
            "token": pupil.owner,
            "id": pupil.id,
            "now": f"{site.base}class/now?page={quote(page)}&lang={language()}",
        }
        if public.address():  # where a brother's tab must not turn into his sister's homework unannounced
            data["greeting"] = room
        if page in (classes.HOME, homework.PAGE) and (group := pupil.group()):  # no earlier call snatches these away
            data["now"] += f"&since={group.call}"
        if page == classes.WAIT and public.address():
            data["now"] += f"&homework={len(homework.to_do(pupil))}"
        if page == assignments.PAGE and pupil.just_picked and (group := pupil.group()) and group.in_test:
            room = join_address(site, group, pupil)  # the waiting room would send them straight back to the test
    parts = pupil and [
        tag("a.cl-me", tag("bdi", pupil.name), href=room, id="cl-me"),
        tag(
            "dialog.cl-felt.cl-door",
            backs(),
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
