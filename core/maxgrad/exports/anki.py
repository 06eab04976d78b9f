"""`anki`: a deck with one card for each step of the lesson, new cards in teaching order."""

import json
import sqlite3
import time
from contextlib import closing
from itertools import count

import genanki

from maxgrad.bundle import Bundle
from maxgrad.exports.feedback import feedback_html, image_tag
from maxgrad.exports.lesson import QUESTION, read_lesson
from maxgrad.exports.pictures import Picture
from maxgrad.exports.zipping import zipped

# Anki knows a note type by its id. Other fields or templates would need another id.
NOTE_TYPE_ID = 1_731_902_461
_FRONT = f"<p>{QUESTION}</p>{{{{Image}}}}"
_BACK = '{{FrontSide}}<hr id="answer">{{Feedback}}'


def write(bundle: Bundle) -> bytes:
    lesson = read_lesson(bundle)
    note_type = genanki.Model(
        NOTE_TYPE_ID,
        "maxgrad image",
        fields=[{"name": name} for name in ("Step", "Image", "Feedback")],
        templates=[{"name": "Classify", "qfmt": _FRONT, "afmt": _BACK}],
        css=".card { font: 20px system-ui, sans-serif; text-align: center; }",
    )
    deck = genanki.Deck(int(lesson.id[:10], 16) + 2, f"maxgrad::{lesson.title}")  # 1 is Anki's own
    media: dict[str, bytes] = {}

    def embed(picture: Picture) -> str:
        media[picture.name] = picture.content
        return picture.name

    for place, step in enumerate(lesson.practice, 1):
        image = image_tag(embed(step.picture), "The image to classify", 480)
        fields = [step.title, image, feedback_html(step, embed)]
        guid = genanki.guid_for(lesson.id, place)
        deck.add_note(genanki.Note(note_type, fields, guid=guid, due=place))

    # Packed here because genanki's own `write_to_file` leaves a temporary file behind each time.
    index = json.dumps(dict(enumerate(media))).encode()
    numbered = {str(number): content for number, content in enumerate(media.values())}
    return zipped({"collection.anki2": _collection(deck), "media": index, **numbered})


def _collection(deck: genanki.Deck) -> bytes:
    now = time.time()
    with closing(sqlite3.connect(":memory:")) as database:
        genanki.Package(deck).write_to_db(database.cursor(), now, count(int(now * 1000)))
        database.commit()
        return database.serialize()
