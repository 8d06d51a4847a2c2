"""A parent's phone, on the second of the guest's radios. The third is the home's router."""

import json
import shlex

HOME_NAME, HOME_PASSWORD = "<b>Chez Mémé; $1", 'only in\\the "guest"'
"""As in radios/hostapd.conf."""
ROUTER = "192.168.1.1"

_ON_THE_PHONE = ["sh", "/run/firmware/phone.sh"]
_FIND_NAME = "/run/firmware/find_name.py"
_CURL = ["curl", "--silent", "--show-error", "--max-time", "60"]
_JSON = ["--header", "Content-Type: application/json", "--data-binary"]


class Phone:
    def __init__(self, guest):
        self.guest, self.site, self.key, self.token = guest, "", "", ""

    def run(self, *command, check=True):
        return self.guest.root(shlex.join([*_ON_THE_PHONE, *command]), check=check)

    def join(self, name, password):
        self.run("join", name.encode().hex(), password)

    def find(self, name, version=4):
        """The address that multicast DNS gives, as it goes in a URL."""

        def answer():  # A new address is announced only after a few seconds.
            asked = self.run("python3", _FIND_NAME, name, str(version), check=False)
            return not asked.status and asked.output.strip()

        found = self.guest.wait_for(answer, f"the address of {name}")
        return found if version == 4 else f"[{found}{'%25wlan1' * found.startswith('fe80')}]"

    def open(self, url, *options):
        """The status, with any redirection's address, and the body."""
        ending = ["--write-out", r"\n%{http_code} %{redirect_url}"]
        body, _, status = self.run(*_CURL, *ending, *options, url).output.rpartition("\n")
        return status.strip(), body

    def parents(self, path, sent=None):
        """Do what the parents' page does: read, or else send."""
        options = [] if sent is None else [*_JSON, json.dumps(sent)]
        url = f"{self.site}parents/{path}?key={self.key}"
        status, body = self.open(url, "--header", f"Parents-Pass: {self.token}", *options)
        assert status == "200", body
        return json.loads(body)

    def ask(self, path, player):
        """Ask for what takes a hold, which the player gives. Returns what the box grants."""
        answer = "/run/phone-answer"
        request = [*_CURL, "--no-buffer", "-o", answer, *_JSON, "{}", f"{self.site}{path}"]
        start = ["systemd-run", "--quiet", "--collect", "--expand-environment=no"]
        self.guest.root(f": > {answer}; {shlex.join([*start, *_ON_THE_PHONE, *request])}")
        player.wait_to_be_offered("allow")
        assert b"granted" not in self.guest.read(answer)
        player.choose("allow")
        self.guest.wait_for(lambda: b"granted" in self.guest.read(answer), "the box's answer", 10)
        return json.loads(self.guest.read(answer).rpartition(b"data: ")[2])["granted"]
