"""The pages for places, travel times, and where each member starts from."""

from flask import Blueprint, abort, render_template
from werkzeug import Response
from wtforms import BooleanField, SelectChoice, SelectField, StringField

from mcp_bridge.companion import context, presses
from mcp_bridge.companion.editing_form import EditingForm
from mcp_bridge.companion.fields import LengthField
from mcp_bridge.companion.forms import trimmed
from mcp_bridge.household import members, places
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Place, Role

HERE = "/places"

blueprint = Blueprint("places", __name__, url_prefix=HERE)


class NameForm(EditingForm):
    name = StringField("Name of the place", filters=[trimmed], description="Such as school.")


@blueprint.before_request
def family_only() -> None:
    viewer = context.viewer()
    if viewer and viewer.role == Role.HELPER:
        abort(403, "The family keeps the list of places. Each of your tasks shows its own.")


@blueprint.route("", methods=["GET", "POST"])
def index() -> str | Response:
    form = NameForm()
    if form.validate_on_submit():
        with form.showing_refusals():
            place = context.change("add_place", lambda act: places.add(act, form.name.data or ""))
            return context.done("Added. Say how long it takes to get about.", f"{HERE}/{place.id}")
    return _index_page(form)


@blueprint.post("/starts")
def starts() -> str | Response:
    with context.reading() as act:
        form = _starts_form(act)

    def save(act: Act) -> None:
        for member in members.present(act):
            if member.id in form and form.is_changed(member.id):
                chosen = form[member.id].data
                places.set_start(act, member, places.get(act, chosen) if chosen else None)

    if form.validate_on_submit():
        with form.showing_refusals():
            context.change("set_start_places", save)
            return context.done("Saved.", HERE)
    return _index_page(NameForm(formdata=None), form)


def _index_page(form: NameForm, starts: EditingForm | None = None) -> str:
    with context.reading() as act:
        return render_template(
            "places/index.html",
            form=form,
            starts=starts or _starts_form(act, formdata=None),
            places=places.listed(act),
            from_home=places.journeys(act)[places.home_id(act)],
        )


@blueprint.route("/<place_id>", methods=["GET", "POST"])
def edit(place_id: str) -> str | Response:
    with context.reading() as act:
        place = places.get(act, place_id)
        others = [other for other in places.listed(act) if other is not place]
        form = _place_form(act, place, others)

    def save(act: Act) -> None:
        place = places.get(act, place_id)
        if form.is_changed("name"):
            places.rename(act, place, form.name.data or "")
        if "is_home" in form and form.is_home.data:
            places.make_home(act, place)
        changed = [other.id for other in others if form.is_changed(other.id)]
        places.set_journeys(act, place, {other_id: form[other_id].data for other_id in changed})

    if form.validate_on_submit():
        with form.showing_refusals():
            context.change("edit_place", save)
            return context.done("Saved.", HERE)
    return render_template("places/edit.html", form=form, place=place, others=others)


@blueprint.post("/<place_id>/remove")
def remove(place_id: str) -> Response:
    presses.return_on_refusal(f"{HERE}/{place_id}")
    context.change("remove_place", lambda act: places.remove(act, places.get(act, place_id)))
    return context.done("Removed.", HERE)


def _place_form(act: Act, place: Place, others: list[Place]) -> NameForm:
    entered, used = places.entered_journeys(act), places.journeys(act)[place.id]
    fields = {} if place.is_home else {"is_home": BooleanField("This is home")}
    for other in others:
        minutes = entered.get((place.id, other.id))
        hint = "" if minutes == used[other.id] else f"Plans use {used[other.id]} minutes."
        fields[other.id] = LengthField(f"To {other.name}", default=minutes, description=hint)
    form: NameForm = type("PlaceForm", (NameForm,), fields)(name=place.name)
    return form


def _starts_form(act: Act, **options: None) -> EditingForm:
    """Return the form for start places: everyone's for an organiser, or else the member's own."""
    choices = [SelectChoice("", "home")]
    choices += [SelectChoice(p.id, p.name) for p in places.listed(act) if not p.is_home]
    fields = {
        member.id: SelectField(member.name, choices=choices, default=member.start_place_id or "")
        for member in members.present(act)
        if member is act.me or (member.has_account and act.me.role == Role.ORGANISER)
    }
    form: EditingForm = type("StartsForm", (EditingForm,), fields)(**options)
    return form
