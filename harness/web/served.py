"""A simulated box that serves its table on loopback, and plain HTTP clients for it."""

import http.client
import json
import socket
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue
from urllib.parse import urlsplit

from companion.games import sirene
from companion.table.controller import Call
from companion.table.guards import DELIBERATE_HOLD
from harness.rig import Rig

TIMEOUT = 20
LAGOON = (Path(sirene.__file__).with_name("boards") / "lagoon.toml").read_bytes()
JSON = {"Content-Type": "application/json"}
_HEARTBEAT = b":\n"


class Served(Rig):
    """Taps wait in `taps` until the test plays them, so only its thread touches the table."""

    def __init__(self, settings="", *, language="en", port=0, **options):
        self.taps, self.pause_after_a_tap = SimpleQueue(), None
        address = f"127.0.0.1:{port}"
        super().__init__(settings, submit=self._submit, lang=language, web=address, **options)
        self.drawing_only_when_looked_at()
        self.web = self.app.web
        self.link = self.web.link
        self.port = urlsplit(self.link).port

    def _submit(self, given):
        is_a_setting = isinstance(given, Call) and given.function.__name__ == "apply_settings"
        (self.loop.inbox if is_a_setting else self.taps).put(given)

    def play_tap(self, seconds=None):
        """Play the next tap to the end, or only for `seconds`."""
        tap = self.taps.get(timeout=TIMEOUT)
        self.loop.inbox.put(tap)
        self.settle() if seconds is None else self.wait(seconds)
        return tap

    def play_taps(self):
        """Play the taps that have come: each to the end, or for `pause_after_a_tap` seconds."""
        while not self.taps.empty():
            self.play_tap(self.pause_after_a_tap)
        self.wait(0)  # A change of settings goes straight to the inbox.

    def play_until(self, ask, moves=0):
        """A sensible player's choices, and with real pieces the first answer to each question."""
        while self.ask != ask or len(self.match.moves) < moves:
            match = self.match
            if match.real_pieces:
                self.pick(self.choices[0])
            else:
                self.pick(match.game.computer_choice(match.position, "medium", len(match.moves)))
        return self

    def connect(self):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=TIMEOUT)
        return self.enter_context(closing(connection))

    def socket(self):
        return self.enter_context(socket.create_connection(("127.0.0.1", self.port), TIMEOUT))

    def request(self, method, path, body=None, headers=None):
        """The response, with its body in `text`."""
        with closing(self.connect()) as connection:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            response.content = response.read()
            response.text = response.content.decode(errors="replace")
            return response

    def post(self, tap, query="", headers=JSON):
        body = json.dumps(tap) if isinstance(tap, dict) else tap
        return self.request("POST", f"/tap{query}", body, headers).status

    def device(self, query=""):
        return Device(self.connect(), "GET", f"/events{query}")

    def ask_approval(self, path, headers=None):
        return Device(self.connect(), "POST", path, "{}", JSON | (headers or {}))

    def hold(self):
        self.press("go", DELIBERATE_HOLD + 0.1)

    @property
    def query(self):
        return "?" + self.web.link.partition("?")[2]


class Device:
    """Reads the events, as the page does."""

    def __init__(self, connection, *request):
        connection.request(*request)
        self.close = connection.close
        self.response = connection.getresponse()
        self.status = self.response.status
        self.state = {}

    def read(self):
        event = _HEARTBEAT
        while event == _HEARTBEAT:
            event, blank = self.response.readline(), self.response.readline()
        assert (event[:6], blank) == (b"data: ", b"\n")
        parts = json.loads(event[6:])
        self.state |= parts
        return parts

    def catch_up(self, moment):
        """Read until the page would show `moment`, at which a prompt is open."""
        while not (self.state.get("opening") or "").endswith(f"-{moment.prompt_id}"):
            self.read()
        return self.state

    def pick(self, choice):
        return {"do": "pick", "choice": choice, "opening": self.state["opening"]}


def get_a_token(box):
    phone = box.ask_approval(f"/parents/pass{box.query}")
    box.play_tap()
    box.hold()
    return {"Parents-Pass": (phone.read() | phone.read())["granted"]}
