"""The fastest arithmetic that a processor has.

That is bfloat16, if it is native, and otherwise float32 sums of weights held in 16 bits. Either
way, a small batch spends its time in laying the weights out for the multiplier, so that is done
once. Torch's only public way to do so is `torch.compile`, which needs a C++ compiler and minutes.
These are the operators that it would call, and tests hold them to `nn.Linear`'s results.
"""

import torch
from torch import Tensor, nn

_USUAL_ROWS = 32


def has_bfloat16() -> bool:
    """Emulated, it is many times slower than float32."""
    features = torch.cpu.get_capabilities()
    return bool(features.get("avx512_bf16") or features.get("amx_bf16"))


class _LaidOut(nn.Linear):
    """For inference alone. `weight` keeps its shape and type, but takes no memory."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__(layer.in_features, layer.out_features, bias=False, device="meta")
        # NaN, so that code which reads it directly cannot give a plausible answer.
        nan = torch.tensor(torch.nan, dtype=layer.weight.dtype)
        self.weight, self.bias = nn.Parameter(nan.expand_as(layer.weight), False), layer.bias

    def weights(self) -> Tensor:
        raise NotImplementedError


class _HalfLinear(_LaidOut):
    """FBGEMM's, on x86."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__(layer)
        self.packed = torch.ops.quantized.linear_prepack_fp16(layer.weight.detach(), layer.bias)

    def forward(self, input: Tensor) -> Tensor:
        output: Tensor = torch.ops.quantized.linear_dynamic_fp16(input, self.packed)
        return output

    def weights(self) -> Tensor:
        weights: Tensor = torch.ops.quantized.linear_unpack_fp16(self.packed)[0]
        return weights.float()


class _BfloatLinear(_LaidOut):
    """oneDNN's."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__(layer)
        self.packed = torch.ops.mkldnn._reorder_linear_weight(layer.weight.detach(), _USUAL_ROWS)

    def forward(self, input: Tensor) -> Tensor:
        multiply = torch.ops.mkldnn._linear_pointwise.default
        output: Tensor = multiply(input, self.packed, self.bias, "none", [], "")
        return output

    def weights(self) -> Tensor:
        weights: Tensor = self.packed.to_dense()
        return weights


class QuickDropout(nn.Dropout):
    """Torch draws a mask one number at a time, on one core. Here each draw serves four."""

    def forward(self, input: Tensor) -> Tensor:
        if not self.training:
            return input
        draws = torch.empty(-(-input.numel() // 4), dtype=torch.int64).random_(-(2**63), None)
        dice = draws.view(torch.int16)[: input.numel()].view(input.shape)
        return (input * (dice >= int(self.p * 2**16) - 2**15)).div_(1 - self.p)


def lay_out(model: nn.Module, *, rounding: bool = False) -> None:
    """Swap in the faster layers, where the hardware allows.

    Without `rounding`, only weights that were saved in 16 bits are taken, so nothing is lost.
    """
    has_fbgemm = "fbgemm" in torch.backends.quantized.supported_engines
    has_onednn = torch.backends.mkldnn.is_available() and has_bfloat16()
    for name in [name for name, layer in model.named_modules() if type(layer) is nn.Linear]:
        layer = model.get_submodule(name)
        assert isinstance(layer, nn.Linear)
        if not (row := layer.weight[0]).is_cpu:
            continue
        if row.dtype == torch.bfloat16 and has_onednn:
            model.set_submodule(name, _BfloatLinear(layer))
        elif row.dtype == torch.float32 and has_fbgemm and (rounding or _fits_16_bits(row)):
            model.set_submodule(name, _HalfLinear(layer))


def restore(model: nn.Module) -> None:
    """Undo `lay_out`, for code that reads or changes the weights."""
    for name, layer in list(model.named_modules()):
        if isinstance(layer, _LaidOut):
            plain = nn.Linear(layer.in_features, layer.out_features, bias=False, device="meta")
            plain.weight, plain.bias = nn.Parameter(layer.weights(), False), layer.bias
            model.set_submodule(name, plain)


def _fits_16_bits(weights: Tensor) -> bool:
    """To within float16's smallest step, below which bfloat16 has finer ones."""
    return torch.allclose(weights.half().float(), weights, rtol=0, atol=2**-24)
