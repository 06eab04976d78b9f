"""A job on a sample of a large dataset."""

from functools import partial
from pathlib import Path

from benchmarks.speed.measuring import Row, Times, figure, race, speed_up
from benchmarks.speed.pictures import CLASSES, small_pictures
from benchmarks.speed.service import teach_anew, warm_service
from benchmarks.speed.stock import StockLoop


def on_a_sample(count: int, per_class: int, stock_count: int, keep_in: Path) -> list[Row]:
    """The stock loop embeds only `stock_count` images, and its time is scaled up to `count`."""
    folders = {size: small_pictures(size, keep_in) for size in (count, count // 10, stock_count)}
    stock = StockLoop()
    with warm_service(keep_in) as service:

        def sampled(size: int) -> None:
            result = teach_anew(service, {"uri": str(folders[size]), "sample": per_class})
            if result.dataset.images != CLASSES * per_class:
                raise RuntimeError("the job did not use a whole sample")

        contenders = {
            "large": partial(sampled, count),
            "small": partial(sampled, count // 10),
            "stock": partial(stock.embed, folders[stock_count]),
        }
        times = race(contenders, repeats=1)
    large, small, part = times["large"], times["small"], times["stock"].median
    growth = large.median / small.median
    return [
        speed_up(
            "A sampled job, against the stock loop on all the images",
            large,
            Times([part * count / stock_count]),
            f"{count:,} small generated images of {CLASSES} classes, {per_class} of each; the "
            f"stock loop **extrapolated** from {figure(part)} s on {stock_count:,}",
        ),
        Row(
            "A sampled job on 10× the images: time",
            f"{figure(growth)}×",
            f"{count:,} images against {count // 10:,}: {large} against {small}",
        ),
    ]
