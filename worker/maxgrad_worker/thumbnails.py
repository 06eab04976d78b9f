"""The task that makes the small pictures for browsing a job's images."""

import math
from pathlib import Path

from maxgrad import pipeline
from maxgrad.jobs import thumbnails
from maxgrad.jobs.files import load_bundle
from maxgrad.jobs.thumbnails import BATCH
from maxgrad.pipeline.assembly import THUMBNAIL_SIZE
from maxgrad.pipeline.bank_reading import reading_again
from maxgrad.pipeline.display_copies import save_display_copies
from maxgrad_worker.messages import Succeeded
from maxgrad_worker.side_job import SideJob

_BATCHES_AHEAD = 10  # while the dataset is open, for the pages that will be asked for next


def make_thumbnails(job: SideJob) -> Succeeded:
    store, folder, out = job.store, job.task.folder, job.task.scratch / "thumbnails"
    order = thumbnails.load_order(store, folder)
    bundle = load_bundle(store, order.bundle)
    with job.access(order.job) as access:
        request = reading_again(job.request, order.job, bundle)
        dataset = pipeline.read(request, access, job.task.scratch, job.progress)
    entries, items = thumbnails.browsable(bundle), {item.digest: item for item in dataset.items}
    # The owner must be able to read any name that is burned into a picture.
    size = job.request.display_size if bundle.result.dataset.burned_in_text else THUMBNAIL_SIZE
    count = math.ceil(len(entries) / BATCH)
    ahead = [(order.batches[-1] + 1 + step) % count for step in range(_BATCHES_AHEAD)]
    for batch in dict.fromkeys([*order.batches, *ahead]):
        if thumbnails.has_batch(store, folder, batch):
            continue
        numbered = enumerate(entries[batch * BATCH : (batch + 1) * BATCH], batch * BATCH)
        found = {number: items[it.digest] for number, it in numbered if it.digest in items}
        copies = save_display_copies(found.values(), out, job.models, job.progress, size)
        pictures = {
            f"{number}{Path(url).suffix}": (out / url).read_bytes()
            for number, item in found.items()
            if (url := copies.image(item).image_url)
        }
        thumbnails.save_batch(store, folder, batch, pictures)
    return Succeeded(bundle=folder)
