"""The doctor on a sound box, and on one that is really broken."""

from harness.guest import manual
from harness.guest.player import SAVES, SERVICE, SETTINGS

REPORT = "start-fault.txt"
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
    guest.wait_for(lambda: int(player.service("NRestarts")) >= 2, "the service to keep failing")
    assert len(faults(guest)) == 1


def test_that_failure_leaves_one_report_on_the_boot_drive_until_the_game_runs(guest, player):
    report = guest.card.boot_file(REPORT).decode("utf-8-sig")
    assert "exit-code: exited 2\r\n" in report
    assert "No GPIO chip" in report
    assert guest.read(f"/home/pi/{SAVES.with_name('browser-key')}").decode().strip() not in report
    logged, restarts = guest.card.logged(), int(player.service("NRestarts"))
    guest.wait_for(lambda: int(player.service("NRestarts")) > restarts + 1, "another failure")
    assert guest.card.boot_file(REPORT).decode("utf-8-sig") == report
    sectors = [data for end, _, data in guest.card.boot_sectors_written() if end > logged]
    assert not any(b"exit-code" in data for data in sectors)

    guest.root(f"rm -r /run/systemd/system/{SERVICE}.service.d && systemctl daemon-reload")
    guest.wait_for(lambda: guest.card.boot_file(REPORT) is None, "the report to go")
    assert player.is_lit()
