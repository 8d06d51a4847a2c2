"""Instructions that name the controls which the players have in their hands."""

from collections.abc import Mapping

from companion.view.model import Controls, Direction
from companion.words.message import Message, say, shortened

_Phrases = Mapping[Direction | None, Message]

_ARROWS: _Phrases = {
    "up": say("Press the up arrow"),
    "right": say("Press the right arrow"),
    "down": say("Press the down arrow"),
    "left": say("Press the left arrow"),
}
_PHRASES: Mapping[Controls, _Phrases] = {
    "buttons": {
        "up": say("Press the red button"),
        "right": say("Press the green button"),
        "down": say("Press the yellow button"),
        "left": say("Press the blue button"),
        None: say("Press the big button"),
    },
    "stick": {
        "up": say("Push the stick up"),
        "right": say("Push the stick right"),
        "down": say("Push the stick down"),
        "left": say("Push the stick left"),
        None: say("Click the stick"),
    },
    "pad": {**_ARROWS, None: say("Press the pad's button")},
    "keyboard": {**_ARROWS, None: say("Press the space bar")},
    "phone": dict.fromkeys((*_ARROWS, None), say("Touch its picture")),
}


def press(controls: Controls, direction: Direction | None = None) -> Message:
    """Return the instruction to press an arrow or, with no direction, the big button."""
    return _PHRASES[controls][direction]


def how_to_spin(controls: Controls) -> Message:
    """Return the instruction to spin. It is spoken only the first times."""
    if controls == "phone":
        return shortened(say("Touch the spinner to spin it"))
    return shortened(say("{press} to spin", press=press(controls)))


def how_to_choose(controls: Controls, *, one_button: bool = False) -> Message:
    """Return the instruction to choose with the cursor. It is spoken only the first times."""
    if controls == "phone":
        words = say("Touch your choice on the screen.")
    elif one_button:
        words = say("Tap the big button to go to the next choice. Hold it to take that one.")
    elif controls == "stick":
        words = say("Push the stick to move the blinking light. Click it to choose.")
    elif controls == "buttons":
        words = say("The coloured buttons move the blinking light. Press the big button to choose.")
    else:
        words = say("The arrows move the blinking light. {press} to choose.", press=press(controls))
    return shortened(words)


def how_to_browse(controls: Controls, *, one_button: bool = False) -> Message:
    """Return the instruction to choose from a row of pictures."""
    if one_button or controls == "phone":
        return how_to_choose(controls, one_button=one_button)
    return shortened(
        say(
            "{right} for the next one. {press} to choose.",
            right=press(controls, "right"),
            press=press(controls),
        )
    )


def how_to_go_back(controls: Controls, arrow: Direction, *, one_button: bool = False) -> Message:
    """Return the instruction to undo a report, in a view whose `undo_arrow` is `arrow`."""
    if controls == "phone":
        return say("Touch the arrow that goes back")
    return say("Hold the big button for the menu") if one_button else press(controls, arrow)
