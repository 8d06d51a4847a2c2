"""Who may use the table. Every request here goes to a server that the test started."""

import pytest

from harness.web.served import JSON


def test_on_loopback_the_link_needs_no_key(trap):
    assert trap.web.invitation() == [f"Play in a browser: http://127.0.0.1:{trap.port}/"]
    assert trap.request("GET", "/").status == 200


@pytest.mark.usefixtures("on_network")
class TestOnTheHomeNetwork:
    @pytest.mark.parametrize("query", ["", "?key=", "?key=aaaaaaaaaaaaaaaa", "?key=%C3%A9%FF"])
    def test_without_the_key_nothing_is_seen_or_played(self, trap, query):
        device = trap.device(trap.query)
        device.catch_up(trap.moment)
        refused = trap.request("GET", f"/{query}")
        assert (refused.status, "Ask to join" in refused.text) == (403, True)
        assert trap.device(query).status == 403
        assert trap.post(device.pick("a1"), query) == 403
        assert trap.taps.empty()
        assert trap.post(device.pick("a1"), trap.query) == 204

    def test_the_link_lasts_across_restarts(self, serve, tmp_path):
        first = serve(data=tmp_path)
        first.close()
        assert serve(data=tmp_path, port=first.port).link == first.link

    def test_the_invitation_has_a_qr_code(self, trap):
        sentence, *code = trap.web.invitation()
        assert sentence.endswith(trap.link)
        assert set("".join(code)) == set(" ▀▄█")


@pytest.mark.parametrize(
    "foreign",
    [
        {"Host": "elsewhere.example"},
        {"Host": "elsewhere.example", "Origin": "http://elsewhere.example"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
    ids=str,
)
def test_another_web_site_can_neither_watch_nor_play(trap, foreign):
    device = trap.device()
    device.catch_up(trap.moment)
    assert trap.request("GET", "/events", headers=foreign).status == 403
    assert trap.post(device.pick("a1"), headers=JSON | foreign) == 403
    assert trap.taps.empty()
    own = {"Origin": f"http://127.0.0.1:{trap.port}", "Sec-Fetch-Site": "same-origin"}
    assert trap.post(device.pick("a1"), headers=JSON | own) == 204


def test_a_link_from_elsewhere_opens_the_page_but_no_frame_may(trap):
    page = trap.request("GET", "/", headers={"Sec-Fetch-Site": "cross-site"})
    assert page.status == 200
    assert "frame-ancestors 'none'" in page.getheader("Content-Security-Policy")


@pytest.mark.parametrize("path", ["/static/../page.py", "/static/..%2Fpage.py", "/static/x.js"])
def test_only_the_pages_own_files_are_served(trap, path):
    assert trap.request("GET", path).status == 404


@pytest.mark.parametrize("is_a_terminal", [True, False])
def test_a_service_s_log_has_no_key(on_network, serve, capsys, monkeypatch, is_a_terminal):
    monkeypatch.setenv("INVOCATION_ID", "1")
    monkeypatch.setattr("sys.stderr.isatty", lambda: is_a_terminal)
    box = serve().start("trap")
    assert box.request("GET", f"/{box.query}").status == 200
    told = capsys.readouterr().err
    assert box.link.partition("?")[0] in told
    assert (box.query in told, len(told.splitlines()) > 1) == (is_a_terminal, is_a_terminal)
