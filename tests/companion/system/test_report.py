import re

from companion.system.doctor import report
from harness.stand_in_os import CONFIG

PERSONAL = """\
language = "fr"
boards = ["zoe.toml"]
matrix.size = 16
display.port = "/dev/serial/by-id/usb-zoe"
web.address = "zoe.local:8765"
names.pink = "zoe"
usb.go = "key 288 on zoe keyboard"
"""


def test_the_report_has_the_facts_and_nothing_personal(system):
    system.settings = system.root / "home/zoe/settings.toml"
    system.write("home/zoe/settings.toml", PERSONAL)
    system.write("etc/os-release", 'PRETTY_NAME="Debian GNU/Linux 12 (bookworm)"\n')
    system.set(user="zoe", NRestarts=0, ExecMainStartTimestampMonotonic=12_300_000)
    for chip in system.root.glob("dev/gpiochip*"):
        chip.chmod(0o600)
    before = system.files()
    result = system.run("doctor", "--report")
    assert (result.exit_code, system.files()) == (1, before)
    assert "zoe" not in result.output
    assert str(system.root) not in result.output
    facts = ["Pi 4 Model B", "12 (bookworm)", "FAULT  SPI\n", CONFIG, "matrix.size = 16", "12.3 s"]
    facts += ["USB buttons"]
    assert [fact for fact in facts if fact not in result.output] == []
    assert len(re.findall(r": \d+ ms\n", result.output)) == 2


def test_broken_settings_and_a_failed_launch_are_part_of_the_report(system, monkeypatch):
    monkeypatch.setattr(report.sys, "executable", str(system.root / "gone"))
    system.settings.write_text("zoe = 1")
    said = system.run("doctor", "--report").output
    assert ("FAULT  Settings" in said, "menu: failed" in said, "zoe" in said) == (True, True, False)
