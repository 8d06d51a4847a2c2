"""How much the box talks, and whether it answers presses. See docs/programmers/performance.md."""

import random
from collections import Counter
from itertools import groupby

from companion.outputs.audio import voice
from companion.outputs.audio.mixer import CHUNK_SECONDS
from companion.outputs.audio.recorder import Recorder
from companion.outputs.audio.sounds import RATE
from companion.outputs.audio.virtual_speaker import seconds_to_say
from harness.players import sensible_choice
from harness.rig import Rig, setup_for

GAMES = 3
WAYS = {
    "Sirène, keeping the score": ("sirene", {"score_only": True}),
    "Sirène on the lights": ("sirene", {}),
    "the spinner with turns": ("sirene", {"turns_only": True}),
    "Trap on the lights": ("trap", {}),
    "Trap on your own board": ("trap", {"score_only": True}),
}
SCORE_ONLY, *OTHER_WAYS = WAYS
SPINS, BLOCKED_SHARE = 50, 0.15
"""With turns only, the family names a winner after so many spins."""
SECONDS_TO_ANSWER = 2.0
AT_ONCE = 0.15
NAMES = {"en": ("Oliver", "Emily"), "fr": ("Nathan", "Mathilde")}


class RecordedGame:
    """A whole game for two named children, who let the box finish, wait, and press its buttons."""

    def __init__(self, way, seed, language, children):
        name, options = WAYS[way]
        self.answers, self.presses, self.unanswered = 0, 0, Counter()
        with Rig(lang=language).drawing_only_when_looked_at() as rig:
            self._rig, self.recorder = rig, Recorder()
            rig.loop.outputs += [self.recorder, self]
            self._cue, self._sounds, rig.press = None, [], self._press
            players = rig.games[name].start(setup_for(rig.games[name], **options).options).players
            rig.start(name, seed, names=dict(zip(players, children, strict=True)), **options)
            rng = random.Random(seed)
            self._listen()
            while not rig.match.outcome:
                self.answers += 1
                rig.wait(SECONDS_TO_ANSWER)
                choose = _turns_only_choice if options.get("turns_only") else sensible_choice
                rig.choose(choose(rig.match, rng))
                self._listen()
            self.position, self.seconds = rig.match.position, rig.clock.now()
        self.sentences = [text for text, _ in groupby(self.recorder.speech) if text]
        self.seconds_talking = CHUNK_SECONDS * sum(map(bool, self.recorder.speech))

    def show(self, moment, now):
        if moment.cue is not self._cue and moment.cue.sound:
            self._sounds.append(now)
        self._cue = moment.cue

    def _press(self, button, seconds=0.08):
        rig = self._rig
        began, what = rig.clock.now(), f"{rig.ask}: {button}"
        rig.player.press(button, seconds)
        self.presses += 1
        if not any(began <= at <= began + max(seconds, AT_ONCE) for at in self._sounds):
            self.unanswered[what] += 1

    def _listen(self):
        self.recorder.mix_until(self._rig.clock.now() + CHUNK_SECONDS)
        while self.recorder.mixer.busy or self._rig.moment.speech:
            self._rig.wait(0.1)
            self.recorder.mix_until(self._rig.clock.now())


def _turns_only_choice(match, rng):
    answers = list(match.position.ask().answers)
    if match.position.spins >= SPINS:
        return answers[-1]
    return "blocked" if "blocked" in answers and rng.random() < BLOCKED_SHARE else "spin"


def count_words(sentence):
    return sum(any(map(str.isalnum, word)) for word in sentence.split())


def compare_with_the_estimate(games, language):
    """Print how well `seconds_to_say`, which paces the queue here, fits the real voice."""
    said = Counter(sentence for game in games for sentence in game.sentences)
    real = {text: len(voice.Voice().synthesise(text, language)) / RATE for text in said}
    over = [seconds_to_say(text, language) - real[text] for text in said.elements()]
    print(f"  in all ways, a sentence's estimate is {sum(over) / len(over):+.2f} s", end=" ")
    print(f"from Pico's time, on average ({min(over):+.2f} to {max(over):+.2f})")


def main():
    if voice.PICO not in voice.installed_programs():
        raise SystemExit("This benchmark needs pico2wave.")
    for language, children in NAMES.items():
        games = [RecordedGame(SCORE_ONLY, seed, language, children) for seed in range(GAMES)]
        turns = sum(game.position.turn + 1 for game in games)
        said = Counter(sentence for game in games for sentence in game.sentences)
        words = sum(map(count_words, said.elements())) / turns
        talking = sum(game.seconds_talking for game in games) / turns
        seconds = sum(game.seconds for game in games) / turns
        unhurried = SECONDS_TO_ANSWER * sum(game.answers for game in games) / turns
        print(f"{GAMES} score-only games of La Petite Sirène in {language}: {turns} turns")
        print(f"  {words:.2f} words a turn")
        print(f"  it talks for {talking:.1f} s of a turn's {seconds:.1f} s:", end=" ")
        print(f"{talking / seconds:.0%}")
        print(f"  if the children took no time to answer: {talking / (seconds - unhurried):.0%}")
        print("  most often:", "; ".join(f"{text} ×{n}" for text, n in said.most_common(8)))
        games += [RecordedGame(way, 0, language, children) for way in OTHER_WAYS]
        compare_with_the_estimate(games, language)
    unanswered = sum((game.unanswered for game in games), Counter())
    print(f"Presses with no sound, of {sum(game.presses for game in games)}:", end=" ")
    print(unanswered.total(), *unanswered.most_common())
