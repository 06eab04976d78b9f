"""Small bundles for testing exports and the player, made without the model."""

import base64
import io
import random
from html.parser import HTMLParser

from PIL import Image, ImageDraw

from maxgrad.bundle import add_image, open_bundle, write_result
from maxgrad.contract.result import TeachResult

PLAIN = ["Monarch", "Queen", "Viceroy"]
HOSTILE = ["<img src=x onerror=alert(1)>", "=1+1", 'a"b&c]]>', "$image", "草"]
# What else means something to a script element, a template, Anki, Moodle or a spreadsheet.
AWKWARD = ["</script><!--", "{{Front}} [sound:x.mp3]", "@@PLUGINFILE@@/x $$y$$", "-1", "\\(z\\)"]
PROVENANCE = {
    "version": "0",
    "teacher": {},
    "backbones": ["resnet18"],
    "seconds": {},
    "profile": {"device": "cpu", "backend": "torch", "precision": "float32"},
}
GUIDE = {
    "title": "Orange <b>butterflies</b>",
    "introduction": "Look at the hind wing.\nThen at the veins </script>.",
    "classes": {"Monarch": "Thick black veins, $$5$$.", "Viceroy": "A line across the hind wing."},
    "images": {1: "=A worn one."},
}
BOXES = [
    {"x": 0.1, "y": 0.1, "width": 0.3, "height": 0.3},
    {"x": 0.7, "y": 0.7, "width": 0.02, "height": 0.02},
]
MARKS = [
    {"box": [0.1, 0.2, 0.3, 0.4], "text": "The <b>bar</b>"},
    {"box": [0.6, 0.6, 0.2, 0.2], "text": "Two dots"},
]


def make_bundle(
    folder, classes=PLAIN, taught=6, quizzed=4, explained=True, seed=0, guide=None, **shape
):
    """Lesson and quiz go through `classes` in turn. Every id and URI names its class.

    The keys of `guide["images"]` and `guide["marks"]` are ranks. `shape` may have `class_groups`,
    `boxed` for whole photos, and `task`. Under `all` and `find`, images hold in turn two classes
    (in `BOXES`), one, and none.
    """
    chance, task = random.Random(seed), shape.get("task", "name")

    def image(place):
        label = classes[place % len(classes)]
        name = f"{label}/{chance.randrange(10**6)}.jpg"
        url = add_image(folder, _photo(chance), ".jpg")
        fields = {"id": name, "label": label, "uri": f"/data/{name}", "image_url": url}
        if shape.get("boxed"):
            fields["photo_url"] = add_image(folder, _photo(chance), ".jpg")
        if task != "name":
            labels = [label, classes[(place + 1) % len(classes)]][: 2 - place % 3]
            fields |= {"label": ", ".join(labels), "labels": labels}
        if task == "find":
            fields["objects"] = [
                {"label": it, **box} for it, box in zip(labels, BOXES, strict=False)
            ]
        return fields

    def item(place):
        taught = {**image(place), "rank": place + 1, "score": 0.5 - place / 4}
        if explained and task == "name":
            other = image(place + 1)
            taught |= {"confused_with": other["label"], "counter_example": other}
            taught["heatmap_url"] = add_image(folder, _heatmap(chance), ".png")
        return taught

    result = {
        "task": task,
        "class_groups": shape.get("class_groups", {}),
        "teaching_set": [item(place) for place in range(taught)],
        "quiz": [image(place) for place in range(quizzed)],
        "dataset": {
            "format": "folders",
            "classes": dict.fromkeys(classes, 10),
            "images": 10 * len(classes),
        },
        "evaluation": None,
        "provenance": PROVENANCE,
    }
    if guide:
        ids = {item["rank"]: item["id"] for item in result["teaching_set"]}
        result["guide"] = guide | {
            part: {ids[rank]: note for rank, note in guide.get(part, {}).items()}
            for part in ("images", "marks")
        }
    write_result(folder, TeachResult.model_validate(result))
    return open_bundle(folder)


def shown_picture(bundle, data):
    """The image of the bundle that a data URI, or plain base64, holds."""
    content = base64.b64decode(data.rpartition(",")[2])
    taught = bundle.result.teaching_set
    compared = [item.counter_example for item in taught if item.counter_example]
    images = [*taught, *compared, *bundle.result.quiz]
    return next(image for image in images if bundle.read_image(image.image_url) == content)


def _photo(chance):
    colour = tuple(chance.randrange(90, 230) for _ in range(3))
    image = Image.new("RGB", chance.choice([(160, 120), (120, 160), (128, 128)]), colour)
    ImageDraw.Draw(image).circle((chance.randrange(40, 80), chance.randrange(40, 80)), 24, "#333")
    return _encoded(image, "JPEG")


def _heatmap(chance):
    image = Image.new("RGBA", (32, 32))
    centre = (chance.randrange(8, 24), chance.randrange(8, 24))
    ImageDraw.Draw(image).circle(centre, 6, (255, 60, 0, 170))
    return _encoded(image, "PNG")


def _encoded(image, format):
    content = io.BytesIO()
    image.save(content, format)
    return content.getvalue()


class Markup(HTMLParser):
    """What a browser would make of some HTML: its text, its tags and its images."""

    def __init__(self, html):
        super().__init__()
        self.text, self.tags, self.images = "", set(), []
        self.feed(html)
        self.close()

    def handle_data(self, data):
        self.text += data

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag == "img":
            self.images.append(dict(attributes))
