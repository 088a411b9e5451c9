"""The fastest arithmetic that a processor has.

That is bfloat16, if it is native. Otherwise a small batch spends its time in fetching float32
weights and laying them out for the multiplier. On x86, torch's FBGEMM can lay them out once and
hold them in 16 bits, while the sums stay in float32.
"""

import torch
from torch import Tensor, nn


def has_bfloat16() -> bool:
    """Emulated, it is many times slower than float32."""
    features = torch.cpu.get_capabilities()
    return bool(features.get("avx512_bf16") or features.get("amx_bf16"))


class _HalfLinear(nn.Linear):
    """For inference alone. `weight` keeps its shape and type, but takes no memory."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__(layer.in_features, layer.out_features, bias=False, device="meta")
        self.packed = torch.ops.quantized.linear_prepack_fp16(layer.weight.detach(), layer.bias)
        # NaN, so that code which reads it directly cannot give a plausible answer.
        self.weight = nn.Parameter(torch.tensor(torch.nan).expand_as(layer.weight), False)

    def forward(self, input: Tensor) -> Tensor:
        output: Tensor = torch.ops.quantized.linear_dynamic_fp16(input, self.packed)
        return output

    def restored(self) -> nn.Linear:
        weight, bias = torch.ops.quantized.linear_unpack_fp16(self.packed)
        layer = nn.Linear(self.in_features, self.out_features, bias=False, device="meta")
        layer.weight, layer.bias = nn.Parameter(weight.float(), False), bias
        return layer


class QuickDropout(nn.Dropout):
    """Torch draws a mask one number at a time, on one core. Here each draw serves four."""

    def forward(self, input: Tensor) -> Tensor:
        if not self.training:
            return input
        draws = torch.empty(-(-input.numel() // 4), dtype=torch.int64).random_(-(2**63), None)
        dice = draws.view(torch.int16)[: input.numel()].view(input.shape)
        return (input * (dice >= int(self.p * 2**16) - 2**15)).div_(1 - self.p)


def halve(model: nn.Module, *, rounding: bool = False) -> None:
    """Swap in the faster layers, where the hardware allows.

    Without `rounding`, only weights that were saved in 16 bits are taken, so nothing is lost.
    """
    if "fbgemm" not in torch.backends.quantized.supported_engines:
        return
    for name in [name for name, layer in model.named_modules() if type(layer) is nn.Linear]:
        layer = model.get_submodule(name)
        assert isinstance(layer, nn.Linear)
        row = layer.weight[0]
        if row.is_cpu and row.dtype == torch.float32 and (rounding or _fits_16_bits(row)):
            model.set_submodule(name, _HalfLinear(layer))


def restore(model: nn.Module) -> None:
    """Undo `halve`, for code that reads or changes the weights."""
    for name, layer in list(model.named_modules()):
        if isinstance(layer, _HalfLinear):
            model.set_submodule(name, layer.restored())


def _fits_16_bits(weights: Tensor) -> bool:
    """To within float16's smallest step, below which bfloat16 has finer ones."""
    return torch.allclose(weights.half().float(), weights, rtol=0, atol=2**-24)
