import pytest


@pytest.fixture
def report(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPANION_FAULT_FILE", str(tmp_path / "fault.txt"))
    return tmp_path / "fault.txt"


def test_a_known_fault_is_given_in_french_and_in_english(system, report):
    system.settings.write_text("matrix.size = 7")
    said = system.run().stderr
    french, english = report.read_text().splitlines()
    assert english in said
    assert "matrix.size" in french != english


def test_a_crash_gives_its_kind_and_place_but_not_its_text(system, report, monkeypatch):
    def crash(*_, **__):
        raise KeyError("a secret")

    monkeypatch.setattr("companion.run.Application", crash)
    with pytest.raises(KeyError):
        system.run()
    kind, *_, place = report.read_text().splitlines()
    assert (kind, place.split()[1]) == ("KeyError", "crash")
    assert "secret" not in report.read_text()
