"""Questions on the terminal, in the person's language."""

from collections.abc import Mapping
from typing import TypeVar

import click

from companion.words.message import Value, say
from companion.words.translator import Translator

_YES_NO = dict.fromkeys(("y", "yes", "o", "oui"), True) | dict.fromkeys(("n", "no", "non"), False)

AnswerT = TypeVar("AnswerT")


class Dialogue:
    """Prints and asks. No question has a default, so a stray Enter decides nothing."""

    def __init__(self, translate: Translator) -> None:
        self.translate = translate

    def tell(self, message: Value = "", *, indent: int = 0) -> None:
        """Print a message."""
        click.echo(" " * indent + _printable(self.translate(message)))

    def ask(self, question: Value) -> str:
        """Return the answer in lower case. End of input raises click.Abort."""
        text = self.translate(question)
        answer: str = click.prompt(text, default="", show_default=False, prompt_suffix=" ")
        return answer.strip().lower()

    def ask_among(self, question: Value, answers: Mapping[str, AnswerT], hint: Value) -> AnswerT:
        """Ask until one of `answers` is typed, with `hint` after any other. Return its meaning."""
        while (answer := self.ask(question)) not in answers:
            self.tell(hint)
        return answers[answer]

    def confirm(self, question: Value) -> bool:
        """Ask until the answer is yes or no."""
        hint = say("Type y for yes, or n for no.")
        return self.ask_among((question, say("[y/n]")), _YES_NO, hint)

    def choose(self, question: Value, options: Mapping[AnswerT, Value]) -> AnswerT:
        """Ask until an option is chosen, by its number or by its words."""
        self.tell(question)
        answers = {}
        for number, (option, words) in enumerate(options.items(), start=1):
            self.tell((number, words), indent=2)
            answers[str(number)] = answers[self.translate(words).lower()] = option
        hint = say("Type a number from 1 to {last}.", last=len(options))
        return self.ask_among(f"[1-{len(options)}]", answers, hint)


def _printable(text: str) -> str:
    """Replace control characters, which text from the system's files could hold."""
    return "".join(letter if letter.isprintable() or letter in "\n\xa0" else "?" for letter in text)
