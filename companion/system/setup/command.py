"""`companion setup`: ask the parent's choices, show the steps, and take them."""

from collections.abc import Sequence
from pathlib import Path

from companion.config import saving
from companion.config.options import RunOptions
from companion.config.schema import Changes, Settings
from companion.errors import UserError
from companion.system import host
from companion.system.dialogue import Dialogue
from companion.system.host import Account
from companion.system.setup.plan import plan, plan_undo
from companion.system.setup.steps import Change, apply_all
from companion.words.message import say
from companion.words.translator import Translator
from hardware import sense_hat
from hardware.pi import has_volatile_storage, pi_model
from hardware.wiring import SENSE_HAT, Wiring

_LANGUAGE_NAMES = {"en": "English", "fr": "Français"}
HOME_NETWORK = "0.0.0.0:8765"


def set_up(options: RunOptions, *, ask: bool) -> None:
    """Make the Pi boot into the game. With `ask`, offer the choices and wait for a yes."""
    root, account = options.root, _ordinary_user(options)
    path, data = options.settings_path.absolute(), options.data_folder.absolute()
    if misnamed := options.misnamed_settings:  # A new file would hide it for good.
        raise UserError(misnamed)
    settings = saving.preview(path, {})
    language = options.lang or settings.language or _ask_language(options.translate, ask)
    options.translate = Translator(language)
    dialogue = Dialogue(options.translate)
    changes = {**_ask_sense_hat(root, settings, dialogue, ask)}
    if language != settings.language:
        changes["language"] = language
    if ask and not settings.web.address and _ask_phones(dialogue):
        changes["web.address"] = HOME_NETWORK

    steps = list(plan(root, account, path, data, changes))
    if steps and not _agreed(steps, dialogue, ask):
        return
    apply_all(steps, root)
    if "web.address" in changes:
        dialogue.tell(say("To let a phone in, choose Connect a phone in the box's menu."))
    if steps:
        dialogue.tell(say("Done. Run `sudo reboot`, and then `companion doctor`."))
    else:
        dialogue.tell(say("All is set up already. To test the box, run `companion doctor`."))


def undo_setup(options: RunOptions, *, ask: bool) -> None:
    """Undo `set_up`."""
    _ordinary_user(options)
    dialogue = Dialogue(options.translate)
    steps = list(plan_undo(options.root))
    if not steps:
        dialogue.tell(say("There is nothing to undo."))
    elif _agreed(steps, dialogue, ask):
        apply_all(steps, options.root)
        dialogue.tell(say("Done. Your settings and saved games are kept. Run `sudo reboot`."))


def sense_hat_changes(settings: Settings) -> Changes:
    """Return the changes that make a box play on a Sense HAT."""
    wrong_size = settings.matrix.size not in (None, 8)
    return {"lights.build": SENSE_HAT, **({"matrix.size": None} if wrong_size else {})}


def _ordinary_user(options: RunOptions) -> Account:
    if pi_model(options.root) is None:
        raise UserError(say("This is not a Raspberry Pi. Here the games need no setting up."))
    if has_volatile_storage(options.root):
        raise UserError(host.OVERLAY_WARNING)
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


def _ask_language(translate: Translator, ask: bool) -> str:
    if not ask:
        return translate.language
    return Dialogue(translate).choose(say("Which language will the players use?"), _LANGUAGE_NAMES)


def _ask_sense_hat(root: Path, settings: Settings, dialogue: Dialogue, ask: bool) -> Changes:
    if settings.lights.build == SENSE_HAT or not sense_hat.is_fitted(root):
        return {}
    question = say("This Pi has a Sense HAT. Play on its lights and its stick?")
    wanted = dialogue.confirm(question) if ask else settings.lights.build == Wiring.build
    return sense_hat_changes(settings) if wanted else {}


def _ask_phones(dialogue: Dialogue) -> bool:
    question = say(
        "Serve the game's page to phones on your home network? Each must be let in at the box."
    )
    return dialogue.confirm(question)
