"""An exam's score on its way to the gradebook."""

from datetime import datetime

from pydantic import BaseModel

from maxgrad.contract.lti import Platform

LTI_SCORE = "lti-score"


class Score(BaseModel):
    platform: Platform
    user_id: str
    percent: float
    at: datetime
