"""The layouts. Each is one module, and one line below. None knows of its rivals."""

from importlib import import_module

from maxgrad.datasets.formats.layout import FilePerImage, InPaths, OneFile

_MODULES = (
    "coco",
    "cvat",
    "datumaro",
    "fiftyone",
    "via",
    "zooniverse",
    "parquet",
    "roboflow",
    "label_studio",
    "imagefolder",
    "text_list",  # These two take nearly any file, so other layouts go above them.
    "table",
    "per_image.voc",
    "per_image.labelme",
    "per_image.yolo",
    "per_image.dota",
    "per_image.kitti",
    "per_image.webdataset",
    "class_folders",
    "file_names",
)
_ALL = [import_module(f"{__package__}.{module}").LAYOUT for module in _MODULES]
ONE_FILE = [layout for layout in _ALL if isinstance(layout, OneFile)]
PER_IMAGE = [layout for layout in _ALL if isinstance(layout, FilePerImage)]
IN_PATHS = {
    n: way for way in _ALL if isinstance(way, InPaths) for n in (way.name, *way.other_names)
}
FORMATS = (*IN_PATHS, *(way.name for way in _ALL if not isinstance(way, InPaths)))
