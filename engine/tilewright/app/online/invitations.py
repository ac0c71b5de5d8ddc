"""How a room is passed on to a friend, and how what the friend pastes leads back to it."""

import secrets
from urllib.parse import quote, unquote, urljoin, urlsplit

from tilewright.app.addresses import JOIN
from tilewright.core.errors import InputError
from tilewright.graphics.languages.translation import tr
from tilewright.online.network import Network
from tilewright.online.protocol import ROOM_NAME, checked_room


def new_room() -> str:
    """A secret of 128 bits, since whoever knows it can come in."""
    return secrets.token_hex(16)


def link_to(room: str, relay: str, network: Network) -> str:
    """From a page, a link to that page. It names the relay only for a friend on a desktop, who could not know it."""
    if not network.page:
        return relay + room
    link = f"{network.page}#{JOIN}/{room}"
    return link if relay == _relay_beside(network.page) else f"{link}?{quote(relay, safe='')}"


def address_in(text: str, network: Network, last_relay: str) -> str:
    """The room's address, from a link or a code. In a page the relay is always the export's own."""
    page, _, place = text.strip().partition(f"#{JOIN}/")
    if place:
        room, _, named = place.partition("?")
        relay = unquote(named) or _relay_beside(page)
    else:
        relay, _, room = page.rstrip("/").rpartition("/")
    relay = network.only_relay or relay or last_relay
    if not ROOM_NAME.fullmatch(room) or not relay:
        raise InputError(tr("That is no invitation. Paste the whole link that the host has given you."))
    return checked_room(f"{relay.rstrip('/')}/{room}", tr("The link"))


def _relay_beside(page: str) -> str:
    """Where `serve --site` has its relay, for a page that it serves."""
    try:
        return "ws" + urljoin(page, ".").removeprefix("http") if urlsplit(page).scheme in ("http", "https") else ""
    except ValueError:
        return ""
