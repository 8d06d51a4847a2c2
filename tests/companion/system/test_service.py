"""The unit and the polkit rule, as systemd and a JavaScript engine read them."""

import configparser
import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from companion.errors import UserError
from companion.system import service
from harness.programs import require

PYTHON = Path(sys.executable)
SETTINGS, DATA = Path("/home/pi/settings.toml"), Path("/home/pi/games")


def verify(folder, text, **environment):
    """systemd-analyze only reads the unit. It starts nothing."""
    (folder / service.SERVICE).write_text(text)
    done = subprocess.run(
        [require("systemd-analyze"), "verify", "--man=no", folder / service.SERVICE],
        capture_output=True,
        text=True,
        env=os.environ | environment,
    )
    return done.returncode, done.stdout + done.stderr


def test_systemd_accepts_the_unit_without_a_warning(tmp_path):
    text = service.unit("pi", PYTHON, SETTINGS, DATA)
    status, said = verify(tmp_path, text)
    assert status == 0
    assert service.SERVICE not in said
    # A misspelling is only a warning, so the exit status alone would prove little.
    assert service.SERVICE in verify(tmp_path, text.replace("RestartSec", "RestartSecs"))[1]


def test_systemd_reads_awkward_paths_as_they_are(tmp_path):
    python = tmp_path / "my 100% $HOME" / "python"
    python.parent.mkdir()
    python.symlink_to(PYTHON)
    settings, data = Path('/home/l\'été/"a" \\n %h.toml'), Path("/home/${USER}/%i;")
    status, said = verify(
        tmp_path, service.unit("pi", python, settings, data), SYSTEMD_LOG_LEVEL="debug"
    )
    assert status == 0
    command = re.search(r"Command Line: (.* -m .*)", said)[1].replace("\\$", "$")
    expected = [python, "-m", "companion", "--config", settings, "--data", data]
    assert shlex.split(command) == list(map(str, expected))


def test_the_unit_is_unprivileged_persistent_and_waits_for_no_network():
    unit = configparser.ConfigParser(interpolation=None, strict=False)
    unit.read_string(text := service.unit("lea", PYTHON, SETTINGS, DATA))
    assert (unit["Service"]["User"], unit["Service"]["NoNewPrivileges"]) == ("lea", "yes")
    assert (unit["Service"]["Restart"], unit["Unit"]["StartLimitIntervalSec"]) == (
        "on-failure",
        "0",
    )
    assert unit["Install"]["WantedBy"] == "multi-user.target"
    assert (unit["Unit"]["DefaultDependencies"], unit["Unit"]["Conflicts"]) == (
        "no",
        "shutdown.target",
    )
    assert not re.search(r"^(After|Wants|Requires)=.*(network|cloud|sysinit|basic)", text, re.M)


def test_the_unit_s_command_is_one_that_the_program_takes(tmp_path):
    (tmp_path / "settings.toml").write_text("")
    text = service.unit("pi", PYTHON, tmp_path / "settings.toml", tmp_path / "games")
    command = shlex.split(re.search(r"ExecStart=(.*)", text)[1])
    command[0] = command[0].removeprefix(":")
    done = subprocess.run([*command, "--pipe"], input="", capture_output=True, text=True, cwd="/")
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["ask"] == "menu"


@pytest.mark.parametrize(
    ("python", "settings"), [(PYTHON, Path("/a\nUser=root")), (Path("/l'été/python"), SETTINGS)]
)
def test_a_path_that_systemd_would_misread_is_refused(python, settings):
    with pytest.raises(UserError):
        service.unit("pi", python, settings, DATA)


def test_the_rule_lets_one_user_switch_off_and_nothing_more():
    actions = ["power-off", "power-off-multiple-sessions", "power-off-ignore-inhibit", "reboot"]
    script = f"""
        let rule;
        const polkit = {{Result: {{YES: "yes"}}, addRule: (given) => {{ rule = given; }}}};
        {service.power_off_rule("pi")}
        for (const user of ["pi", "guest"])
            for (const action of {json.dumps(actions)})
                if (rule({{id: "org.freedesktop.login1." + action}}, {{user}}) !== undefined)
                    console.log(user, action);
    """
    done = subprocess.run([require("node")], input=script, capture_output=True, text=True)
    assert done.stdout.splitlines() == ["pi power-off", "pi power-off-multiple-sessions"]
