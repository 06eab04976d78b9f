"""The doors to courses: one of each for an API process. Start here."""

import atexit
import threading
import time
from collections.abc import Callable

from maxgrad.courses.authoring.arrivals import Arrivals
from maxgrad.courses.authoring.catalog import Catalog
from maxgrad.courses.authoring.links import Links
from maxgrad.courses.authoring.publishing import Publisher
from maxgrad.courses.authoring.revising import Reviser
from maxgrad.courses.learning.answering import Sessions
from maxgrad.courses.learning.controls import Controls
from maxgrad.courses.learning.enrolment import Enrolment
from maxgrad.courses.lti.platforms import Platforms
from maxgrad.courses.lti.pylti.gradebook import deliver_score
from maxgrad.courses.lti.scores import LTI_SCORE
from maxgrad.courses.messages.carrying_over import carry_over_messages
from maxgrad.courses.messages.courier import Courier
from maxgrad.courses.results.regrading import Regrading
from maxgrad.courses.results.roster import Roster
from maxgrad.courses.snapshots import Snapshots
from maxgrad.courses.upkeep.erasure import Erasure
from maxgrad.courses.upkeep.kept_secrets import KeptSecrets
from maxgrad.courses.upkeep.shared_database import Machines
from maxgrad.courses.work.checks import Checks
from maxgrad.courses.work.polling import Poller
from maxgrad.courses.work.watches import Watches
from maxgrad.jobs.chores import Chore
from maxgrad.jobs.delivery import Delivery, post_webhook
from maxgrad.jobs.limits import StoredBytes
from maxgrad.jobs.outbox import WEBHOOK
from maxgrad.jobs.repository import JobRepository
from maxgrad.settings import Settings
from maxgrad.storage.database import Database
from maxgrad.storage.store import Store


class Courses:
    def __init__(self, settings: Settings, store: Store, repository: JobRepository) -> None:
        redis = repository.redis
        self.database = database = Database(settings)
        stored = StoredBytes(redis, store, settings)
        self.machines = Machines(database, redis)
        self.catalog = Catalog(database, store, stored)
        self.snapshots = Snapshots(database, self.catalog)
        self.publisher = Publisher(database, store, repository, self.catalog, stored)
        self.reviser = Reviser(database, store, repository, self.catalog)
        self.arrivals = Arrivals(store, repository, self.catalog)
        self.links = Links(database, redis, settings.link_requests_per_minute)
        self.sessions = Sessions(database, self.catalog, self.snapshots, settings)
        self.enrolment = Enrolment(database, self.catalog, self.sessions)
        self.controls = Controls(database)
        self.regrading = Regrading(database, self.catalog)
        self.roster = Roster(database, self.catalog, self.regrading)
        self.erasure = Erasure(database, store, repository)
        self.secrets = KeptSecrets(database, redis, settings)
        self.platforms = Platforms(database, redis, self.secrets, settings)
        self.checks = Checks(database, self.catalog)
        self.watches = Watches(database, self.checks, settings)
        self.poller = Poller(self.checks, settings)
        deliveries: dict[str, Delivery] = {
            WEBHOOK: lambda message: post_webhook(message, self.secrets.for_webhooks(), settings),
            LTI_SCORE: lambda message: deliver_score(message, self.platforms),
        }
        self.courier = Courier(database, self.catalog, deliveries)
        self._chores = [
            Chore(self.machines.look, 2),
            self._with_database(self.secrets.share_with_redis, 1),
            self._with_database(lambda: carry_over_messages(database, repository), 1),
            self._with_database(self.arrivals.take_all, 0.5),
            self._with_database(self.courier.send_due, 0.5),
            self._with_database(lambda: self.erasure.finish(time.time()), 2),
            self._with_database(self.regrading.catch_up_all, 2),
            self._with_database(self.poller.poll_due, 1),
            self._with_database(lambda: self.enrolment.forget_idle_joins(time.time()), 3600),
            Chore(lambda: self.snapshots.refresh(time.time()), 1),
        ]

    def do_chores(self) -> None:
        for chore in self._chores:
            chore.do()

    def keep_doing_chores(self) -> None:
        stop = threading.Event()
        for chore in self._chores:
            chore.start(stop)
        atexit.register(self.machines.leave)
        atexit.register(stop.set)  # runs first

    def _with_database(self, do: Callable[[], object], pause_seconds: float) -> Chore:
        """It waits for a first course: a service that only runs jobs needs no database."""
        return Chore(lambda: self.database.exists and do(), pause_seconds)
