"""Builds the Flask app."""

from typing import Any

from flask import Flask, request
from jinja2 import StrictUndefined

from mcp_bridge.common.discovery import modules_in
from mcp_bridge.companion import assets, errors, filters, frame, limits, security, signed_in, views
from mcp_bridge.companion.views import demo
from mcp_bridge.coordinator.services import Services


class Companion(Flask):
    def log_exception(self, exc_info: Any) -> None:
        """Log the route and not the path, which may hold a link's secret."""
        self.logger.error("Fault in %s %s", request.method, request.url_rule, exc_info=exc_info)


def create_app(services: Services) -> Flask:
    app = Companion("mcp_bridge.companion")
    app.extensions["services"] = services
    # A misspelt name must fail, not leave a gap in the words that someone is about to approve.
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}

    security.install(app, services)
    app.before_request(demo.greet_with_the_picker)
    signed_in.install(app)
    limits.limiter.init_app(app)
    errors.install(app)
    filters.install(app)
    frame.install(app)
    assets.install(app)
    for module in modules_in(views.__name__):
        if blueprint := getattr(module, "blueprint", None):
            app.register_blueprint(blueprint)
    return app
