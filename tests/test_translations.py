import re
from collections import Counter
from pathlib import Path

from babel.messages.pofile import read_po

import deckhand.language
from deckhand.language.catalogue import words
from deckhand.language.extraction import source_texts


def test_the_catalogue_has_every_text_and_no_other():
    assert set(source_texts()) ^ set(words("ja")) == set()


def test_each_text_is_translated_once():
    counts = Counter()
    for part in (Path(deckhand.language.__file__).parent / "ja").glob("*.po"):
        with part.open("rb") as file:
            counts.update(message.id for message in read_po(file) if message.id)
    assert [text for text, count in counts.items() if count > 1] == []


def test_translations_keep_their_fields():
    def fields(text):
        return set(re.findall(r"{\w+}", text))

    assert [text for text, japanese in words("ja").items() if fields(text) != fields(japanese)] == []


def test_no_number_reads_as_a_factorial():
    texts = [*words("ja"), *words("ja").values()]
    assert [text for text in texts if re.search(r"([\d⁰¹²³]|{(pair|card|value)})[!！]", text)] == []
