"""One small dataset, written in every layout."""

from tests.core.datasets.samples import choice, parquet, picture, workbook

CLASSES = ["ant", "bee", "crème brûlée"]
ROWS = [(f"img_{number:02}", CLASSES[number % 3]) for number in range(18)]
PICTURES = {stem: picture(stem) for stem, _ in ROWS}


def images(folder):
    return {f"{folder}{stem}.png": content for stem, content in PICTURES.items()}


def lines(header, row):
    return "\n".join([*filter(None, [header]), *(row(stem, label) for stem, label in ROWS)]) + "\n"


def one_hot(label, on, off, between):
    return between.join(on if name == label else off for name in CLASSES)


def upload(stem):
    return f"/data/upload/3/0a1b2c3d-{stem}.png"


def cvat(inside):
    image = lambda s, c: f'<image name="{s}.png" width="16" height="16">{inside(c)}</image>'  # noqa: E731
    return lines("<annotations><version>1.1</version>", image) + "</annotations>"


def coco(**box):
    return {
        "images": [
            {"id": 7 * n, "file_name": f"{stem}.png", "width": 16, "height": 16}
            for n, (stem, _) in enumerate(ROWS)
        ],
        "annotations": [
            {"id": n, "image_id": 7 * n, "category_id": 5 - CLASSES.index(label), **box}
            for n, (_, label) in enumerate(ROWS)
        ],
        "categories": [{"id": 5 - n, "name": name} for n, name in enumerate([*CLASSES, "unused"])],
    }


def shard(rows):
    return parquet(
        {
            "image": [{"bytes": PICTURES[stem], "path": None} for stem, _ in rows],
            "label": [CLASSES[::-1].index(label) for _, label in rows],
        },
        label=CLASSES[::-1],
    )


def beside(name, content, folder="images/"):
    return {name: content, **images(folder)}


def each(name, content):
    return {name.format(s): content(s, c) for s, c in ROWS} | images("images/")


def voc(image, *boxes):
    corners = "<xmin>{}</xmin><ymin>{}</ymin><xmax>{}</xmax><ymax>{}</ymax>"
    objects = "".join(
        f"<object><name>{label}</name><bndbox>{corners.format(*box)}</bndbox></object>"
        for label, *box in boxes
    )
    size = "<size><width>16</width><height>16</height></size>"
    return f"<annotation><filename>{image}</filename>{size}{objects}</annotation>"


def labelme(image, *shapes, **fields):
    drawn = [
        {"label": label, "shape_type": kind, "points": list(zip(xy[::2], xy[1::2], strict=True))}
        for label, kind, *xy in shapes
    ]
    record = {"version": "5.2.1", "flags": {}, "shapes": drawn, "imagePath": image}
    return record | {"imageData": None, "imageHeight": 16, "imageWidth": 16} | fields


def datumaro():
    items = [
        {"id": stem, "annotations": [{"type": "label", "label_id": CLASSES.index(label)}]}
        for stem, label in ROWS
    ]
    return {"categories": {"label": {"labels": [{"name": c} for c in CLASSES]}}, "items": items}


def via(stem, label):
    return {"filename": f"{stem}.png", "regions": [], "file_attributes": {"insect": label}}


def zooniverse(stem, label):
    notes, subject = [{"task": "T0", "value": label}], {"9": {"file": f"{stem}.png"}}
    return {"workflow_id": 1, "annotations": notes, "subject_data": subject}


