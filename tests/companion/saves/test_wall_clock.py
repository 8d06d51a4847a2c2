import time
from datetime import UTC, datetime, timedelta

import pytest

from companion.saves.wall_clock import WallClock

NEXT_YEAR = datetime.now(UTC).replace(microsecond=0) + timedelta(days=365)
A_MINUTE = timedelta(minutes=1)


@pytest.fixture
def root(tmp_path):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "UTC")
        time.tzset()
        (tmp_path / "etc").mkdir()
        (tmp_path / "etc/localtime").symlink_to("../usr/share/zoneinfo/Europe/London")
        yield tmp_path
    time.tzset()


def on_a_pi(root):
    return WallClock(root, root / "time-zone", on_a_pi=True)


def local_offset():
    return datetime(2030, 1, 1, tzinfo=UTC).astimezone().utcoffset() / timedelta(hours=1)


def test_an_offline_pi_has_no_time_until_a_phone_gives_it_and_none_after_a_restart(root):
    clock = on_a_pi(root)
    assert clock.now() is None
    clock.take_from_phone(NEXT_YEAR.timestamp(), "Europe/Paris")
    assert abs(clock.now() - NEXT_YEAR) < A_MINUTE
    assert on_a_pi(root).now() is None


def test_a_synchronised_pi_and_any_other_computer_trust_themselves(root):
    (root / "run/systemd/timesync").mkdir(parents=True)
    (root / "run/systemd/timesync/synchronized").touch()
    for clock in (on_a_pi(root), WallClock(root / "elsewhere", None, on_a_pi=False)):
        clock.take_from_phone(NEXT_YEAR.timestamp(), "")
        assert abs(clock.now() - datetime.now(UTC)) < A_MINUTE


@pytest.mark.parametrize("days_ahead", [-20_000, -3, 1e13, float("nan")])
def test_a_phone_whose_time_cannot_be_right_is_not_believed(root, days_ahead):
    (clock := on_a_pi(root)).take_from_phone(time.time() + days_ahead * 86400, "Europe/Paris")
    assert clock.now() is None


def test_the_phone_s_zone_is_kept_and_written_only_when_it_changes(root, monkeypatch):
    on_a_pi(root).take_from_phone(0, "Indian/Reunion")
    monkeypatch.setenv("TZ", "UTC")
    time.tzset()
    clock, before = on_a_pi(root), (root / "time-zone").stat().st_ino
    assert local_offset() == 4
    for zone in ("Indian/Reunion", "", "Mars/Olympus", "../../etc/passwd", "Europe", "é\0"):
        clock.take_from_phone(0, zone)
    assert (local_offset(), (root / "time-zone").stat().st_ino) == (4, before)


def test_a_zone_that_the_owner_chose_stays(root):
    (root / "etc/localtime").unlink()
    (root / "etc/localtime").symlink_to("../usr/share/zoneinfo/Europe/Paris")
    on_a_pi(root).take_from_phone(0, "Indian/Reunion")
    assert (local_offset(), (root / "time-zone").exists()) == (0, False)
