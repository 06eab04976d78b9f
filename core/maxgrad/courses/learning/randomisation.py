"""Block randomisation: each block of learners holds every arm twice, in a shuffled order."""

from hashlib import sha256

EACH_ARM_IN_A_BLOCK = 2


def arm_for(enrolled: int, arms: int, seed: int) -> int:
    """The arm of the learner who arrives after `enrolled` others."""
    size = arms * EACH_ARM_IN_A_BLOCK
    block, within = divmod(enrolled, size)
    # Shuffled by a hash, which unlike `random` is sure to stay the same in every Python.
    order = sorted(range(size), key=lambda n: sha256(f"{seed} {block} {n}".encode()).digest())
    return order[within] % arms
