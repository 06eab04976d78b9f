"""`python -m … PREFIX` installs conda-forge's valkey-server there.

A process of its own, because py-rattler can crash as it exits.
"""

import asyncio
import sys
from pathlib import Path

import rattler


async def install(prefix: Path) -> None:
    cache = prefix.with_name(f"{prefix.name}-downloads")
    records = await rattler.solve(
        ["conda-forge"],
        ["valkey-server"],
        gateway=rattler.Gateway(cache_dir=cache / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=cache / "packages", show_progress=False)


if __name__ == "__main__":
    asyncio.run(install(Path(sys.argv[1])))
