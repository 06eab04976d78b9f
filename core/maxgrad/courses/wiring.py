"""The doors to courses: one of each for an API process. Start here."""

import atexit
import logging
import threading
import time

from redis import RedisError

from maxgrad.contract.errors import MaxgradError
from maxgrad.courses.authoring.catalog import Catalog
from maxgrad.courses.authoring.links import Links
from maxgrad.courses.authoring.publishing import Publisher
from maxgrad.courses.learning.answering import Sessions
from maxgrad.courses.learning.enrolment import Enrolment
from maxgrad.courses.lti.platforms import Platforms
from maxgrad.courses.messages.sending import Announcements
from maxgrad.courses.results.roster import Roster
from maxgrad.courses.upkeep.erasure import Erasure
from maxgrad.courses.upkeep.shared_database import Machines
from maxgrad.jobs.limits import StoredBytes
from maxgrad.jobs.repository import JobRepository
from maxgrad.settings import Settings
from maxgrad.storage.database import Database
from maxgrad.storage.store import Store

log = logging.getLogger(__name__)

_CHORES_EVERY_SECONDS = 2


class Courses:
    def __init__(self, settings: Settings, store: Store, repository: JobRepository) -> None:
        redis = repository.redis
        self.database = database = Database(settings)
        stored = StoredBytes(redis, store, settings)
        self.machines = Machines(database, redis)
        self.catalog = Catalog(database, store, repository, stored)
        self.publisher = Publisher(database, store, repository, self.catalog, stored)
        self.links = Links(database, redis, settings.link_requests_per_minute)
        self.enrolment = Enrolment(database, self.catalog)
        self.announcements = Announcements(database, redis, settings)
        self.sessions = Sessions(database, self.catalog, self.announcements)
        self.platforms = Platforms(database, redis, settings)
        self.roster = Roster(database, self.catalog)
        self.erasure = Erasure(database, store, repository, self.announcements, stored)

    def do_chores(self) -> None:
        """Finish what an outage or a killed process left undone."""
        self.machines.look()
        if self.database.exists:
            self.announcements.queue_waiting()
            self.erasure.remove_unowned_folders(time.time())

    def keep_doing_chores(self) -> None:
        self.machines.look()
        stop = threading.Event()
        threading.Thread(target=self._repeat_chores, args=[stop], daemon=True).start()
        atexit.register(self.machines.leave)
        atexit.register(stop.set)  # runs first

    def _repeat_chores(self, stop: threading.Event) -> None:
        while not stop.wait(_CHORES_EVERY_SECONDS):
            try:
                self.do_chores()
            except (RedisError, MaxgradError) as error:  # requests report outages already
                log.debug("the courses' chores must wait: %r", error)
            except Exception:
                log.exception("a fault in the courses' chores")
