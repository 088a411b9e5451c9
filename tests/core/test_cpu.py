from random import Random

import pytest
import torch

from misstep.core.bands import bands
from misstep.core.cpu import QuickDropout, has_bfloat16, lay_out, restore
from support.tiny_models import HAS_FBGEMM


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize(
    ("dtype", "is_swapped"), [(torch.float32, HAS_FBGEMM), (torch.bfloat16, has_bfloat16())]
)
def test_a_layer_that_is_laid_out_multiplies_as_before_and_is_restored(dtype, is_swapped, bias):
    torch.manual_seed(0)
    plain = torch.nn.Linear(70, 45, bias=bias).bfloat16().to(dtype).requires_grad_(False)
    model = torch.nn.Sequential(plain)
    lay_out(model)
    assert (model[0] is not plain) == is_swapped
    tolerance = {"atol": 0.02 if dtype == torch.bfloat16 else 1e-5, "rtol": 0}
    for shape in [(1, 70), (1, 33, 70), (3, 200, 70)]:
        whole = torch.randn(shape, dtype=dtype)
        for given in whole, whole.mT.contiguous().mT:
            torch.testing.assert_close(model(given), plain(given), **tolerance)
    restore(model)
    assert type(model[0]) is torch.nn.Linear
    torch.testing.assert_close(model[0].state_dict(), plain.state_dict(), atol=1e-7, rtol=0)


@pytest.mark.parametrize("chance", [0.05, 0.5, 0.9])
def test_dropout_drops_its_share_independently_and_keeps_the_mean(chance):
    torch.manual_seed(0)
    ones, layer = torch.ones(3, 333_333, requires_grad=True), QuickDropout(chance)
    output = layer(ones)
    dropped = output == 0
    assert dropped.float().mean() == pytest.approx(chance, abs=0.002)
    both = dropped[:, 1:] & dropped[:, :-1]
    assert both.float().mean() == pytest.approx(chance**2, abs=0.002)
    assert output.mean().item() == pytest.approx(1, abs=0.01)
    output.sum().backward()
    assert torch.equal(ones.grad, output)
    assert layer.eval()(ones) is ones


def test_bands_hold_every_place_once_and_know_their_longest():
    dice = Random(0)
    for _ in range(100):
        lengths = [dice.randrange(1, 60) for _ in range(dice.randrange(1, 30))]
        found = bands(lengths, dice.randrange(40))
        assert [length for band, _ in found for length in lengths[band]] == lengths
        assert all(max(lengths[band]) == longest for band, longest in found)
    assert bands([10, 11, 12, 40], 8) == [(slice(0, 3), 12), (slice(3, 4), 40)]
