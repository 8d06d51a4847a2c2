"""`companion setup`: show the steps, ask, and take them."""

from collections.abc import Sequence
from pathlib import Path

from companion.config import saving
from companion.config.options import RunOptions
from companion.errors import UserError
from companion.system import installation, offers, programs
from companion.system.account import Account
from companion.system.dialogue import Dialogue
from companion.system.steps import Change
from companion.words.message import say
from companion.words.translator import Translator
from hardware.pi import pi_model


def set_up(options: RunOptions, *, ask: bool) -> None:
    root, account = options.root, _ordinary_user(options)
    path, data = options.settings_path.absolute(), options.data_folder.absolute()
    if misnamed := options.misnamed_settings:  # A new file would hide it for good.
        raise UserError(misnamed)
    settings = saving.preview(path, {})
    language = options.lang or settings.language or offers.language(options.translate, ask)
    options.translate = Translator(language)
    dialogue = Dialogue(options.translate)
    changes = {**offers.sense_hat(root, settings, dialogue, ask)}
    if language != settings.language:
        changes["language"] = language

    steps = list(installation.plan(root, account, path, data, changes))
    if steps and not _agreed(steps, dialogue, ask):
        return
    _take(steps, root)
    if ask and (phones := offers.phones(settings, dialogue)):
        steps += (more := list(installation.plan(root, Account.current(root), path, data, phones)))
        _take(more, root)
        dialogue.tell(say("To let a phone in, choose Connect a phone in the box's menu."))
    if steps:
        dialogue.tell(say("Done. Run `sudo reboot`, and then `companion doctor`."))
    else:
        dialogue.tell(say("All is set up already. To test the box, run `companion doctor`."))


def take_down(options: RunOptions, *, ask: bool) -> None:
    _ordinary_user(options)
    dialogue = Dialogue(options.translate)
    steps = list(installation.plan_undo(options.root))
    if not steps:
        dialogue.tell(say("There is nothing to undo."))
    elif _agreed(steps, dialogue, ask):
        _take(steps, options.root)
        dialogue.tell(say("Done. Your settings and saved games are kept. Run `sudo reboot`."))


def _ordinary_user(options: RunOptions) -> Account:
    if pi_model(options.root) is None:
        raise UserError(say("This is not a Raspberry Pi. Here the games need no setting up."))
    account = Account.current(options.root)
    if account.is_root or not account.name:
        raise UserError(
            say("Run `companion setup` as your usual user, without sudo. It calls sudo itself.")
        )
    return account


def _agreed(steps: Sequence[Change], dialogue: Dialogue, ask: bool) -> bool:
    for step in steps:
        dialogue.tell(("*", step.summary))
        for line in step.details:
            dialogue.tell(line, indent=4)
    if ask and not dialogue.confirm(say("Make these changes?")):
        dialogue.tell(say("Nothing was changed."))
        return False
    return True


def _take(steps: Sequence[Change], root: Path) -> None:
    for step in steps:
        step.take()
    programs.run(root, "sync")  # For what other programs wrote, such as the link that systemd made.
