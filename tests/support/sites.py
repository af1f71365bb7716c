"""Building a site, serving it on loopback, and opening it in a watched browser page."""

import contextlib
import functools
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from support.bases import run

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 900}


def build_site(root, site, *flags):
    result = run(root, "build", "--site-dir", site, *flags)
    assert result.exit_code == 0, result.stderr
    return site


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextlib.contextmanager
def serving(folder):
    """Yields the address, ending in "/"."""
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@contextlib.contextmanager
def watched_page(browser, origin, **options):
    """A page that fails the test on a console error, a dialog, or any request outside `origin`."""
    faults = []

    def block(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    with browser.new_context(**{"viewport": DESKTOP, **options}) as context:
        context.route(lambda url: not url.startswith((origin, "data:", "blob:")), block)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("dialog", lambda dialog: (faults.append(f"dialog: {dialog.message}"), dialog.dismiss()))
        yield page
    assert faults == []
