"""`anki`: a deck with the guide as its description, and a card for each step of the practice."""

import json
import sqlite3
import time
from contextlib import closing
from itertools import count
from typing import IO
from zipfile import ZipFile

import genanki

from maxgrad.exports.feedback import (
    as_text,
    feedback_html,
    guide_html,
    image_tag,
    picture_html,
    question_text,
)
from maxgrad.exports.lesson import ExportedLesson
from maxgrad.exports.pictures import Picture
from maxgrad.exports.streaming import add_to_zip

# Anki knows a note type by its id. Other fields or templates would need another id.
NOTE_TYPE_ID = 1_731_902_462
_BACK = '{{FrontSide}}<hr id="answer">{{Feedback}}'


def write(lesson: ExportedLesson, file: IO[bytes]) -> None:
    # Packed here because genanki's own `write_to_file` needs every picture as a file on a disk.
    with ZipFile(file, "w") as archive:
        media = _Media(archive)
        add_to_zip(archive, "collection.anki2", _collection(_deck(lesson, media)))
        add_to_zip(archive, "media", json.dumps(dict(enumerate(media.numbers))).encode())


class _Media:
    """A package's pictures are files named 0, 1, 2…, and the file `media` lists their names."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self.numbers: dict[str, int] = {}

    def show(self, picture: Picture, description: str, side: int) -> str:
        if picture.name not in self.numbers:
            number = self.numbers[picture.name] = len(self.numbers)
            add_to_zip(self._archive, str(number), picture.read(), compress=False)
        return image_tag(picture.name, description, side)


def _deck(lesson: ExportedLesson, media: _Media) -> genanki.Deck:
    note_type = genanki.Model(
        NOTE_TYPE_ID,
        "maxgrad question",
        fields=[{"name": name} for name in ("Step", "Image", "Feedback")],
        templates=[{"name": "Classify", "qfmt": "{{Image}}", "afmt": _BACK}],
        css=".card { font: 20px system-ui, sans-serif; text-align: center; }",
    )
    deck_id = int(lesson.id[:10], 16) + 2  # 1 is Anki's own
    # Anki imports only the pictures that cards show, so the description has none.
    deck = genanki.Deck(deck_id, f"maxgrad::{lesson.title}", guide_html(lesson, show=None))
    question = f'<p dir="auto">{as_text(question_text(lesson))}</p>'
    for place, step in enumerate(lesson.practice, 1):
        image = question + picture_html(lesson, step, media.show)
        fields = [step.title, image, feedback_html(lesson, step, media.show)]
        guid = genanki.guid_for(lesson.id, step.rank)
        deck.add_note(genanki.Note(note_type, fields, guid=guid, due=place))
    return deck


def _collection(deck: genanki.Deck) -> bytes:
    now = time.time()
    with closing(sqlite3.connect(":memory:")) as database:
        genanki.Package(deck).write_to_db(database.cursor(), now, count(int(now * 1000)))
        database.commit()
        return database.serialize()
