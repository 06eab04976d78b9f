import numpy as np
from PIL import Image

from maxgrad.datasets.demo import SPECIES, draw_moth, draw_moths


def drawn(folder, count, seed=0):
    draw_moths(folder, count, seed)
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.glob("*/*")}


def test_each_species_gets_a_folder_of_different_pictures(tmp_path):
    files = drawn(tmp_path, 3)

    assert sorted(path.name for path in tmp_path.iterdir()) == sorted(SPECIES)
    assert len(set(files.values())) == 3 * len(SPECIES)
    with Image.open(tmp_path / next(iter(files))) as picture:
        assert (picture.format, picture.mode, picture.size) == ("JPEG", "RGB", (320, 320))


def test_the_seed_decides_the_pictures_and_a_smaller_count_draws_the_first_ones(tmp_path):
    two = drawn(tmp_path / "two", 2)

    assert drawn(tmp_path / "one", 1).items() < two.items()
    assert not set(drawn(tmp_path / "other", 1, seed=1).values()) & set(two.values())


def test_a_mask_covers_only_the_marks_that_the_rival_lacks():
    moth = draw_moth("Dune Pilgrim", 1)
    itself, forewings, hindwings, both = (
        np.asarray(moth.telling_marks(rival)) > 0 for rival in SPECIES
    )

    assert not itself.any()
    assert not (forewings & hindwings).any()
    assert np.array_equal(forewings | hindwings, both)
    assert 0.01 < both.mean() < 0.1


def test_masks_follow_the_marks_through_every_pose():
    for species in SPECIES:
        for number in range(1, 4):
            moth = draw_moth(species, number)
            grey = np.asarray(moth.picture.convert("L"))
            marks = np.any([np.asarray(moth.telling_marks(rival)) for rival in SPECIES], axis=0)
            beside = np.roll(marks, (-25, 0), axis=(0, 1)) & ~marks

            # Every mark is edged in soot, and the wing around it is pale.
            assert np.median(grey[marks]) < np.median(grey[beside]) - 20