def layouts():
    """For each layout's name: the format that is reported, and the files."""
    codes = {label: number for number, label in enumerate(CLASSES)}
    return {
        "folders": ("folders", {f"{c}/{s}.png": PICTURES[s] for s, c in ROWS}),
        "wrapped split": ("folders", {f"d/Train/{c}/{s}.png": PICTURES[s] for s, c in ROWS}),
        "csv": ("table", beside("l.csv", lines("image,label", lambda s, c: f"images/{s}.png,{c}"))),
        "tsv": ("table", beside("l.tsv", lines("id\tbreed", lambda s, c: f"{s}\t{c}"))),
        "xlsx": ("table", beside("l.xlsx", workbook(labels=[("Image", "Label"), *ROWS]))),
        "jsonl": (
            "table",
            beside("l.jsonl", lines("", lambda s, c: f'{{"image": "{s}.png", "label": "{c}"}}')),
        ),
        "one-hot": (
            "table",
            beside(
                "train.csv",
                lines(
                    ",".join(["image_id", *CLASSES]),
                    lambda s, c: f"{s},{one_hot(c, '1.0', '0.0', ',')}",
                ),
            ),
        ),
        "imagefolder": (
            "imagefolder",
            beside(
                "train/metadata.csv",
                lines("file_name,insect", lambda s, c: f"{s}.png,{c}"),
                "train/",
            ),
        ),
        "imagefolder parquet": (
            "imagefolder",
            beside(
                "metadata.parquet",
                parquet(
                    {
                        "file_name": [f"images/{s}.png" for s, _ in ROWS],
                        "insect": [c for _, c in ROWS],
                    }
                ),
            ),
        ),
        "parquet": (
            "parquet",
            {"data/train-0.parquet": shard(ROWS[:7]), "data/train-1.parquet": shard(ROWS[7:])},
        ),
        "roboflow": (
            "roboflow",
            beside(
                "train/_classes.csv",
                lines(
                    ", ".join(["filename", *CLASSES]),
                    lambda s, c: f"{s}.png, {one_hot(c, '1', '0', ', ')}",
                ),
                "train/",
            ),
        ),
        "label studio": (
            "label-studio",
            beside(
                "p.json",
                [{"data": {"image": upload(s)}, "annotations": [choice(c)]} for s, c in ROWS],
            ),
        ),
        "label studio json-min": (
            "label-studio",
            beside(
                "p.json",
                [
                    {"image": upload(s), "kind": c, "annotator": 1, "annotation_id": s}
                    for s, c in ROWS
                ],
            ),
        ),
        "label studio csv": (
            "label-studio",
            beside(
                "p.csv",
                lines("annotation_id,annotator,choice,image", lambda s, c: f"1,1,{c},{upload(s)}"),
            ),
        ),
        "cvat imagenet": (
            "folders",
            {"no_label/x.png": None} | {f"{c}/{s}.png": PICTURES[s] for s, c in ROWS},
        ),
        "cvat imagenet text": (
            "list",
            {"synsets.txt": "\n".join(CLASSES)}
            | beside("default.txt", lines("", lambda s, c: f"{s}.png {codes[c]}")),
        ),
        "cvat tags": ("cvat", beside("annotations.xml", cvat(lambda c: f'<tag label="{c}"/>'))),
        "cvat boxes": (
            "cvat",
            beside(
                "annotations.xml",
                cvat(lambda c: f'<box label="{c}" xtl="0" ytl="0" xbr="16" ybr="16"/>'),
            ),
        ),
        "coco": ("coco", beside("annotations/instances.json", coco(bbox=[0, 0, 16, 16]))),
        "coco without boxes": ("coco", beside("a.json", coco())),
        "list": (
            "list",
            beside("list.txt", lines("", lambda s, c: f"images/{s}.png {c} {s[-2:]}")),
        ),
        "nested records": (
            "table",
            beside(
                "l.manifest", [{"ref": f"{s}.png", "about": {"class-name": c}} for s, c in ROWS]
            ),
        ),
        "letter folders": ("subfolders", {f"{c[0]}/{c}/{s}.png": PICTURES[s] for s, c in ROWS}),
        "yolo": (
            "yolo",
            {"data.yaml": f"names: [{', '.join(CLASSES)}]"}
            | each("labels/{}.txt", lambda s, c: f"{codes[c]} 0.5 0.5 1 1"),
        ),
        "darknet": (
            "yolo",
            {"obj.names": "\n".join(CLASSES)}
            | each("images/{}.txt", lambda s, c: f"{codes[c]} 0 0 1 0 1 1 0 1"),
        ),
        "dota": (
            "dota",
            each("labelTxt/{}.txt", lambda s, c: f"gsd:0.1\n8 0 16 8 8 16 0 8 {c} 0\n"),
        ),
        "kitti": ("kitti", each("label_2/{}.txt", lambda s, c: f"{c} 0 0 0 0 0 16 16{' 1' * 7}")),
        "datumaro": ("datumaro", beside("annotations/default.json", datumaro(), "images/default/")),
        "fiftyone": (
            "fiftyone",
            beside("labels.json", {"classes": CLASSES, "labels": {s: codes[c] for s, c in ROWS}}),
        ),
        "via": ("via", beside("via.json", {f"{s}.png9": via(s, c) for s, c in ROWS})),
        "zooniverse": ("zooniverse", beside("c.jsonl", [zooniverse(s, c) for s, c in ROWS])),
        "voc": ("voc", each("Annotations/{}.xml", lambda s, c: voc(f"{s}.png", (c, 0, 0, 16, 16)))),
        "labelme flags": (
            "labelme",
            each("images/{}.json", lambda s, c: labelme(f"{s}.png", flags={c: True, "x": False})),
        ),
        "labelme shapes": (
            "labelme",
            each(
                "images/{}.json", lambda s, c: labelme(f"{s}.png", (c, "rectangle", 0, 0, 16, 16))
            ),
        ),
        "webdataset": ("webdataset", each("images/{}.cls", lambda s, c: c)),
        "webdataset json": ("webdataset", each("images/{}.json", lambda s, c: {"label": c})),
    }
