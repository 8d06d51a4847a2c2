import socket

import pytest

from harness.command import companion, piped


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play chess", "No such command 'chess'"),
        ("play trap --grace", "goes with --deposit"),
        ("play trap --first pink", "one of white, red"),
        ("play trap --bot red", "Write PLAYER=LEVEL"),
        ("play trap --bot pink=easy", "among white, red"),
        ("play trap --bot red=easy --bot red=hard", "two levels"),
        ("play trap --bot red=easy --pieces real", "cannot move real pieces"),
        ("play sirene --players 5", "from 2 to 4"),
        ("play sirene --first violet", "one of pink, cyan"),
        ("play sirene --board atoll", "There is no board atoll"),
        ("play trap --config missing.toml", "Cannot read missing.toml"),
        ("play trap --serial nonsense://x", "serial display"),
        ("play trap --web nonsense", "HOST:PORT"),
        ("play trap --grace --lang fr", "va avec --deposit"),
    ],
)
def test_bad_usage_names_its_cause_and_saves_nothing(arguments, cause, tmp_path):
    result = companion(*arguments.split(), "--pipe", "--data", tmp_path)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
    assert companion("history", "--data", tmp_path).stdout == "No game has been saved yet.\n"


@pytest.mark.parametrize("arguments", [[], ["resume"], ["play", "trap"]])
def test_without_a_terminal_it_says_what_to_do(arguments):
    result = companion(*arguments)
    assert result.exit_code == 2
    assert "--web" in result.stderr
    assert "--pipe" in result.stderr


def test_a_small_panel_refuses_the_mermaids(tmp_path):
    (tmp_path / "box.toml").write_text("matrix.size = 5")
    result = companion("play", "sirene", "--pipe", "--config", tmp_path / "box.toml")
    assert (result.exit_code, "needs 8×8" in result.stderr) == (2, True)


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as ours:
        port = ours.getsockname()[1]
        result = companion("--pipe", "--web", f"127.0.0.1:{port}")
    assert (result.exit_code, f"Port {port} is in use" in result.stderr) == (2, True)


def test_options_count_before_or_after_the_command():
    assert piped("--lang", "FR", "play", "--seed", 3, "trap") == piped(
        "play", "trap", "--seed", 3, "--lang", "fr"
    )


@pytest.mark.parametrize(
    ("locale", "flags", "task"),
    [
        ("fr_CA.UTF-8", [], "Fais tourner !"),
        ("de_DE", [], "Press to spin"),
        ("fr_FR", ["--lang", "en"], "Press to spin"),
    ],
)
def test_the_language_follows_the_locale_unless_told(monkeypatch, locale, flags, task):
    monkeypatch.delenv("LANGUAGE")
    monkeypatch.setenv("LC_ALL", locale)
    assert piped("play", "spinner", *flags)[0]["text"] == [task]


@pytest.mark.parametrize("name", ["attic.toml", "~no-such-user/attic.toml"])
def test_a_faulty_board_file_in_the_settings_is_reported_and_left_out(tmp_path, name):
    (tmp_path / "box.toml").write_text(f'boards = ["{name}"]')
    result = companion("--pipe", "--config", tmp_path / "box.toml")
    assert (result.exit_code, str(tmp_path / name) in result.stderr) == (0, True)


def test_help_lists_every_command():
    listed = [
        line.split()[0] for line in companion("--help").stdout.split("Commands:\n")[1].splitlines()
    ]
    assert listed == ["play", "resume", "history", "replay", "doctor", "setup", "print"]
