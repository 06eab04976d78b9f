"""A lease on each running task and a heartbeat from each worker show what is still alive."""

from redis import Redis

from maxgrad.contract.job import Progress
from maxgrad.jobs import keys
from maxgrad.jobs.connection import redis_time, text
from maxgrad.jobs.record import Ticket

_NOW = "local time = redis.call('TIME'); local now = time[1] + time[2] / 1e6\n"

_RENEW = """
if not redis.call('ZSCORE', KEYS[1], ARGV[1]) then return 0 end
redis.call('ZADD', KEYS[1], now + ARGV[2], ARGV[1])
redis.call('HSET', KEYS[2], ARGV[1], ARGV[3])
return 1
"""

# A gap between heartbeats means that Redis was down, or that no worker ran. Nobody could renew a
# lease then, so no lease counts as lapsed until one whole lease period after the gap.
_HEARTBEAT = """
local lease = tonumber(ARGV[2])
local last = tonumber(redis.call('HGET', KEYS[1], 'last'))
if not last or now - last > lease / 2 then redis.call('HSET', KEYS[1], 'since', now) end
redis.call('HSET', KEYS[1], 'last', now)
if ARGV[3] == '1' then redis.call('ZADD', KEYS[2], now + lease, ARGV[1]) end
redis.call('ZREMRANGEBYSCORE', KEYS[2], '-inf', now)
if now - redis.call('HGET', KEYS[1], 'since') < lease then return {} end
return redis.call('ZRANGEBYSCORE', KEYS[3], '-inf', now)
"""


class Leases:
    def __init__(self, redis: Redis, seconds: float) -> None:
        self._redis = redis
        self._seconds = seconds
        self._renew = redis.register_script(_NOW + _RENEW)
        self._heartbeat = redis.register_script(_NOW + _HEARTBEAT)

    def renew(self, ticket: Ticket, progress: Progress) -> bool:
        """False when the task is no longer this ticket's: canceled, failed or given to another."""
        names = [keys.LEASES, keys.progress(ticket.job_id)]
        return bool(self._renew(names, [str(ticket), self._seconds, progress.model_dump_json()]))

    def heartbeat(self, worker: str, *, ready: bool) -> list[Ticket]:
        """Note that this worker is alive. Returns the tickets whose leases have lapsed."""
        names = [keys.HEARTBEAT, keys.WORKERS, keys.LEASES]
        lapsed = self._heartbeat(names, [worker, self._seconds, int(ready)])
        return [Ticket.parse(ticket) for ticket in lapsed]

    def drop(self, ticket: Ticket) -> None:
        self._redis.zrem(keys.LEASES, str(ticket))

    def leave(self, worker: str) -> None:
        self._redis.zrem(keys.WORKERS, worker)

    def live_names(self) -> set[str]:
        names = self._redis.zrangebyscore(keys.WORKERS, redis_time(self._redis), "+inf")
        return {text(name) for name in names}

    def live_workers(self) -> int:
        return int(self._redis.zcount(keys.WORKERS, redis_time(self._redis), "+inf"))
