"""What a speech recogniser makes of whole recorded games. docs/sound.md has the method.

It needs `pip install torch transformers jiwer num2words`, and downloads openai/whisper-base.
To try a wording: `python -m tools.benchmarks.hearing fr "À toi, Nathan !" …`.
"""

import io
import re
import sys
import wave
from collections import Counter
from functools import cache
from itertools import groupby

import jiwer
import numpy as np
import torch
from num2words import num2words
from transformers import WhisperForConditionalGeneration, WhisperProcessor, logging

from companion.outputs.audio.mixer import CHUNK, CHUNK_SECONDS
from companion.outputs.audio.sounds import RATE
from companion.outputs.audio.voice import Voice
from tools.benchmarks.talk import WAYS, RecordedGame, verdict

MODEL = "openai/whisper-base"
TARGETS = {"fr": 0.35, "en": 0.2}
SEED = 0
SILENCE = round(0.5 / CHUNK_SECONDS)
"""So many silent chunks end an utterance."""


@cache
def recogniser():
    torch.set_num_threads(1)
    logging.set_verbosity_error()
    return WhisperProcessor.from_pretrained(MODEL), WhisperForConditionalGeneration.from_pretrained(
        MODEL
    )


def transcribe(samples, language):
    """Greedy decoding, told the language and nothing else."""
    processor, model = recogniser()
    audio = np.pad(np.asarray(samples, np.float32) / 2**15, RATE // 4)
    features = processor(audio, sampling_rate=RATE, return_tensors="pt").input_features
    tokens = model.generate(features, language=language, task="transcribe", max_new_tokens=100)
    return processor.batch_decode(tokens, skip_special_tokens=True)[0].strip()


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


def measure(language):
    counts, heard = Counter(), {}
    for name, options in WAYS:
        for said, samples in utterances(RecordedGame(name, SEED, language, **options)):
            counts[said] += 1
            if said not in heard:
                heard[said] = transcribe(samples, language)
    wrong = {said: errors(said, heard[said], language) for said in counts}
    length = {said: len(words(said, language)) for said in counts}
    total = sum(map(length.get, counts.elements()))
    rate = sum(map(wrong.get, counts.elements())) / total
    print(
        f"{language}: {total} words in {counts.total()} utterances, {len(counts)} of them distinct"
    )
    print(f"  word error rate {rate:.2f} {verdict(rate, TARGETS[language])}")
    print(f"  with each utterance counted once, {sum(wrong.values()) / sum(length.values()):.2f}")
    for said in sorted(filter(wrong.get, counts), key=lambda said: -wrong[said] * counts[said]):
        print(f"  {wrong[said]:2} wrong ×{counts[said]:<3}{said}  →  {heard[said][:120]}")


def main():
    for language in TARGETS:
        measure(language)


if __name__ == "__main__":
    language, *sentences = sys.argv[1:]
    for said in sentences:
        heard = transcribe(Voice().synthesise(said, language), language)
        print(f"{errors(said, heard, language):2} wrong  {said}  →  {heard}")
