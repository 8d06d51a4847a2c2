"""*Check the box* tries saving, and says what it finds in a parent's words."""

import shutil
from types import SimpleNamespace

import pytest

from companion.saves.copies import FILE_NAME, spares_in
from companion.system.saving_checks import check_saving
from harness.rig import ENGLISH
from harness.saves import begin, flip, full_disk, opened_store, read_only_copy, win

MB = 10**6


@pytest.fixture
def free(monkeypatch):
    usage = SimpleNamespace(free=1000 * MB)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    return usage


@pytest.fixture
def store(tmp_path, free):
    with opened_store(tmp_path) as store:
        for seed in range(12):
            win(store, seed)
        store.update_spare()
        yield store


def problems(store):
    found = {
        ENGLISH(topic): f"{finding.verdict.name}: {ENGLISH(finding.advice)}"
        for topic, finding in check_saving(store)
    }
    assert not any("/" in text or "sqlite" in text for text in found.values())
    return {topic: text for topic, text in found.items() if not text.startswith("FINE")}


def test_a_sound_box_is_fine(store):
    assert (problems(store), len(list(check_saving(store)))) == ({}, 3)


def test_a_card_that_cannot_be_written_is_found_before_any_move_fails(store, tmp_path):
    with read_only_copy(tmp_path / FILE_NAME) as folder, opened_store(folder) as store:
        assert store.all_saved
        assert problems(store)["Saving games"].startswith("FAULT: Games are not being saved.")


def test_a_card_with_room_for_a_move_but_not_for_a_spare_is_a_fault(store, monkeypatch):
    def no_room(*arguments, **options):
        raise OSError(28, "No space left on device")

    begin(store, "next")
    monkeypatch.setattr("companion.durable.replacing", no_room)
    assert list(problems(store)) == ["Spare copy"]


def test_the_fault_ends_when_there_is_room_again(store):
    with full_disk():
        begin(store, "next")
        assert list(problems(store)) == ["Saving games", "Spare copy"]
    assert (problems(store), store.all_saved) == ({}, True)


@pytest.mark.parametrize(("megabytes", "verdict"), [(1, "FAULT"), (30, "NOTE")])
def test_little_free_space_is_reported(store, free, megabytes, verdict):
    free.free = megabytes * MB
    assert problems(store)["Free space"].startswith(
        f"{verdict}: The memory card is nearly full: {megabytes} MB left."
    )


def test_a_damaged_spare_is_found_replaced_and_reported(store, tmp_path):
    flip(spares_in(tmp_path)[0], 2000, 0)
    assert list(problems(store)) == ["Memory card"]
    assert len(list(tmp_path.glob("damaged-*"))) == 1
