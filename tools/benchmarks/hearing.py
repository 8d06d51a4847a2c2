"""What a speech recogniser makes of recorded games. See docs/programmers/performance.md.

It needs `pip install torch transformers jiwer num2words`, and downloads openai/whisper-base.
`make bench ARGS=hearing` scores the held-out games, and never lists their sentences.
To reword, use `python -m tools.benchmarks.hearing fr`, which lists the tuning games' errors.
With sentences after the language, it tries only those.
"""

import io
import re
import sys
import wave
from collections import Counter
from functools import cache
from itertools import cycle, groupby

import jiwer
import numpy as np
import torch
from num2words import num2words
from transformers import WhisperForConditionalGeneration, WhisperProcessor, logging

from companion.outputs.audio.mixer import CHUNK, CHUNK_SECONDS
from companion.outputs.audio.sounds import RATE
from companion.outputs.audio.voice import Voice
from tools.benchmarks.talk import NAMES, WAYS, RecordedGame

MODEL = "openai/whisper-base"
BATCH = 8
SILENCE = round(0.5 / CHUNK_SECONDS)
"""So many silent chunks end an utterance."""


def one_game_of_each_way(first_seed, names):
    """Return each game's way of playing, seed and two children."""
    names = cycle(names)
    return [(way, seed, (next(names), next(names))) for seed, way in enumerate(WAYS, first_seed)]


_TUNING_NAMES = (*NAMES["fr"], "Lucas", "Chloé", "Hugo", "Léa", "Jules", "Inès", "Adam", "Lina")
_HELD_OUT_NAMES = (
    *("Gabriel", "Louise", "Raphaël", "Jade", "Léo"),
    *("Ambre", "Louis", "Emma", "Arthur", "Alice"),
)
TUNING = {"fr": one_game_of_each_way(0, _TUNING_NAMES), "en": one_game_of_each_way(0, NAMES["en"])}
HELD_OUT = {
    "fr": one_game_of_each_way(100, _HELD_OUT_NAMES),
    "en": one_game_of_each_way(100, ("Noah", "Olivia", "George", "Amelia")),
}
"""Never choose a wording by these games, or their figure will mean nothing."""


@cache
def recogniser():
    torch.set_num_threads(1)
    logging.set_verbosity_error()
    model = WhisperForConditionalGeneration.from_pretrained(MODEL, dtype=torch.bfloat16)
    return WhisperProcessor.from_pretrained(MODEL), model


def transcribe(clips, language):
    """Yield the text of each clip, heard alone: greedy decoding, told only the language."""
    processor, model = recogniser()
    for at in range(0, len(clips), BATCH):
        batch = [np.pad(np.float32(clip) / 2**15, RATE // 4) for clip in clips[at : at + BATCH]]
        features = processor(batch, sampling_rate=RATE, return_tensors="pt").input_features
        longest = 10 + 8 * max(map(len, batch)) // RATE  # It can repeat itself for ever.
        tokens = model.generate(
            features.to(model.dtype), language=language, task="transcribe", max_new_tokens=longest
        )
        yield from map(str.strip, processor.batch_decode(tokens, skip_special_tokens=True))


def words(text, language):
    """Without case or punctuation, and with numbers spelt out. Any other spelling is an error."""
    text = re.sub(r"\d+", lambda number: f" {num2words(number[0], lang=language)} ", text)
    return re.findall(r"\w+", text.lower())


def errors(said, heard, language):
    found = jiwer.process_words(*(" ".join(words(text, language)) for text in (said, heard)))
    return found.substitutions + found.deletions + found.insertions


def utterances(game):
    """Cut the recording at its silences. Yield the text and the samples of each part with words."""
    with wave.open(io.BytesIO(game.recorder.wav(game.seconds))) as sound:
        chunks = np.frombuffer(sound.readframes(sound.getnframes()), np.int16).reshape(-1, CHUNK)
    speech = game.recorder.speech
    heard = np.flatnonzero(chunks.any(axis=1) | np.array(list(map(bool, speech))))
    for part in np.split(heard, np.flatnonzero(np.diff(heard) > SILENCE) + 1):
        span = slice(part[0], part[-1] + 1)
        if sentences := [text for text, _ in groupby(speech[span]) if text]:
            yield " / ".join(sentences), chunks[span].ravel()


def measure(games, language, *, list_errors=False):
    by_way, clips = {way: Counter() for way in WAYS}, {}
    for way, seed, children in games:
        for said, samples in utterances(RecordedGame(way, seed, language, children)):
            by_way[way][said] += 1
            clips.setdefault(said, samples)
    counts = sum(by_way.values(), Counter())
    in_order = sorted(clips, key=lambda said: len(clips[said]))
    heard = dict(zip(in_order, transcribe([*map(clips.get, in_order)], language), strict=True))
    wrong = {said: errors(said, heard[said], language) for said in counts}
    length = {said: len(words(said, language)) for said in counts}

    def rate(some):
        return sum(map(wrong.get, some)) / sum(map(length.get, some))

    every = list(counts.elements())
    names = {name for _, _, children in games for name in children}
    nameless = [said for said in every if not any(map(said.count, names))]
    total = sum(map(length.get, every))
    print(f"{language}: {total} words in {len(every)} utterances, {len(counts)} of them distinct")
    print(f"  word error rate {rate(every):.3f}")
    print(f"  with each utterance counted once, {rate(counts):.2f}")
    print(f"  in the utterances with no child's name, {rate(nameless):.2f}")
    for way, some in by_way.items():
        print(f"  {way}, {rate(list(some.elements())):.2f}")
    if list_errors:
        for said in sorted(filter(wrong.get, counts), key=lambda said: -wrong[said] * counts[said]):
            print(f"  {wrong[said]:2} wrong ×{counts[said]:<3}{said}  →  {heard[said][:120]}")


def try_wordings(sentences, language):
    clips = [Voice().synthesise(said, language) for said in sentences]
    for said, heard in zip(sentences, transcribe(clips, language), strict=True):
        print(f"{errors(said, heard, language):2} wrong  {said}  →  {heard}")


def main():
    for language, games in HELD_OUT.items():
        measure(games, language)


if __name__ == "__main__":
    language, *sentences = sys.argv[1:]
    if sentences:
        try_wordings(sentences, language)
    else:
        measure(TUNING[language], language, list_errors=True)
