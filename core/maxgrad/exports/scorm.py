"""`scorm`: the lesson player as a SCORM 1.2 package that reports its place and its score."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from maxgrad.bundle import Bundle
from maxgrad.exports import player_page
from maxgrad.exports.lesson import ExportedLesson, read_lesson
from maxgrad.exports.pictures import Picture
from maxgrad.exports.zipping import zipped
from maxgrad.player import packing

_NAMESPACES = {
    "xmlns": "http://www.imsproject.org/xsd/imscp_rootv1p1p2",
    "xmlns:adlcp": "http://www.adlnet.org/xsd/adlcp_rootv1p2",
}


def write(bundle: Bundle) -> bytes:
    lesson = read_lesson(bundle)
    files = {
        "player.css": packing.stylesheet().encode(),
        "player.js": packing.script("start-scorm.js").encode(),
    }

    def embed(picture: Picture) -> str:
        files[name := f"images/{picture.name}"] = picture.content
        return name

    head = '<link rel="stylesheet" href="player.css">'
    files["index.html"] = player_page.page(lesson, embed, head, '<script src="player.js"></script>')
    return zipped({"imsmanifest.xml": _manifest(lesson, files), **files})


def _manifest(lesson: ExportedLesson, names: Iterable[str]) -> bytes:
    manifest = Element("manifest", _NAMESPACES, identifier=f"maxgrad-{lesson.id}", version="1")
    metadata = SubElement(manifest, "metadata")
    SubElement(metadata, "schema").text = "ADL SCORM"
    SubElement(metadata, "schemaversion").text = "1.2"

    organizations = SubElement(manifest, "organizations", default="organization")
    organization = SubElement(organizations, "organization", identifier="organization")
    SubElement(organization, "title").text = lesson.title
    item = SubElement(organization, "item", identifier="lesson", identifierref="player")
    SubElement(item, "title").text = lesson.title

    attributes = {"identifier": "player", "type": "webcontent", "adlcp:scormtype": "sco"}
    resources = SubElement(manifest, "resources")
    resource = SubElement(resources, "resource", attributes, href="index.html")
    resource.extend(Element("file", href=name) for name in names)
    indent(manifest)
    content: bytes = tostring(manifest, encoding="UTF-8", xml_declaration=True)
    return content
