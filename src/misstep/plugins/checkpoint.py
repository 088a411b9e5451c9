"""Find out what a model's name or folder stands for, without loading its weights."""

import json
from dataclasses import dataclass, field, replace
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Any

from misstep.core.errors import FatalError, InputError
from misstep.core.secrets import first_line

_CONFIG, _ADAPTER_CONFIG, _TRAINING_NOTES = "config.json", "adapter_config.json", "misstep.json"
_TRAINING = {"trained_by": "run_id", "trained_for": "task", "trained_prompt": "prompt"}
_WEIGHTS = (".safetensors", ".bin")
SPACED = "spaced_reply"
"""In a training record. An adapter whose record lacks it learnt to reply with no space first."""


class UnusableModelError(InputError, FatalError):
    """A model cannot be loaded: bad input, which also stops a run that meets it late."""


@dataclass(frozen=True)
class Checkpoint:
    """A base model, and perhaps a LoRA adapter on it."""

    base: str
    version: str
    """The base's commit on the Hub, or a fingerprint of its folder."""
    revision: str | None = None
    adapter: Path | None = None
    adapter_version: str = ""
    training: dict[str, Any] = field(default_factory=dict, compare=False)
    """For a model that Misstep tuned: by which run, for which task and on which prompt."""
    spaced: bool = field(default=True, compare=False)
    """A reply follows the space that the chat template puts before it. See `SPACED`."""


def locate(name: str | Path, revision: str | None = None) -> Checkpoint:
    """Resolve a Hub name, a model's folder or an adapter's folder."""
    folder = Path(name).expanduser()
    if not folder.is_dir():
        folder = _snapshot(str(name), revision)
        if not (folder / _ADAPTER_CONFIG).is_file():
            return Checkpoint(str(name), version=folder.name, revision=folder.name)
    folder = folder.resolve()
    notes = _read(folder / _TRAINING_NOTES) if (folder / _TRAINING_NOTES).is_file() else {}
    training = {name: notes.get(note) for name, note in _TRAINING.items()}
    spaced = not notes or bool(notes.get(SPACED))
    if (folder / _ADAPTER_CONFIG).is_file():
        return replace(_adapter(folder), training=training, spaced=spaced)
    if not (folder / _CONFIG).is_file():
        raise UnusableModelError(f"{name} holds neither {_CONFIG} nor {_ADAPTER_CONFIG}.")
    version = _fingerprint(folder, read_weights=False)
    return Checkpoint(str(folder), version, training=training, spaced=spaced)


def _adapter(folder: Path) -> Checkpoint:
    config = _read(folder / _ADAPTER_CONFIG)
    base = config.get("base_model_name_or_path")
    # Other kinds change the base's own weights or its input, so they could not share it.
    if config.get("peft_type") != "LORA" or config.get("bias", "none") != "none":
        raise UnusableModelError(f"{folder} is not a plain LoRA adapter. Merge it into its base.")
    if not isinstance(base, str) or not base or (Path(base) / _ADAPTER_CONFIG).exists():
        raise UnusableModelError(f"{folder / _ADAPTER_CONFIG} names no base model.")
    if not any(file.suffix in _WEIGHTS for file in folder.glob("adapter_model.*")):
        raise UnusableModelError(f"{folder} holds no adapter_model.safetensors.")
    return replace(
        locate(base, config.get("revision")),
        adapter=folder,
        adapter_version=_fingerprint(folder, read_weights=True),
    )


def _snapshot(name: str, revision: str | None) -> Path:
    """The Hub cache's folder for a model. A version that is already there is not updated."""
    import huggingface_hub as hub

    try:
        if isinstance(found := hub.try_to_load_from_cache(name, _CONFIG, revision=revision), str):
            return Path(found).parent
        try:
            return Path(hub.hf_hub_download(name, _CONFIG, revision=revision)).parent
        except hub.errors.RemoteEntryNotFoundError:
            hub.hf_hub_download(name, _ADAPTER_CONFIG, revision=revision)
            wanted = ["*.json", "*.jinja", "*.model", "*.txt", "adapter_model.*"]
            return Path(hub.snapshot_download(name, revision=revision, allow_patterns=wanted))
    except Exception as error:
        raise UnusableModelError(
            f"{name} is not a folder, and cannot be had from the Hugging Face Hub "
            f"({first_line(error)}). Check the name; a gated model also needs HF_TOKEN."
        ) from error


def _fingerprint(folder: Path, *, read_weights: bool) -> str:
    """Changes with anything that affects a reply. Hashing a whole base would take a minute."""
    digest = sha256()
    for file in sorted(folder.iterdir()):
        if file.suffix in _WEIGHTS and not read_weights:
            digest.update(f"{file.name} {file.stat().st_size} {file.stat().st_mtime_ns}".encode())
        elif file.suffix in (*_WEIGHTS, ".json", ".jinja", ".model", ".txt"):
            with file.open("rb") as content:
                digest.update(file.name.encode() + file_digest(content, "sha256").digest())
    return digest.hexdigest()[:32]


def _read(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise UnusableModelError(f"Cannot read {path}: {error}") from None
