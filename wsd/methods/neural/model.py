"""Name, find and open a Hugging Face model."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from shlex import quote
from typing import Any

from wsd.core.errors import EncoderError

DEFAULT_ENCODER = "FacebookAI/roberta-base"
_SHORT_NAMES = {"default": DEFAULT_ENCODER, "large": "FacebookAI/roberta-large"}


def has_extra() -> bool:
    return bool(find_spec("torch") and find_spec("transformers"))


def check_extra() -> None:
    if not has_extra():
        raise EncoderError('the encoder needs PyTorch: in a clone, run pip install ".[neural]"')


def full_name(name: str) -> str:
    """A folder's absolute path, so that a run finds it from anywhere."""
    if name in _SHORT_NAMES:
        return _SHORT_NAMES[name]
    folder = Path(name).expanduser()
    return str(folder.resolve()) if name and folder.is_dir() else name


def load_command(name: str) -> str:
    short = next((short for short, full in _SHORT_NAMES.items() if full == name), name)
    return f"`wsd load --encoder {quote(short)}`"


def open_model(name: str, download: bool) -> tuple[Any, Any]:
    """Its tokeniser and network. Code that comes with a model is never run."""
    import transformers

    with _opening(name, download):
        source = name if download else _folder_of(name)
        config = transformers.AutoConfig.from_pretrained(source, trust_remote_code=False)
        if type(config) not in transformers.MODEL_FOR_MASKED_LM_MAPPING or getattr(
            config, "is_encoder_decoder", False
        ):
            raise EncoderError(f"{name} is a {config.model_type} model, not an encoder like BERT")
        tokeniser = transformers.AutoTokenizer.from_pretrained(source, trust_remote_code=False)
        network, report = transformers.AutoModel.from_pretrained(
            source, dtype="float32", output_loading_info=True, trust_remote_code=False
        )
    # Transformers makes up what a folder lacks: random weights, or a vocabulary without words.
    if any(not key.startswith("pooler.") for key in report["missing_keys"]):
        raise EncoderError(f"{name} lacks some of its weights; save the whole model again")
    if not tokeniser.is_fast or len(tokeniser) <= len(tokeniser.all_special_ids):
        raise EncoderError(f"{name} has no tokenizer.json; save its tokeniser beside it")
    return tokeniser, network


def _folder_of(name: str) -> Path:
    """Given a name, Transformers contacts the Hub even under `local_files_only`."""
    from huggingface_hub import try_to_load_from_cache

    if Path(name).is_absolute():
        return Path(name).resolve(strict=True)
    config = try_to_load_from_cache(name, "config.json")
    if not isinstance(config, str):
        raise FileNotFoundError(name)
    return Path(config).parent


@contextmanager
def _opening(name: str, download: bool) -> Iterator[None]:
    """Without the library's reports, and with its many errors as one."""
    from transformers import logging

    verbosity, had_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    if not (download and sys.stderr.isatty()):
        logging.disable_progress_bar()
    try:
        yield
    except EncoderError:
        raise
    except Exception as error:
        if not download:
            raise EncoderError(
                f"the model {name} is missing or damaged; restore it with {load_command(name)}"
            ) from error
        cause = str(error).strip().partition("\n")[0]
        raise EncoderError(
            f"'{name}' is no folder with a model, nor a model that Hugging Face serves ({cause})"
        ) from error
    finally:
        logging.set_verbosity(verbosity)
        if had_bars:
            logging.enable_progress_bar()
