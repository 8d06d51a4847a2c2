from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from companion import sdk

say = sdk.OwnWords(Path(__file__).parent)
NAMES = {"pink": say("Pink"), "green": say("Green")}


class Options(Struct, frozen=True):
    coins: int = 9


class Took(sdk.Event, frozen=True):
    count: int


class Position(Struct, frozen=True):
    coins: int
    mover: str | None = None
    players: tuple[str, ...] = tuple(NAMES)

    def ask(self):
        if self.mover is None:
            return sdk.Lot("starter", None, {player: 1 for player in self.players})
        if self.coins == 0:
            return sdk.Over(self.mover, "last-coin")
        return sdk.Choice("take", self.mover, ("1", "2")[: self.coins])

    def after(self, answer):
        if self.mover is None:
            return replace(self, mover=answer), ()
        coins = self.coins - int(answer)
        (other,) = set(self.players) - {self.mover}
        after = replace(self, coins=coins, mover=other if coins else self.mover)
        return after, (Took(self.mover, int(answer)),)


class Pile(Struct, frozen=True):
    coins: int
    player: str

    def draw(self, size):
        canvas = sdk.Canvas(size)
        canvas.paint(range(self.coins), sdk.steady(sdk.colour("yellow")))
        canvas.paint(canvas.block(0, size - 1, size, 1), sdk.pulsing(sdk.colour(self.player)))
        return canvas


class CoinScenes(sdk.Scenes):
    def rest(self, position):
        view, ask = self.view(position), position.ask()
        if isinstance(ask, sdk.Over):
            return replace(view, task=sdk.AFTER_THE_GAME, prompt=sdk.GAME_OVER)
        one = sdk.Option("1", say("One coin"), arrow="left")
        two = sdk.Option("2", say("Two coins"), arrow="right")
        prompt = sdk.Prompt("take", (one, two)[: len(ask.answers)], "1", arrows_answer=True)
        return replace(view, task=say("Take coins"), prompt=prompt)

    def tell(self, step):
        view = self.view(step.after)
        for event in step.events:
            yield sdk.Beat(replace(view, news=self.narrate(event)), 1.0, "good", least=sdk.GLANCE)
        if isinstance(step.after.ask(), sdk.Over):
            shade = sdk.colour(step.after.mover)
            yield from sdk.celebration(view, shade, [sdk.Sprite("cup", tint=shade)])

    def narrate(self, event):
        return say(
            "{player} takes {count}", player=self.shown.names[event.player], count=event.count
        )

    def view(self, position):
        name = self.shown.names[position.mover]
        return sdk.View(
            picture=Pile(position.coins, position.mover),
            ring=sdk.Glow(sdk.steady(sdk.colour(position.mover))),
            turn=sdk.whose_turn(name) if position.coins else sdk.who_won(name),
        )


class LastCoin(sdk.Game):
    name = "coins"
    title = say("Last Coin")
    picture = sdk.Sprite("cup")
    options_type = Options
    colours = NAMES

    def configure(self, pick, pieces):
        sizes = [sdk.Setting(str(n), say("{n} coins", n=n), Pile(n, "pink"), n) for n in (9, 15)]
        flag = sdk.Flag("--coins", "How many coins there are.", "9|15")
        return Options(pick(sdk.Knob("coins", sizes, flag)).value)

    def start(self, options):
        return Position(options.coins)

    def scenes(self, options, shown):
        return CoinScenes(shown)

    def computer_choice(self, position, level, luck):
        answers = position.ask().answers
        if level == "easy":
            return sdk.any_of(answers, luck)
        return sdk.best_of({n: (position.coins - int(n)) % 3 == 0 for n in answers}, luck)

    def state(self, position):
        return {"coins": position.coins}
