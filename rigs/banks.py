"""Made-up banks, for tests that need no worker."""

import tempfile
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image

from maxgrad.bundle import add_image
from maxgrad.courses.authoring.preparation import Preparation, course_folder
from maxgrad.courses.bank import NO_CLASS, Bank, BankContents, BankImage, BankObject, save_bank

OWN_BOX = (0.1, 0.1, 0.3, 0.3)
OTHER_BOX = (0.6, 0.55, 0.25, 0.3)


def made_up_bank(
    classes=("a", "b", "c"),
    jobs=("job",),
    lesson=6,
    practice=12,
    exam=24,
    seed=0,
    *,
    task="name",
    groups=None,
    spare=0,
    empty=4,
):
    """`lesson` images in all; `practice`, `exam` and `spare` a class. Ids are `<class>/<n>.png`.

    `groups` maps a name to class names. Under `all` and `find`, every third image also holds the
    next class, and practice and the exam each get `empty` photos of nothing, `empty/<n>.png`.
    Under `find`, an image's own class is in the box OWN_BOX, and the other in OTHER_BOX.
    """
    each, chance = practice + exam + spare + 1, np.random.default_rng(seed)

    def image(label, n):
        others = [(label + 1) % len(classes)] if task != "name" and n % 3 == 2 else []
        objects = [BankObject(label, *OWN_BOX), *(BankObject(it, *OTHER_BOX) for it in others)]
        return BankImage(
            f"{classes[label]}/{n}.png",
            label,
            "",
            labels=tuple(sorted({label, *others})),
            objects=tuple(objects) if task == "find" else (),
        )

    images = [image(label, n) for label in range(len(classes)) for n in range(each)]
    centres = chance.normal(size=(len(classes), 16)).repeat(each, axis=0)
    empties = range(len(images), len(images) + (0 if task == "name" else 2 * empty))
    images += [BankImage(f"empty/{n}.png", NO_CLASS, "") for n in range(len(empties))]
    centres = np.concatenate([centres, np.zeros((len(empties), 16))])
    features = centres + chance.normal(size=centres.shape)

    def by_class(start, stop):
        return tuple(tuple(range(c * each + start, c * each + stop)) for c in range(len(classes)))

    taught = by_class(0, practice)
    in_rounds = [image for turn in zip(*taught, strict=True) for image in turn]
    contents = BankContents(
        task=task,
        classes=classes,
        groups={name: list(map(classes.index, its)) for name, its in (groups or {}).items()},
        images=images,
        lessons=dict.fromkeys(jobs, in_rounds[:lesson]),
        practice=dict.fromkeys(jobs, taught),
        random_sample=taught,
        exam=by_class(practice, practice + exam),
        spare=by_class(practice + exam, each - 1),
        examples=by_class(each - 1, each),
        empty_practice=empties[:empty],
        empty_exam=empties[empty:],
    )
    unit = features / np.linalg.norm(features, axis=1, keepdims=True)
    return Bank(contents, unit.astype(np.float32))


def put_bank(store, course_id, bank, preparation=None):
    """Store `bank` with a small picture for each image, as a worker would. Returns its folder."""
    work = Preparation.of(store, course_id, preparation or course_id)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)

        def picture(mode, colour):
            Image.new(mode, (64, 48), colour).save(content := BytesIO(), "PNG")
            return add_image(folder, content.getvalue(), ".png")

        heat = picture("RGBA", (255, 255, 255, 128))
        images = [
            replace(
                it,
                image_url=picture("RGB", (it.label * 97 % 256, n % 256, n // 256)),
                heatmap_url=heat,
            )
            for n, it in enumerate(bank.images)
        ]
        store.put_folder(course_folder(course_id), folder)
    changes = {"images": tuple(images), "picture_folder": course_folder(course_id)}
    name = f"{work.folder}/bank-1"
    save_bank(store, name, Bank(bank.contents.model_copy(update=changes), bank.features))
    work.announce(name)
    return name
