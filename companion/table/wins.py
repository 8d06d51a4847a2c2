"""What the table says of the family's wins: after a game, and at a rematch."""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.saves.tally import Tally
from companion.table.session import Session
from companion.view.common_scenes import number
from companion.view.legend import Dots
from companion.view.model import Beat, View
from companion.view.sprite import Sprite, colour
from companion.words.message import listed, say

_SECONDS = 1.6


def after_a_win(session: Session, tally: Tally) -> Iterator[Beat]:
    """Yield a word on a run of wins, and a kind one for the children who did not win."""
    match, names, view = session.match, session.scene_options.names, session.view_without_prompt()
    if (winner := match.winner) and tally.run_holder == winner and tally.run > 1:
        news = say("{number} wins in a row!", number=number(tally.run))
        yield Beat(replace(view, picture=Dots(tally.run, colour(winner)), news=news), _SECONDS)
    others = [p for p in match.position.players if p != winner and p not in match.setup.computers]
    if winner and others:
        kind = say("Well played, {players}!", players=listed(names[each] for each in others))
        smile = Sprite("smile", tint=colour(others[0] if len(others) == 1 else "yellow"))
        yield Beat(replace(view, picture=smile), _SECONDS, speech=(kind,))


def at_a_rematch(session: Session, tally: Tally) -> Iterator[Beat]:
    """Yield today's wins or, if there is none yet, all of them."""
    wins = tally.today if any(tally.today.values()) else tally.total
    players = sorted((each for each in wins if wins[each]), key=lambda each: -wins[each])
    if players:
        names, leader = session.scene_options.names, players[0]
        counts = (say("{count} for {player}", count=wins[p], player=names[p]) for p in players)
        news = say("Games won: {counts}", counts=listed(counts))
        ring, cup = session.view_without_prompt().ring, Sprite("cup", tint=colour(leader))
        yield Beat(View(picture=cup, ring=ring, news=news), 2 * _SECONDS, "hello")
