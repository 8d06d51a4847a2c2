from string import Formatter

import pytest

from companion.words.message import Message
from companion.words.translator import Translator
from harness import catalogs


def placeholders(template):
    return {name for _, name, *_ in Formatter().parse(template) if name}


@pytest.mark.parametrize("folder", catalogs.FOLDERS, ids=lambda folder: folder.name)
def test_all_that_is_said_is_compiled_into_french_with_the_same_placeholders(folder):
    """If this fails: `make words`, fill in the .po file, and `make words` again."""
    french = catalogs.translations(folder)
    assert set(french) == set(catalogs.templates(folder))
    translate = Translator("fr")
    for english, translation in french.items():
        values = {name: f"{{{name}}}" for name in placeholders(english)}
        message = Message(english, values, None if folder == catalogs.CORE else folder)
        assert translate(message) == translation.format_map(values)
        assert placeholders(translation) == placeholders(english)
