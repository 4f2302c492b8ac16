"""What Chapter 10 says of PyTorch, run from the chapter's own text."""

import re

import numpy as np
import pytest
import torch
from bookglue.paths import BOOK

from bandit_lib import score, softmax

CHAPTER = (BOOK / "10-the-loss.md").read_text()
NAMES = {"anp": torch}
exec(re.search(r"def trainer_loss.*?(?=```)", CHAPTER, re.S)[0], NAMES)
trainer_loss = NAMES["trainer_loss"]


@pytest.mark.parametrize("A", range(3))
def test_the_listing_makes_our_update_even_if_the_baseline_depends_on_the_policy(A):
    start, q, R = np.array([1.0, 0.0, -1.0]), np.array([1.0, 2.0, 3.0]), 2.5
    H, pi = torch.tensor(start, requires_grad=True), softmax(start)
    B, optimiser = torch.softmax(H, -1) @ torch.tensor(q), torch.optim.SGD([H], lr=0.3)
    (listing,) = re.findall(r"```python\n(.*?)```", CHAPTER, re.S)
    exec(listing, {"torch": torch, "H": H, "A": A, "R": R, "B": B, "optimiser": optimiser})
    assert np.allclose(H.detach().numpy(), start + 0.3 * (R - pi @ q) * score(pi, A))


def test_the_whole_loss_is_pytorch_when_torch_is_written_for_anp():
    rng = np.random.default_rng(0)
    logp, old, ref = -rng.random((3, 20, 5))
    D, mask = rng.normal(size=(20, 1)), rng.integers(2, size=(20, 5))
    live = torch.tensor(logp, requires_grad=True)
    trainer_loss(live, *map(torch.tensor, (old, ref, D, mask)), beta=0.3).backward()

    ratio = np.exp(logp - old)
    pushing = np.where(D > 0, ratio < 1.2, ratio > 0.8)
    assert 0 < pushing.mean() < 1
    slope = ratio * (-D * pushing + 0.3 * (logp - ref))
    assert np.allclose(live.grad.numpy(), slope * mask / mask.sum())


@pytest.mark.parametrize("beta", [0, 0.3])
@pytest.mark.parametrize("kind", [torch.bool, torch.int64, torch.float32])
@pytest.mark.parametrize(("mask", "value", "slope"), [([1, 0], -1, [-1, 0]), ([0, 0], 0, [0, 0])])
def test_a_masked_token_cannot_spoil_the_loss(mask, value, slope, kind, beta):
    logp = torch.tensor([[-1.0, -100]], requires_grad=True)
    for old, ref in [([-1.0, -100], [-1.0, 0]), ([-1.0, -200], [-1.0, -100])]:  # exp(100) overflows
        arrays = torch.tensor([old]), torch.tensor([ref]), torch.ones(1, 1)
        loss = trainer_loss(logp, *arrays, torch.tensor([mask], dtype=kind), beta)
        assert loss.item() == value
        assert torch.autograd.grad(loss, logp)[0].tolist() == [slope]
