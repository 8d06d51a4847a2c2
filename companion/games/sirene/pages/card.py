"""What La Petite Sirène's card says."""

from msgspec.structs import replace

from companion.engine.position import Choice
from companion.engine.scenes import SceneOptions
from companion.games.sirene import art, rules, say
from companion.games.sirene.board import EEL, MERMAIDS, URSULA, Board
from companion.games.sirene.board_file import BUILT_IN, built_in_board
from companion.games.sirene.game import LaPetiteSirene
from companion.games.sirene.map_check import most_players
from companion.games.sirene.rules import Position
from companion.games.sirene.scenes import SireneScenes
from companion.games.sirene.turns import PRINCE, Options
from companion.games.sirene.views import BUTTONS, one_press_options
from companion.printing.card import Example, ExampleLights, Rule, RuleCard
from companion.printing.parts import Parts
from companion.view.common_scenes import needs_matrix
from companion.view.legend import Dots
from companion.view.model import Option
from companion.view.sprite import Sprite, colour
from companion.words.message import Value

_PLAYER, _OTHER = MERMAIDS[:2]


def sirene_card(board: Board, parts: Parts) -> RuleCard:
    """Return the card for this board and this box."""
    board = replace(board, rows=board.rows or built_in_board(BUILT_IN[0]).rows)
    side = LaPetiteSirene.smallest_matrix
    lights = ExampleLights(parts, side)
    options = Options(board=board, players=(_PLAYER, _OTHER))
    shown = SceneOptions(names=LaPetiteSirene.colours, ring_size=lights.ring_size, pieces="real")
    views, start = SireneScenes(options, shown), rules.start(options)
    aim: Value = say(
        "For up to {most} players. The first to bring one of each symbol to the prince wins.",
        most=most_players(board),
    )
    return RuleCard(
        title=LaPetiteSirene.title,
        aim=aim if parts.matrix_size >= side else (aim, needs_matrix(side)),
        rules=_rules(board),
        examples=_examples(start, views, lights, parts),
        legend=lights.on_legend(
            art.legend(replace(start.turns, face="red"), has_a_ring=lights.ring_size > 0)
        ),
        reports=reports(board),
    )


def reports(board: Board) -> list[Option]:
    """Return the findings that score only asks for, each with its arrow."""
    return list(one_press_options(board, BUTTONS))


def _rules(board: Board) -> list[Rule]:
    return [
        Rule(
            Sprite("spinner"),
            say(
                "Tokens lie face down on the bubbles, and mermaids on the start."
                " The youngest goes first. On your turn, spin."
            ),
        ),
        Rule(
            art.face_picture(board, "green"),
            say(
                "A colour: swim straight toward its band, and stop on any free square."
                " You may pass mermaids. Blocked? Spin again.*"
            ),
        ),
        Rule(
            Sprite("face_down", art.SHEET),
            say(
                "If tokens touch your square, turn one over."
                " Only above, below, left and right count.*"
            ),
        ),
        Rule(
            art.finding_picture(board, board.symbols[0].name),
            say(
                "A symbol or an animal: keep it."
                " A symbol that you have already goes back face down.*"
            ),
        ),
        Rule(
            art.finding_picture(board, URSULA),
            say("Ursula: all your symbols go back on the board, face down. She leaves the game."),
        ),
        Rule(
            art.face_picture(board, EEL),
            say(
                "The eel: do not move, and lose one animal for good."
                " With no animal, one symbol goes back on the board."
            ),
        ),
        Rule(
            Sprite("put_back", tint=colour(_PLAYER)),
            say("Lost symbols are shuffled onto empty bubbles.*"),
        ),
        Rule(
            Sprite(PRINCE, art.SHEET),
            say("With every symbol, stop on the prince's square to win. Until then it is closed.*"),
        ),
    ]


def _examples(
    start: Position, views: SireneScenes, lights: ExampleLights, parts: Parts
) -> list[Example]:
    board, geometry = views.board, start.geometry
    symbols = {**start.turns.symbols, _PLAYER: tuple(each.name for each in board.symbols[::3])}
    holding = replace(start.turns, symbols=symbols, fauna={_PLAYER: 3, _OTHER: 0})
    face = max(board.bands, key=lambda face: len(start.squares_toward(board.bands[face])))
    spun = start.after("spin")[0].after(face)[0]
    reachable = sorted(geometry.reachable() - {geometry.prince})
    square = max(reachable, key=lambda cell: len(geometry.touching[cell]))
    choice = Choice("token", _PLAYER, geometry.touching[square])
    arrived = replace(start, mermaids={**start.mermaids, _PLAYER: square}, choice=choice)
    held = Sprite("held_already", art.SHEET, colour(_PLAYER))
    if parts.monochrome:
        card = say(
            "Your card: one bar for seat 1, two for seat 2; your symbols; a dot for each animal."
        )
        squares = say("Choose a square that blinks (yellow here). The cursor blinks fastest.")
        tokens = say("Choose a token that blinks. Steady dots are the other tokens.")
    else:
        card = say("Your card: your colour, your symbols, and a dot for each animal.")
        squares = say("Choose a green square. Your mermaid pulses, and the cursor is white.")
        tokens = say("Choose a green token. The others are blue, and the prince is yellow.")
    return [
        lights.on_matrix(views.rest(holding), card),
        lights.on_matrix(Dots(3, colour("red")), say("Count your symbols: one for each mark.")),
        *lights.on_ring(views.rest(spun), say("The light stops on a colour, or on an eel.")),
        lights.on_matrix(
            art.pointing("arrow", board, face), say("Swim this way. With a bar: no square is free.")
        ),
        lights.on_crowded_matrix(views.rest(spun), squares),
        lights.on_crowded_matrix(views.rest(arrived), tokens),
        lights.on_matrix(held, say("You have that symbol already.")),
        lights.on_matrix(Sprite("discard"), say("Real pieces: the token leaves the game.")),
        lights.on_report(views.rest(replace(start.turns, phase="swimming", face="red"))),
    ]
