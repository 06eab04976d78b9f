"""`scorm`: the lesson player as a SCORM 1.2 package that reports its place and its score."""

import io
from collections.abc import Iterable
from typing import IO
from xml.etree.ElementTree import Element, SubElement, indent, tostring
from zipfile import ZipFile

from maxgrad.exports.lesson import ExportedLesson
from maxgrad.exports.pictures import Picture
from maxgrad.exports.player_page import write_page
from maxgrad.exports.streaming import add_to_zip
from maxgrad.player import packing

_NAMESPACES = {
    "xmlns": "http://www.imsproject.org/xsd/imscp_rootv1p1p2",
    "xmlns:adlcp": "http://www.adlnet.org/xsd/adlcp_rootv1p2",
}


def write(lesson: ExportedLesson, file: IO[bytes]) -> None:
    pictures: dict[str, Picture] = {}

    def embed(picture: Picture) -> str:
        pictures[name := f"images/{picture.name}"] = picture
        return name

    page = io.BytesIO()
    head, script = '<link rel="stylesheet" href="player.css">', '<script src="player.js"></script>'
    write_page(page, lesson, embed, head, script)
    files = {
        "index.html": page.getvalue(),
        "player.css": packing.stylesheet().encode(),
        "player.js": packing.script("start-scorm.js").encode(),
    }
    with ZipFile(file, "w") as archive:
        add_to_zip(archive, "imsmanifest.xml", _manifest(lesson, [*files, *pictures]))
        for name, content in files.items():
            add_to_zip(archive, name, content)
        for name, picture in pictures.items():
            add_to_zip(archive, name, picture.read())


def _manifest(lesson: ExportedLesson, names: Iterable[str]) -> bytes:
    manifest = Element("manifest", _NAMESPACES, identifier=f"maxgrad-{lesson.id}", version="1")
    metadata = SubElement(manifest, "metadata")
    SubElement(metadata, "schema").text = "ADL SCORM"
    SubElement(metadata, "schemaversion").text = "1.2"

    title = lesson.guide.title or lesson.title
    organizations = SubElement(manifest, "organizations", default="organization")
    organization = SubElement(organizations, "organization", identifier="organization")
    SubElement(organization, "title").text = title
    item = SubElement(organization, "item", identifier="lesson", identifierref="player")
    SubElement(item, "title").text = title

    attributes = {"identifier": "player", "type": "webcontent", "adlcp:scormtype": "sco"}
    resources = SubElement(manifest, "resources")
    resource = SubElement(resources, "resource", attributes, href="index.html")
    resource.extend(Element("file", href=name) for name in names)
    indent(manifest)
    content: bytes = tostring(manifest, encoding="UTF-8", xml_declaration=True)
    return content
