"""Make an encoder of a Hugging Face model, with all that a run needs of that model."""

from typing import Any

import numpy as np
import torch

from wsd.core.arrays import Floats
from wsd.core.progress import step
from wsd.core.settings import usable_cores
from wsd.methods.neural.encoder import LONGEST_WINDOW, Encoder, OnnxNetwork, layers_read
from wsd.methods.neural.model import full_name, open_model
from wsd.methods.neural.torch_network import PADDED_TO, TorchNetwork, chosen_device, fingerprint_of
from wsd_loader.compile.bert import Bert, is_bert

# It shows which dimensions of the states are large. Those hardly depend on the text.
_SAMPLE = (
    """ The committee met on Tuesday, but couldn't agree on how the $4.5 million should be spent.
    "We have waited long enough," she said. Outside, rain ran down the old stone walls; a dog barked
    twice, and somebody slammed a door. Cells divide faster when the gene is switched off (see Table
    2). Why does the page crash after I click Save? Great battery life, awful screen - I sent it
    back! He had been born in 1871 near the coast, where his father kept bees and mended nets.""",
    " ladder, run, ravel: a row of stitches that has come undone",
    " slowly: without haste",
    " they tied the boat up",
)


def open_encoder(name: str) -> Encoder:
    """It runs in ONNX Runtime, unless there is a GPU or the model is of another kind than BERT."""
    name, device = full_name(name), chosen_device()
    with step(f"Opening the model {name}"):
        tokeniser, network = open_model(name, download=True)
        config = network.config.to_dict()
        # RoBERTa keeps two of its positions for itself.
        longest = min(LONGEST_WINDOW, config["max_position_embeddings"] - 2)
        about = {
            "name": name,
            "fingerprint": fingerprint_of(network),
            "width": network.config.hidden_size,
            "longest": longest - longest % PADDED_TO,
            "had_gpu": device.type != "cpu",
        }
        cutter = np.frombuffer(tokeniser.backend_tokenizer.to_str().encode(), np.uint8)
        model: dict[str, Any] = {"about": about, "tokeniser": cutter}
        if is_bert(config):
            texts = [" " + " ".join(text.split()) for text in _SAMPLE]
            model |= _as_onnx(network, config, [x[:longest] for x in tokeniser(texts)["input_ids"]])
        if about["had_gpu"] or not is_bert(config):
            return Encoder(model, TorchNetwork(network, device))
        del network
        return Encoder(model, OnnxNetwork(model, usable_cores()))


def _as_onnx(network: Any, config: dict[str, Any], sample: list[list[int]]) -> dict[str, Floats]:
    weights = {name: tensor.numpy() for name, tensor in network.state_dict().items()}
    graph, runs = (
        Bert(weights, config, _peaks(network, sample)),
        layers_read(config["num_hidden_layers"]),
    )
    states = graph.layers(graph.embedded(), runs[-1].stop)
    means = (
        graph.add("Mean", *(graph.add("Gather", states[n], "places", axis=1) for n in run))
        for run in runs
    )
    written = graph.serialised([graph.add("Concat", *means, axis=2)], places="marked")
    return {
        "network": np.frombuffer(written, np.uint8),
        "embeddings": weights["embeddings.word_embeddings.weight"].astype(np.float16),
    }


@torch.inference_mode()
def _peaks(network: Any, sample: list[list[int]]) -> dict[str, Floats]:
    peaks: dict[str, Floats] = {}
    names = {x: name for name, x in network.named_modules() if isinstance(x, torch.nn.Linear)}

    def note(module: Any, inputs: Any) -> None:
        found = inputs[0].abs().flatten(0, -2).amax(0).numpy()
        peaks[names[module]] = np.maximum(found, peaks.get(names[module], 0))

    hooks = [module.register_forward_pre_hook(note) for module in names]
    for pieces in sample:
        network(torch.tensor([pieces]))
    for hook in hooks:
        hook.remove()
    return peaks
