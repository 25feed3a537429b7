"""The address at which pupils reach this computer, whether tablets have got in, and what to try if none has."""

import sys

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.classroom import network, public
from cardlib.locale import _, language, ngettext
from cardlib.storage import saves
from cardlib.widgets.controls import choices, fold


def pupils_address() -> str | None:
    """This computer's address on the network, if it is shared. Of several, the one that the teacher chose."""
    if public.address():
        return public.address()
    found, chosen = network.addresses(), saves.recall(saves.EVERYONE, "address")
    return chosen if chosen in found else next(iter(found), None)


def short_address(address: str) -> str:
    return address.partition("://")[2].rstrip("/")


def why_no_address() -> str:
    if network.shared():
        return _("This computer is on no network, so pupils cannot join. You can still type in tallies.")
    if network.report():
        return _("Pupils cannot reach this computer yet. On your own screen, press “Let tablets in”.")
    return _("Pupils cannot reach this computer. To let them in, start it with: cardlib serve --share")


def _firewall() -> str:
    windows = _(
        "Let Python through the firewall: in Windows Security, choose “Allow an app through firewall”, and tick both "
        "Private and Public beside Python."
    )
    mac = _("Let Python through the firewall: in System Settings, choose Network, Firewall, Options, and allow Python.")
    return {"win32": windows, "darwin": mac}.get(sys.platform, _("Let Python through this computer’s firewall."))


def _label(adapter: network.Adapter) -> str:
    if adapter.hotspot:
        description = _("this laptop’s hotspot")
    elif adapter.virtual:
        description = _("VPN or virtual")
    else:
        description = adapter.name
    return f"{adapter.host} ({description})"


def _advice(adapters: list[network.Adapter], where: str) -> Markup:
    steps = [
        _(
            "Put the tablet on the same Wi-Fi as this laptop, and type all of this into its address bar: {address}",
            address=where,
        ),
        _firewall(),
        _("Switch off any VPN, on this laptop and on the tablet."),
        _(
            "School and guest Wi-Fi often keep devices apart. Switch on this laptop’s hotspot or a phone’s, "
            "and put everyone on that."
        ),
    ]
    options = {network.address(adapter.host): _label(adapter) for adapter in adapters}
    return tag(
        "div.cl-stack",
        tag("ol", [tag("li", step) for step in steps]),
        len(options) > 1 and choices(_("If pupils cannot connect, try another address"), "address", options, where),
    )


def panel() -> Markup | None:
    """Says whether tablets can get in, and links to the server's page that switches sharing on or off.

    Choosing another address in it sends the action "address".
    """
    if not (report := network.report()):
        return None
    adapters, where = (network.adapters(), pupils_address()) if report.shared else ([], None)
    if not report.shared:
        state = _("Only this laptop can open cardlib.")
    elif not where:
        state = _("Shared, but this laptop is on no network. Join the Wi-Fi, or switch on its hotspot.")
    elif report.devices:
        state = "✓ " + ngettext(
            "Shared. {n} device has got through.", "Shared. {n} devices have got through.", report.devices
        )
    else:
        state = _("Shared. No tablet has got through yet.")
    doubtful = any(
        one.virtual and one.host not in report.reached and network.address(one.host) == where for one in adapters
    )
    switch = tag(
        "a.cl-button",
        _("Stop sharing…") if report.shared else _("Let tablets in…"),
        href=f"/sharing?lang={language()}",
        class_=not report.shared and "cl-main",
    )
    return tag(
        "section.cl-panel.cl-stack",
        tag("div.cl-row.cl-spread", tag("p", tag("b", state), role="status"), switch),
        doubtful
        and where
        and tag(
            "p.cl-note",
            _(
                "{address} looks like a VPN’s or a virtual machine’s address, which tablets cannot reach.",
                address=short_address(where),
            ),
        ),
        report.sleepy
        and tag("p.cl-note", _("cardlib cannot keep this computer awake. Switch off its sleep in the power settings.")),
        where and fold(_("What to try if a tablet cannot connect"), _advice(adapters, where), data_key="advice"),
        data_key="sharing",
    )


def access() -> Markup | None:
    """Links to the server's pages for replacing the teacher's link or giving cover, and for signing out."""
    if not (network.report() or public.address()):
        return None
    pages = {
        "": {"new-link": _("Make a new link…")},
        public.OWNER: {"cover": _("Cover…")},
        public.COVER: {},
    }[public.account()] | {"sign-out": _("Sign out…")}
    links = (
        tag("a.cl-button", label, href=f"{public.path()}{page}?lang={language()}") for page, label in pages.items()
    )
    return tag("div.cl-row", links, style="justify-content:flex-end", data_key="access")
