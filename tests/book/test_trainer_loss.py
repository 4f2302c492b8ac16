"""Chapter 10's `trainer_loss`, run from the chapter's own cell."""

import re

import autograd.numpy as anp
import numpy as np
import pytest
from autograd import value_and_grad
from bookglue.paths import BOOK

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.fixture(scope="module")
def loss():
    """The loss and its gradient."""
    chapter, names = (BOOK / "10-the-loss.md").read_text(), {"anp": anp}
    exec(re.search(r"def trainer_loss.*?(?=```)", chapter, re.S)[0], names)
    return value_and_grad(names["trainer_loss"])


@pytest.mark.parametrize("beta", [0, 0.1])
@pytest.mark.parametrize("kind", [bool, int, np.float32])
@pytest.mark.parametrize("junk", [-100, -np.inf, np.nan])
@pytest.mark.parametrize("spoilt", [[0], [1], [2], [0, 1]])
def test_a_masked_token_counts_for_nothing(loss, beta, kind, junk, spoilt):
    logs = np.full((3, 1, 2), -1, np.float32)
    logs[spoilt, 0, 1] = junk
    value, slope = loss(*logs, np.ones((1, 1), np.float32), np.array([[1, 0]], kind), beta)
    assert value == -1
    assert slope.tolist() == [[-1, 0]]


@pytest.mark.parametrize("beta", [0, 0.1])
def test_an_empty_mask_gives_zero(loss, beta):
    logp = np.float32([[-1, -100]])
    value, slope = loss(logp, logp, logp / 100, np.ones((1, 1)), np.zeros((1, 2)), beta)
    assert value == 0
    assert slope.tolist() == [[0, 0]]


@pytest.mark.parametrize("ref_logp", [None, np.float32([[-1]])])
def test_without_a_penalty_the_reference_is_not_read(loss, ref_logp):
    logp, one = np.float32([[-100]]), np.ones((1, 1), np.float32)
    value, slope = loss(logp, logp, ref_logp, one, one)
    assert (value, slope.item()) == (-1, -1)


@pytest.mark.parametrize("beta", [0, 0.3])
def test_the_gradient_is_the_one_worked_by_hand(loss, beta):
    rng = np.random.default_rng(0)
    logp, old, ref = -rng.random((3, 20, 5))
    D, mask = rng.normal(size=(20, 1)), rng.integers(2, size=(20, 5))
    ratio = np.exp(logp - old)
    pushing = np.where(D > 0, ratio < 1.2, ratio > 0.8)
    assert 0 < pushing.mean() < 1
    slope = ratio * (-D * pushing + beta * (logp - ref))
    assert np.allclose(loss(logp, old, ref, D, mask, beta)[1], slope * mask / mask.sum())
