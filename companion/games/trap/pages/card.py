"""What Trap Surprise's card says."""

from msgspec.structs import replace

from companion.engine.scenes import SceneOptions
from companion.games.trap import rules, say
from companion.games.trap.game import TrapSurprise
from companion.games.trap.pictures import SHEET, TrapGrid, finding_picture, legend
from companion.games.trap.rules import EMPTY, RED, WHITE
from companion.games.trap.scenes import TrapScenes
from companion.games.trap.views import BUTTONS, findings
from companion.printing.card import ExampleLights, Rule, RuleCard
from companion.printing.parts import Parts
from companion.view.legend import Dots
from companion.view.model import Option
from companion.view.own_sprite import OwnSprite
from companion.view.sprite import Sprite, colour

_OPENING = (WHITE, "a1", RED, "a4", RED, "d4", WHITE, "d2", RED, "b2", WHITE)
"""Who starts, and then each push with what it finds."""
_PUSH_TOP = ("........", ".....W..", "BBB..WW.", "BBBWWWWW")
_PUSH = OwnSprite(large=(*_PUSH_TOP, *reversed(_PUSH_TOP)))

_RULES = (
    Rule(
        Sprite("game", SHEET),
        say(
            "Under the 25 traps hide 12 white pawns, 12 red pawns and one empty cell."
            " The box draws who starts.*"
        ),
    ),
    Rule(
        Sprite("take"), say("The first player lifts any trap off for good. That leaves the hole.")
    ),
    Rule(
        _PUSH,
        say(
            "From then on, push any trap in the hole's row or column toward the hole,"
            " and look where that trap was."
        ),
    ),
    Rule(finding_picture(WHITE), say("Your own pawn? Take it, and play again.")),
    Rule(finding_picture(RED), say("The other player's pawn? They take it, and play next.")),
    Rule(finding_picture(EMPTY), say("Nothing? The other player plays next.")),
    Rule(
        Sprite("deposit", SHEET),
        say(
            "Deposit game, from age 7: if you find nothing, put one of your pawns there."
            " If you have none, you lose."
        ),
    ),
    Rule(
        Sprite("grace", SHEET),
        say("Gentle deposit, a house rule: you cannot lose that way before your first pawn."),
    ),
)


def trap_card(parts: Parts) -> RuleCard:
    """Return the card for this box."""
    lights = ExampleLights(parts, TrapSurprise.smallest_matrix)
    scenes = TrapScenes(
        SceneOptions(names=TrapSurprise.colours, ring_size=lights.ring_size, pieces="real")
    )
    position = rules.start(rules.Options())
    for answer in _OPENING:
        position, _ = position.after(answer)
    choosing = scenes.rest(position)
    if parts.monochrome:
        pushes = say("Lit traps can be pushed. The cursor blinks fast.")
        scores = say("White's pawns are on the left, Red's on the right. The blinking half plays.")
    else:
        pushes = say("Green traps can be pushed. The cursor blinks in the player's colour.")
        scores = say("White's pawns are on the left, Red's on the right. The brighter half plays.")
    trays = say("White's pawns lie under the grid, Red's beside it. The corner shows who plays.")
    waiting = replace(choosing, picture=TrapGrid(position), prompt=None)
    return RuleCard(
        title=TrapSurprise.title,
        aim=say("For 2 players, from age 5. The first to hold all 12 of their pawns wins."),
        rules=_RULES,
        examples=[
            lights.on_matrix(finding_picture(RED), say("This player starts, or wins a pawn.")),
            lights.on_matrix(Dots(7, colour(RED)), say("Count your pawns: one for each mark.")),
            lights.on_matrix(choosing, pushes),
            *([lights.on_matrix(waiting, trays)] if lights.side == 8 else []),
            *lights.on_ring(choosing, scores),
            lights.on_matrix(Sprite("take", tint=colour(RED)), say("Real pieces: take the pawn.")),
            lights.on_matrix(
                Sprite("put_back", tint=colour(WHITE)),
                say("Real pieces: put one of your pawns in the hole."),
            ),
            lights.on_matrix(Sprite("cup", tint=colour(WHITE)), say("Somebody has won!")),
            lights.on_report(scenes.rest(position.after("a2")[0])),
        ],
        legend=lights.on_legend(legend(RED)),
        reports=reports(),
    )


def reports() -> list[Option]:
    """Return the findings that score only asks for, each with its arrow."""
    return list(findings((RED, WHITE, EMPTY), BUTTONS))
