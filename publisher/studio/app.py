"""The web application: its page, its files, and the guard before every request."""

import secrets
from pathlib import Path

from flask import Flask, Response, abort, jsonify, render_template, request, send_from_directory
from flask.json.provider import DefaultJSONProvider
from werkzeug.exceptions import HTTPException

from publisher.paths import BUILT_IN
from publisher.reading.files.source import MAX_BYTES
from publisher.studio import (  # noqa: F401 (each adds its actions to `api`)
    book,
    changes,
    class_list,
    class_sets,
    folder,
    manuscript,
    others,
    previews,
    sending,
    series,
    series_desk,
    shelf,
    tasks,
    transfers,
)
from publisher.studio.answers import api, failure

HERE = Path(__file__).parent
# Python would ask Windows' registry, which other programs change.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "font-src 'self'; img-src 'self' data:; connect-src 'self'; frame-src 'self'; "
    "frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
# A site on view runs its own scripts, but apart from the studio and from the network.
_FOR_A_SITE = _HEADERS | {
    "Content-Security-Policy": "sandbox allow-scripts; default-src data: blob: 'unsafe-inline' "
    "'wasm-unsafe-eval'; frame-ancestors 'self'; form-action 'none'"
}


def create_app(token: str, port: int) -> Flask:
    app = Flask(__name__, static_folder=None, template_folder=HERE / "static")
    app.config["MAX_CONTENT_LENGTH"] = MAX_BYTES
    app.json = DefaultJSONProvider(app)
    app.json.sort_keys = False
    hosts = [f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")]

    @app.before_request
    def guard() -> None:
        """Checking Host stops DNS rebinding, and checking Origin stops another site's page."""
        host, origin = request.headers.get("Host"), request.headers.get("Origin")
        if host not in hosts or origin not in (None, f"http://{host}"):
            abort(403, "The studio answers only its own page, on this computer.")
        # No cookie: a browser would show it to every other server on this computer.
        if request.endpoint == "site":  # a layout's scripts could read a token in its address
            return
        in_path = (request.view_args or {}).pop("token", None)
        shown = in_path or request.headers.get("X-Token") or request.args.get("token", "")
        if not secrets.compare_digest(shown.encode(), token.encode()):
            abort(403, "This page is from an earlier sitting. Close it, and open the studio again.")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_FOR_A_SITE if request.endpoint == "site" else _HEADERS)
        return response

    @app.errorhandler(Exception)
    def fail(error: Exception) -> tuple[Response, int]:
        if isinstance(error, HTTPException):
            text, status = error.description, error.code or 500
        else:
            text, status = failure(error), 500
        return jsonify(mistakes=[{"at": [], "text": text}]), status

    @app.get("/")
    def page() -> str:
        return render_template("index.html", files=f"/{token}")

    @app.get("/<token>/static/<path:name>")
    def static_file(name: str) -> Response:
        return send_from_directory(HERE / "static", name, mimetype=_TYPES.get(Path(name).suffix))

    @app.get("/<token>/fonts/<name>")
    def font(name: str) -> Response:
        return send_from_directory(BUILT_IN / "fonts", name)

    @app.get("/site/<secret>")
    def site(secret: str) -> bytes:
        return others.sites_on_view.get(secret) or abort(403)

    app.register_blueprint(api)
    return app
