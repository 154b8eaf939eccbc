"""Merge our adapters into the pretrained BERT, and write the small encoder as ONNX."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from wsd.core.arrays import Floats
from wsd.methods.distilled import outputs as columns
from wsd_loader.compile.bert import Bert


def merged(base: Mapping[str, Floats], trained: Mapping[str, Any]) -> dict[str, Floats]:
    weights = {**base, **trained}
    for name in [name.removesuffix(".up") for name in trained if name.endswith(".up")]:
        # Whole numbers multiply exactly, so that every BLAS gives the same matrix.
        down = np.rint(trained[f"{name}.down"] * trained[f"{name}.down.steps"] * 2.0**24)
        change = trained[f"{name}.up"].astype(np.float64) @ down.astype(np.float64) / 2.0**24
        change *= trained[f"{name}.up.steps"]
        weights[f"{name}.weight"] = (base[f"{name}.weight"] + change).astype(np.float32)
    return weights


def onnx_network(weights: Mapping[str, Floats], config: Mapping[str, Any]) -> bytes:
    """Word pieces are looked up outside it, in a table that processes share."""
    graph = Bert(weights, config)
    cased = graph.add("Add", graph.embedded(), graph.add("Gather", weights["cases"], "cases"))
    states = graph.layers(cased, config["num_hidden_layers"])
    read = [states[number] for number in columns.layers_read(len(states))]
    words = graph.add("Gather", graph.add("Concat", *read, axis=2), "places", axis=1)
    scores = graph.add("Squeeze", graph.linear(words, "head"), np.array([0]))
    ends = [0, *(x.stop for x in (columns.TAG_SCORES, columns.CLASS_SCORES, columns.AS_LAST))]
    ends.append(len(weights["head.bias"]))
    tags, classes, joining, vector = graph.add("Split", scores, np.diff(ends), axis=1, outputs=4)
    chances = graph.add("Softmax", tags), graph.add("Softmax", classes)
    result = graph.add("Concat", *chances, joining, graph.add("LpNormalization", vector), axis=1)
    return graph.serialised([result], cases="pieces", places="words")
