from importlib.util import find_spec

import pytest

from tests.support.needs import unavailable


@pytest.fixture(scope="session", autouse=True)
def neural_extra():
    if find_spec("torch") is None:
        unavailable("the neural extra")
    import torch

    # These networks are tiny, and more threads only fight the other test processes.
    torch.set_num_threads(1)
