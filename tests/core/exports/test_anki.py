"""Imported by Anki's own engine."""

from pathlib import Path

import pytest

from maxgrad.exports import export
from rigs.bundles import GUIDE, Markup, make_bundle
from tests.core.exports.tools import python_module


@pytest.fixture
def collection(tmp_path):
    collection = python_module("anki.collection").Collection(str(tmp_path / "collection.anki2"))
    yield collection
    collection.close()


@pytest.fixture
def import_deck(collection, tmp_path):
    def run(bundle):
        (package := tmp_path / "lesson.apkg").write_bytes(export(bundle, "anki"))
        request = python_module("anki.collection").ImportAnkiPackageRequest
        collection.import_anki_package(request(package_path=str(package)))

    return run


def contents(collection):
    lists = (collection.decks.all(), collection.models.all(), collection.find_cards(""))
    return [len(each) for each in lists], sorted(Path(collection.media.dir()).iterdir())


def test_new_cards_come_in_teaching_order_with_names_as_text(collection, import_deck, hostile):
    import_deck(hostile)
    collection.decks.select(collection.get_card(collection.find_cards("")[0]).did)
    queued = collection.sched.get_queued_cards(fetch_limit=100).cards

    for entry, item in zip(queued, hostile.result.teaching_set, strict=True):
        card = collection.get_card(entry.card.id)
        front, back = (Markup(side) for side in (card.question(), card.answer()))
        picture = Path(collection.media.dir(), front.images[0]["src"]).read_bytes()
        assert picture == hostile.read_image(item.image_url)
        assert item.label not in front.text
        assert f"This is {item.label}." in back.text
        assert (len(back.images), card.answer_av_tags()) == (3, [])
        assert "script" not in back.tags


def test_no_media_is_missing_or_unused(collection, import_deck, hostile):
    import_deck(hostile)
    report = collection.media.check()
    assert (list(report.missing), list(report.unused)) == ([], [])
    assert len(contents(collection)[1]) == 30


def test_a_second_import_adds_nothing(collection, import_deck, plain):
    import_deck(plain)
    first = contents(collection)
    import_deck(plain)
    assert contents(collection) == first
    assert collection.note_count() == 12


def test_another_lesson_gets_a_deck_of_its_own(collection, import_deck, plain, hostile):
    import_deck(plain)
    import_deck(hostile)
    decks = [collection.get_card(card).did for card in collection.find_cards("")]
    assert sorted(decks.count(deck) for deck in set(decks)) == [10, 12]


def test_the_guide_is_the_decks_description_and_its_notes_are_on_the_cards(
    collection, import_deck, tmp_path
):
    import_deck(make_bundle(tmp_path / "bundle", taught=1, guide=GUIDE))
    card = collection.get_card(collection.find_cards("")[0])
    description = Markup(collection.decks.get(card.did)["desc"]).text
    assert description.startswith(GUIDE["title"])
    assert GUIDE["classes"]["Viceroy"] in description
    assert GUIDE["images"][1] + GUIDE["classes"]["Monarch"] in Markup(card.answer()).text
