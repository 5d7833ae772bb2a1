"""Who is at the browser. Every view needs a signed-in member unless it is marked `@public`.

Only the device cookie is read here: a bearer token means nothing to the page.
"""

from collections.abc import Callable
from datetime import timedelta
from typing import Any, NamedTuple, TypeVar

from flask import (
    Flask,
    Response,
    after_this_request,
    current_app,
    flash,
    redirect,
    render_template,
    request,
    session,
    url_for,
)
from flask.typing import ResponseReturnValue
from flask_login import LoginManager, UserMixin, current_user

from mcp_bridge.accounts import devices, passkeys
from mcp_bridge.accounts.devices import SignedIn
from mcp_bridge.accounts.hashing import new_secret
from mcp_bridge.accounts.models import Method
from mcp_bridge.common.actor import Actor
from mcp_bridge.common.settings import Settings
from mcp_bridge.companion import shown_once
from mcp_bridge.storage import Database

View = TypeVar("View", bound=Callable[..., Any])

# The longest that browsers allow. The device's row decides when it really ends.
COOKIE_LIFETIME = timedelta(days=400)


class _Cookies(NamedTuple):
    """In order of precedence."""

    lent: str
    own: str


class User(UserMixin):  # type: ignore[misc]
    def __init__(self, who: SignedIn) -> None:
        self.who = who
        self.id = who.device.id


def install(app: Flask) -> None:
    manager = LoginManager(app)
    manager.session_protection = None  # Nothing about the user is kept in Flask's session.
    manager.request_loader(_load_user)
    app.before_request(_require_sign_in)
    app.add_template_global(visitor)
    app.add_template_global(required_passkeys)


def public(view: View) -> View:
    """Lets anyone reach a view. Goes below the route decorator."""
    view.is_public = True  # type: ignore[attr-defined]
    return view


def open_to_help(view: View) -> View:
    """Lets a helped set-up reach a view, which must show nothing private and approve no request."""
    view.is_open_to_help = True  # type: ignore[attr-defined]
    return view


def visitor() -> SignedIn | None:
    return current_user.who if current_user.is_authenticated else None


def current() -> SignedIn:
    who: SignedIn = current_user.who
    return who


def current_actor() -> Actor:
    return current().actor


def required_passkeys() -> list[str]:
    """The credentials that may sign this member's approvals; none if they need no signing."""
    who = visitor()
    if who is None or not who.account.requires_passkey:
        return []
    with _installation()[1].read() as transaction:
        return [passkey.credential_id for passkey in passkeys.of(transaction, who.member.id)]


def browser() -> str:
    """A secret that stays with this browser, to tie a mailed link to whoever asked for it."""
    secret: str = session.setdefault("browser", new_secret())
    return secret


def start(member_id: str, method: Method) -> None:
    """Signs this browser in, on the caller's word."""
    with _installation()[1].write() as transaction:
        secret = devices.start(transaction, member_id, method, request.user_agent.string)
    remember(secret)


def remember(secret: str) -> None:
    """Gives this browser a device's cookie, in place of any that it had."""
    for name in _cookie_names():
        _forget(name)
    _set_cookie(_cookie_names().own, secret, COOKIE_LIFETIME)


def remember_help(secret: str) -> None:
    """Lends this browser to a helped set-up. Whoever was signed in is back when that ends."""
    _forget(_cookie_names().lent)
    _set_cookie(_cookie_names().lent, secret, COOKIE_LIFETIME)


def end() -> None:
    who, names = visitor(), _cookie_names()
    _forget(names.lent if who and who.helped_by else names.own)


def local_path(path: str | None) -> str | None:
    """`path` if it is on this site, so that `?next=` can send nobody elsewhere."""
    if not path or not path.startswith("/") or path.startswith("//"):
        return None
    return path if "\\" not in path and path.isprintable() and len(path) <= 4000 else None


def _cookie_names() -> _Cookies:
    own = devices.cookie_name(_installation()[0])
    return _Cookies(lent=f"{own}-help", own=own)


def _forget(name: str) -> None:
    db = _installation()[1]
    if previous := devices.identify(db, request.cookies.get(name)):
        with db.write() as transaction:
            devices.revoke(transaction, previous.member.id, previous.device.id)
    if name in request.cookies:
        _set_cookie(name, "", timedelta(0))


def _set_cookie(name: str, secret: str, lifetime: timedelta) -> None:
    # A form left open by one person must not work for the next. The new token is chosen here, or
    # the next page and a live refresh could each choose one, and the cookie keep the wrong one.
    session["csrf_token"] = new_secret()
    shown_once.forget_all()
    secure = _installation()[0].url.startswith("https:")

    @after_this_request
    def set_cookie(response: Response) -> Response:
        response.set_cookie(name, secret, lifetime, secure=secure, httponly=True, samesite="Lax")
        return response


def _installation() -> tuple[Settings, Database]:
    services = current_app.extensions["services"]
    return services.settings, services.db


def _load_user(_: object) -> User | None:
    for name in _cookie_names():
        if who := devices.identify(_installation()[1], request.cookies.get(name)):
            return User(who)
    return None


def _require_sign_in() -> ResponseReturnValue | None:
    view = current_app.view_functions.get(request.endpoint or "")
    if view is None or request.endpoint == "static" or getattr(view, "is_public", False):
        return None
    who, lent = visitor(), _cookie_names().lent
    if lent in request.cookies and not (who and who.helped_by):
        # Otherwise a form that was filled in for them would be sent in their helper's name.
        _forget(lent)
        flash("The hour for the helped set-up is over.", "problem")
        return redirect("/", 303)
    if who is None:
        here = request.full_path.removesuffix("?")
        back = here if request.method == "GET" and here != "/" else None
        return redirect(url_for("sign_in.ask", next=back), 303)
    if who.helped_by and not getattr(view, "is_open_to_help", False):
        if request.path == "/":
            return redirect(url_for("joining.helping"), 303)
        return render_template("joining/not_while_helping.html"), 403
    return None
