"""Connecting a learning platform by LTI 1.3."""

from datetime import datetime
from typing import Annotated

from pydantic import Field

from maxgrad.contract.base import Input, Notice, Output

_Word = Annotated[str, Field(min_length=1, max_length=255, pattern=r"^[^\x00-\x20]+$")]
_Url = Annotated[str, Field(max_length=2048, pattern=r"^https?://[!-~]+$")]


class PlatformRequest(Input):
    """What a platform shows of itself once the tool has been added there by hand."""

    name: str | None = Field(None, max_length=200)
    issuer: _Word
    """Also called the platform id."""
    client_id: _Word
    login_url: _Url
    """Its authentication request URL."""
    token_url: _Url
    """Its access token URL."""
    token_audience: _Word | None = None
    """What its token URL wants as `aud`, if not itself. Brightspace calls it OAuth2 Audience."""
    keys_url: _Url
    """Its public keyset (JWKS) URL."""
    deployment_ids: list[_Word] = Field(default_factory=list, max_length=100)
    """With none, every deployment of this client id is accepted."""


class PlatformChange(Input):
    """The body of PATCH /lti/platforms/<id>. Its learners stay who they are."""

    name: str | None = Field(None, max_length=200)
    issuer: _Word | None = None
    client_id: _Word | None = None
    login_url: _Url | None = None
    token_url: _Url | None = None
    token_audience: _Word | None = None
    """Null clears this or `name`, and leaves any other field as it is."""
    keys_url: _Url | None = None
    deployment_ids: list[_Word] | None = Field(None, max_length=100)
    """The classes and learners of a deployment that is taken out go on under those that remain."""


class Platform(Output):
    id: str
    name: str | None
    issuer: str
    client_id: str
    login_url: str
    token_url: str
    token_audience: str | None = None
    keys_url: str
    deployment_ids: list[str]


class ToolUrls(Output):
    """What to enter in a platform that is registered by hand."""

    login_url: str
    launch_url: str
    """Also the redirect URI, and the URL for deep linking."""
    keys_url: str


class PlatformList(Output):
    platforms: list[Platform]
    tool: ToolUrls


class RegistrationLink(Output):
    url: str
    """A platform's administrator pastes it where the platform adds a tool. It works once."""
    expires_at: datetime
    warnings: list[Notice]
