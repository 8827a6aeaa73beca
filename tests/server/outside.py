"""A scripted loopback stand-in for the channels' services, a callback receiver and a web site."""

import json
import threading
import time
from collections import defaultdict
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl

_SITE = """<!doctype html><html lang="zh-CN"><title>Site</title>
<meta name="viewport" content="width=device-width"><script src="{script}" defer></script>"""


class Call(NamedTuple):
    method: str
    body: dict
    headers: dict
    path: str
    status: int
    at: float

    @property
    def recipient(self):
        keys = ("chat_id", "channel", "recipient_id", "to", "recipient", "To")
        return next(filter(None, map(self.body.get, keys)), None)


def eventually(check, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return result


class Outside(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.calls = []
        self.updates = []
        """What Telegram holds for `getUpdates`."""
        self.script = defaultdict(list)
        """For a recipient, the next answers as (status, body, headers); `None` for a normal one."""
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def calls_to(self, recipient, count):
        """Waits for `count` calls, refused ones included."""

        def enough():
            found = [call for call in self.calls if call.recipient == recipient]
            return len(found) >= count and found

        return eventually(enough)

    def texts_to(self, recipient, count):
        return [call.body.get("text") for call in self.calls_to(recipient, count)]

    def first(self, method):
        return eventually(lambda: next((c for c in self.calls if c.method == method), None))

    def answer(self, call):
        if self.script[call.recipient] and (scripted := self.script[call.recipient].pop(0)):
            return scripted
        result = {"username": "Barista_Bot"}
        if call.method == "getUpdates":
            time.sleep(0.05)
            while self.updates and self.updates[0]["update_id"] < call.body["offset"]:
                self.updates.pop(0)
            result = list(self.updates)
        return 200, {"ok": True, "result": result}, {}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        """Someone's site, which loads the script that the query names."""
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(_SITE.format(script=self.path.partition("?")[2]).encode())

    def do_POST(self):
        raw = self.rfile.read(int(self.headers["Content-Length"])).decode()
        is_form = self.headers["Content-Type"] == "application/x-www-form-urlencoded"
        body = dict(parse_qsl(raw)) if is_form else json.loads(raw)
        call = Call(self.path.split("/")[-1], body, dict(self.headers), self.path, 0, time.time())
        status, answer, headers = self.server.answer(call)
        self.server.calls.append(call._replace(status=status))
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *_):
        pass
