"""Made-up banks, for tests that need no worker."""

import tempfile
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image

from maxgrad.bundle import add_image
from maxgrad.courses.authoring.preparation import course_folder, ready_file
from maxgrad.courses.bank import Bank, BankContents, BankImage, write_bank


def made_up_bank(classes=("a", "b", "c"), jobs=("job",), lesson=6, practice=12, exam=24, seed=0):
    """`lesson` images in all; `practice` and `exam` of each class. Ids are `<class>/<n>.png`."""
    each, chance = practice + exam + 1, np.random.default_rng(seed)
    images = [
        BankImage(f"{name}/{n}.png", label, "")
        for label, name in enumerate(classes)
        for n in range(each)
    ]
    centres = chance.normal(size=(len(classes), 16)).repeat(each, axis=0)
    features = centres + chance.normal(size=centres.shape)

    def by_class(start, stop):
        return tuple(tuple(range(c * each + start, c * each + stop)) for c in range(len(classes)))

    taught = by_class(0, practice)
    in_rounds = [image for turn in zip(*taught, strict=True) for image in turn]
    contents = BankContents(
        classes=classes,
        images=images,
        lessons=dict.fromkeys(jobs, in_rounds[:lesson]),
        practice=dict.fromkeys(jobs, taught),
        random_sample=taught,
        exam=by_class(practice, practice + exam),
        examples=by_class(each - 1, each),
    )
    unit = features / np.linalg.norm(features, axis=1, keepdims=True)
    return Bank(contents, unit.astype(np.float32))


def put_bank(store, course_id, bank):
    """Store `bank` with a small picture for each image, as a worker would. Returns its folder."""
    name = f"{course_folder(course_id)}/bank-1"
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)

        def picture(mode, colour):
            Image.new(mode, (64, 48), colour).save(content := BytesIO(), "PNG")
            return add_image(folder, content.getvalue(), ".png")

        heat = picture("RGBA", (255, 255, 255, 128))
        images = [
            BankImage(
                it.id, it.label, picture("RGB", (it.label * 97 % 256, n % 256, n // 256)), heat
            )
            for n, it in enumerate(bank.images)
        ]
        write_bank(
            Bank(bank.contents.model_copy(update={"images": tuple(images)}), bank.features), folder
        )
        for path in folder.rglob("*.*"):
            store.put(f"{name}/{path.relative_to(folder)}", path)
    store.write(ready_file(course_id), [name.encode()])
    return name
