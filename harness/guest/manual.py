"""The commands of docs/builders/getting-started.md, which are the ones that the guest is given."""

import re

from harness.guest.cache import PROJECT

ORIGIN = "/srv/origin"
"""The repository that the page calls ADDRESS."""

_REBOOT = "sudo reboot"
_TIMEOUT = 900


def _commands_by_heading():
    page = (PROJECT / "docs/builders/getting-started.md").read_text()
    for section in page.split("\n## "):
        blocks = re.findall(r"^```sh\n(.*?)^```", section, re.MULTILINE | re.DOTALL)
        if blocks:
            yield section.splitlines()[0], "".join(blocks).replace("ADDRESS", ORIGIN).splitlines()


SECTIONS = dict(_commands_by_heading())
# This fails if the page gains or loses a section of commands: each needs a test that runs it.
BUILD_IMAGE, INSTALL, FIRST_GAME, UPDATE, BACK_UP, REMOVE = SECTIONS.values()

_SETUP = INSTALL.index("companion setup")
BEFORE_SETUP, FROM_SETUP = INSTALL[:_SETUP], INSTALL[_SETUP:]
CHECKOUT = next(line.split()[-1] for line in INSTALL if line.startswith("git clone"))


def script(commands):
    """A failure before `&&` would not stop the shell by itself."""
    return "\n".join(f"{{ {line}\n}} || exit" for line in commands)


def follow(guest, commands):
    """Type them, and return what they print. If the last is a reboot, the guest is left off."""
    reboots = commands[-1] == _REBOOT
    typed = commands[:-1] if reboots else commands
    output = guest.user(script(typed), seconds=_TIMEOUT).output
    if reboots:
        guest.begin_as_user(_REBOOT)
        guest.wait_until_off()
    return output
