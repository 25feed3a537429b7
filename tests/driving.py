"""Drive a screen as a browser would, without one."""

import secrets

TOKEN = "ab" * 16


def press(screen, action, value=None, content=None, **more):
    """Send one action, and give the HTML that is then on screen."""
    message = {"id": secrets.token_hex(8), "do": action, "value": value, **more}
    screen._receive(screen, message, [] if content is None else [content])
    return screen.html


def show(screen, token=TOKEN, own_route=None, **query):
    """Open a screen in the browser that holds this token."""
    press(screen, "hello", token=token, query=query, route=own_route)
    return screen
