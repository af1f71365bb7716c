"""A loopback server that replies as Crossref and arXiv are documented to, and a clock that does not wait."""

import json
import re
import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit

import pytest

from claimgraph.services import http

FEED = '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom">%s</feed>'
ERROR = "<entry><id>http://arxiv.org/api/errors#incorrect_id_format</id><title>Error</title></entry>"


def update(kind, *date, doi="10.5555/notice", by="publisher"):
    return {"DOI": doi, "type": kind, "source": by, "updated": {"date-parts": [list(date) or [None]]}}


class Services(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.works, self.papers = {}, {}
        self.script = []  # replies to give first: (status, headers, body), "hang", "drop", or None for the usual
        self.requests = []  # (time on the clock, path)
        self.limit = {"x-rate-limit-limit": "5", "x-rate-limit-interval": "1s"}
        self.now = 0.0
        self.closing = threading.Event()

    def sleep(self, seconds):
        self.now += seconds

    @property
    def times(self):
        return pytest.approx([time for time, _ in self.requests])

    def work(self, doi, *updates, **fields):
        self.works[doi.lower()] = {
            "DOI": doi.lower(),
            "type": "journal-article",
            "title": [f"Paper {doi}"],
            "author": [{"given": "A.", "family": "Lee", "sequence": "first", "affiliation": []}],
            "container-title": ["Mind"],
            "issued": {"date-parts": [[2031, 3, 21]]},
            **({"updated-by": list(updates)} if updates else {}),
            **{name.replace("_", "-"): value for name, value in fields.items()},
        }

    def paper(self, id_, title="Early\n  results", more=""):
        self.papers[id_] = (
            f"<entry><id>http://arxiv.org/abs/{id_}v2</id><title>{title}</title>"
            "<published>2024-01-02T00:00:00Z</published><updated>2025-01-02T00:00:00Z</updated>"
            f"<author><name>B. Roe</name></author>{more}</entry>"
        )

    def reply(self, target):
        url = urlsplit(target)
        if url.path == "/api/query":
            query = parse_qs(url.query)
            ids = query["id_list"][0].split(",")
            if any(re.match(r"\d\d(?!0[1-9]|1[0-2])", id_) for id_ in ids):
                return 400, {}, FEED % ERROR
            entries = [self.papers[id_] for id_ in reversed(ids) if id_ in self.papers]
            return 200, {}, FEED % "".join(entries[: int(query.get("max_results", [10])[0])])
        work = self.works.get(unquote(url.path).removeprefix("/works/").lower())
        if work is None:
            return 404, {"Content-Type": "application/json"}, "Resource not found."
        return 200, self.limit, json.dumps({"status": "ok", "message-type": "work", "message": work})


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests.append((server.now, self.path))
        reply = (server.script.pop(0) if server.script else None) or server.reply(self.path)
        if reply == "hang":
            server.closing.wait()
        elif reply != "drop":
            status, headers, body = reply
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body.encode())

    def log_message(self, *arguments):
        pass


def point_at(monkeypatch, url):
    monkeypatch.setenv("CLAIMGRAPH_CROSSREF_URL", url)
    monkeypatch.setenv("CLAIMGRAPH_ARXIV_URL", url)
    monkeypatch.delenv("CLAIMGRAPH_MAILTO", raising=False)


@contextmanager
def serving(monkeypatch):
    with Services() as server:
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        point_at(monkeypatch, server.url)
        monkeypatch.setattr(http, "sleep", server.sleep)
        monkeypatch.setattr(http, "monotonic", lambda: server.now)
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()


@contextmanager
def offline(monkeypatch):
    """A port that we hold, and on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        point_at(monkeypatch, f"http://127.0.0.1:{held.getsockname()[1]}")
        yield
