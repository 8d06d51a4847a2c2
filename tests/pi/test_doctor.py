"""The doctor on a sound box, and on one that is really broken."""

from harness.guest import manual
from harness.guest.player import SERVICE, SETTINGS

RULE = "/etc/polkit-1/rules.d/50-tabletop-companion.rules"


def faults(guest):
    """Nobody can tell the doctor what the lights show, so it asks nothing."""
    (command,) = manual.FIRST_GAME
    status, output = guest.user(f"{command} --checks-only", check=False)
    found = [line.removeprefix("FAULT").strip() for line in output.splitlines() if "FAULT" in line]
    assert status == bool(found)
    return found


def test_a_box_that_is_set_up_has_no_fault(guest, player):
    player.resting_picture()
    assert faults(guest) == []


def test_the_report_names_the_machine_and_not_its_owner(guest):
    report = guest.user("companion doctor --report").output
    assert "Raspberry Pi 4" in report
    assert guest.root("uname -r").output.strip() in report
    assert "/home/pi" not in report


def test_a_missing_polkit_rule_is_found(guest, player):
    guest.root(f"mv {RULE} /run/rule && systemctl restart polkit")
    try:
        assert faults(guest) == ["Switching off"]
    finally:
        guest.root(f"mv /run/rule {RULE} && systemctl restart polkit")


def test_the_service_plays_on_when_its_settings_file_is_gone(guest, player):
    guest.root(f"systemctl stop {SERVICE} && rm /home/pi/{SETTINGS}")
    assert not player.is_lit()
    guest.root(f"systemctl start {SERVICE}")
    guest.wait_for(player.is_lit, "the lights")
    assert player.service("NRestarts") == "0"


def test_a_service_that_keeps_failing_is_found(guest, player):
    guest.root(f"systemctl stop {SERVICE}")
    guest.root(
        f"""mkdir /run/systemd/system/{SERVICE}.service.d
        printf '[Service]\\nPrivateDevices=yes\\n' > /run/systemd/system/{SERVICE}.service.d/x.conf
        systemctl daemon-reload
        systemctl start {SERVICE}"""
    )
    guest.wait_for(lambda: player.service("NRestarts") != "0", "the service to fail")
    assert len(faults(guest)) == 1
