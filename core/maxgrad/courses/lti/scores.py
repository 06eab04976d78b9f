"""An exam's score on its way to the gradebook, as a message in the outbox."""

from datetime import datetime

from pydantic import BaseModel
from redis import Redis

from maxgrad.contract.lti import Platform
from maxgrad.courses.lti import require_extra
from maxgrad.jobs.outbox import Message
from maxgrad.settings import Settings

LTI_SCORE = "lti-score"


class Score(BaseModel):
    platform: Platform
    user_id: str
    percent: float
    at: datetime


def deliver_score(message: Message, redis: Redis, settings: Settings) -> int:
    require_extra()
    from maxgrad.courses.lti.pylti.gradebook import put_score

    return put_score(message.url, Score.model_validate_json(message.body), redis, settings)
