"""The two kinds of model in the contract: what a caller sends, and what a caller gets."""

from pydantic import BaseModel, ConfigDict


class Input(BaseModel):
    """An unknown field is refused, so that a typo never passes for a default."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, use_attribute_docstrings=True
    )


class Output(BaseModel):
    """An unknown field is ignored, so that an older client reads a newer server's answer."""

    model_config = ConfigDict(
        extra="ignore",
        frozen=True,
        use_attribute_docstrings=True,
        json_schema_serialization_defaults_required=True,
    )


class Notice(Output):
    """Something that did not stop the job, and that a person should know."""

    code: str
    detail: str
