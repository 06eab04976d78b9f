"""A bundle's pictures, in the forms that exports need."""

import base64
import hashlib
import io
from dataclasses import dataclass

from PIL import Image

from maxgrad.bundle import Bundle
from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError

_SUFFIXES = {"JPEG": "jpg", "PNG": "png", "WEBP": "webp", "GIF": "gif"}
_DAMAGED = "A picture in this bundle is damaged. Copy the whole folder, or run the job again."


@dataclass(frozen=True)
class Picture:
    content: bytes
    format: str
    """Pillow's name for it, judged by the content: a bundle's names are not trusted."""

    @property
    def suffix(self) -> str:
        return _SUFFIXES[self.format]

    @property
    def name(self) -> str:
        """Gives no answer away, and is shared with no other picture."""
        return f"maxgrad-{hashlib.sha256(self.content).hexdigest()[:20]}.{self.suffix}"

    @property
    def base64(self) -> str:
        return base64.b64encode(self.content).decode()

    @property
    def data_uri(self) -> str:
        return f"data:image/{self.format.lower()};base64,{self.base64}"

    def decode(self, mode: str) -> Image.Image:
        try:
            return Image.open(io.BytesIO(self.content)).convert(mode)
        except OSError as error:
            raise MaxgradError(Code.BAD_BUNDLE, _DAMAGED) from error


def read_picture(bundle: Bundle, url: str | None) -> Picture:
    if url is None:
        detail = "This result has no pictures. Run the job again with 'maxgrad teach --out DIR'."
        raise MaxgradError(Code.BAD_BUNDLE, detail)
    content = bundle.read_image(url)
    try:
        found = Image.open(io.BytesIO(content), formats=list(_SUFFIXES)).format
    except (OSError, Image.DecompressionBombError) as error:
        raise MaxgradError(Code.BAD_BUNDLE, _DAMAGED) from error
    return Picture(content, found if found in _SUFFIXES else "JPEG")  # MPO is a kind of JPEG


def with_heatmap(picture: Picture, heatmap: Picture) -> Picture:
    """The two as one, for platforms that cannot lay one picture over another."""
    image = picture.decode("RGBA")
    image.thumbnail((512, 512))  # it is shown small, beside the picture itself
    image.alpha_composite(heatmap.decode("RGBA").resize(image.size, Image.Resampling.BICUBIC))
    content = io.BytesIO()
    image.convert("RGB").save(content, "JPEG", quality=85)
    return Picture(content.getvalue(), "JPEG")
