import numpy as np

from signkeys.synthetic.camera import random_camera
from signkeys.synthetic.film import sign
from signkeys.synthetic.style import random_style


def test_the_synthetic_signer_is_seeded():
    rng = np.random.default_rng(0)
    style, camera = random_style(rng, 30), random_camera(rng)
    first, again, other = (sign(list("jazzy wolf"), style, camera, seed=seed) for seed in (1, 1, 2))
    assert np.array_equal(first, again, equal_nan=True)
    assert not np.array_equal(first, other, equal_nan=True)
