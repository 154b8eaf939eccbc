"""Open the encoder that some sense vectors were made with, in its fastest runtime."""

from wsd.core import settings
from wsd.methods.neural.cache import outdated
from wsd.methods.neural.encoder import Encoder, OnnxNetwork
from wsd.methods.neural.model import check_extra, has_extra, open_model
from wsd.snapshot.parts import Parts


def encoder_of(model: Parts, threads: int) -> Encoder:
    """It takes seconds to ask PyTorch for a GPU, so that is done only if the load found one."""
    about, device = model["about"], settings.device()
    may_have_gpu = device != "cpu" if device else about["had_gpu"] and has_extra()
    if "network" in model and not may_have_gpu:
        return Encoder(model, OnnxNetwork(model, threads))
    check_extra()
    import torch

    from wsd.methods.neural.torch_network import TorchNetwork, chosen_device, fingerprint_of

    found = chosen_device()
    if "network" in model and found.type == "cpu":
        return Encoder(model, OnnxNetwork(model, threads))
    network = open_model(about["name"], download=False)[1]
    if fingerprint_of(network) != about["fingerprint"]:
        raise outdated(about["name"], f"before {about['name']} changed")
    torch.set_num_threads(threads)
    return Encoder(model, TorchNetwork(network, found))
