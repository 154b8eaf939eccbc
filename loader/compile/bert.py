"""Write a model of BERT's kind as ONNX, with its matrices rounded to 8 bits."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from wsd.core.arrays import Floats

# One bit short: without VNNI, a processor sums two products of bytes in 16 bits, and 2 * 255 * 64
# is the most that fits. So no sum saturates, and all processors get the same integers.
LARGEST_WEIGHT = 64

_RUNTIME = "com.microsoft"
_KINDS = ("bert", "roberta", "xlm-roberta")


def is_bert(config: Mapping[str, Any]) -> bool:
    return (
        config["model_type"] in _KINDS
        and config["hidden_act"] == "gelu"
        and config.get("position_embedding_type", "absolute") == "absolute"
        and not config.get("is_decoder")
    )


class Bert:
    """A graph that reads one text. Pieces are looked up outside, in a table that processes share.

    A few dimensions of a state can be so large that rounding wipes out the rest. `peaks` has each
    matrix's greatest input by dimension, and part of that is moved into the matrix (SmoothQuant,
    Xiao et al. 2023).
    """

    def __init__(
        self,
        weights: Mapping[str, Floats],
        config: Mapping[str, Any],
        peaks: Mapping[str, Floats] | None = None,
    ) -> None:
        self._weights, self._config, self._peaks = weights, config, peaks or {}
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def add(self, kind: str, *inputs: Any, outputs: int = 1, **attributes: Any) -> Any:
        """An input is an earlier result's name, or an array."""
        names = [f"{kind}{len(self._nodes)}.{number}" for number in range(outputs)]
        inputs = tuple(x if isinstance(x, str) else self._constant(x) for x in inputs)
        self._nodes.append(helper.make_node(kind, inputs, names, **attributes))
        return names if outputs > 1 else names[0]

    def embedded(self) -> str:
        return str(self.add("Cast", "embedded", to=TensorProto.FLOAT))

    def layers(self, embedded: str, depth: int) -> list[str]:
        """The state after each of the lowest layers."""
        # RoBERTa counts positions from after its padding's number.
        first = 0 if self._config["model_type"] == "bert" else self._config["pad_token_id"] + 1
        positions = self._weights["embeddings.position_embeddings.weight"][first:]
        positions = positions + self._weights["embeddings.token_type_embeddings.weight"][0]
        states = [
            self._normalised("embeddings", embedded, self.add("Gather", positions, "positions"))
        ]
        for number in range(depth):
            states.append(self._layer(states[-1], f"encoder.layer.{number}."))
        return states[1:]

    def linear(self, state: str, *names: str, is_uneven: bool = False) -> str:
        """`is_uneven`: some pieces' inputs dwarf the others', so each is scaled by itself."""
        matrix, bias = (
            np.concatenate([self._weights[f"{name}.{part}"] for name in names])
            for part in ("weight", "bias")
        )
        if names[0] in self._peaks:
            ratios = self._peaks[names[0]].clip(1e-3) / np.abs(matrix).max(axis=0).clip(1e-3)
            # Coarse steps hide the last bits, in which machines differ.
            scales = np.exp2(np.rint(2 * np.log2(ratios)) / 4).astype(np.float32)
            state, matrix = self.add("Mul", state, 1 / scales), matrix * scales
        steps = np.abs(matrix).max(axis=1).clip(1e-9) / LARGEST_WEIGHT
        levels = np.rint(matrix.T / steps).astype(np.int8)
        product = partial(self.add, "DynamicQuantizeMatMul", domain=_RUNTIME)
        if not is_uneven:
            return str(product(state, levels, steps, "", bias))
        sizes = self.add("ReduceMax", self.add("Abs", state), np.array([-1]))
        sizes = self.add("Max", sizes, np.array(1e-9, np.float32))
        even = product(self.add("Mul", state, self.add("Reciprocal", sizes)), levels, steps)
        return str(self.add("Add", self.add("Mul", even, sizes), bias))

    def serialised(self, results: Sequence[str], **lengths: str) -> bytes:
        """`lengths` names each further input of integers, and what it has one for."""
        shape: list[int | str] = [1, "pieces", self._config["hidden_size"]]
        inputs = [helper.make_tensor_value_info("embedded", TensorProto.FLOAT16, shape)]
        inputs += [
            helper.make_tensor_value_info(name, TensorProto.INT64, [length])
            for name, length in {"positions": "pieces", **lengths}.items()
        ]
        outputs = [helper.make_tensor_value_info(x, TensorProto.FLOAT, None) for x in results]
        model = helper.make_model(
            helper.make_graph(self._nodes, "encoder", inputs, outputs, self._constants),
            opset_imports=[helper.make_opsetid("", 18), helper.make_opsetid(_RUNTIME, 1)],
            ir_version=9,
        )
        return bytes(model.SerializeToString())

    def _layer(self, state: str, name: str) -> str:
        asked = self.linear(
            state, *(f"{name}attention.self.{x}" for x in ("query", "key", "value"))
        )
        parts = self.add("Split", asked, axis=-1, num_outputs=3, outputs=3)
        heads = self._config["num_attention_heads"]
        seen = self.add("MultiHeadAttention", *parts, domain=_RUNTIME, num_heads=heads)
        seen = self.linear(seen, f"{name}attention.output.dense")
        state = self._normalised(f"{name}attention.output", seen, state)
        inner = self.add("Gelu", self.linear(state, f"{name}intermediate.dense"), domain=_RUNTIME)
        inner = self.linear(inner, f"{name}output.dense", is_uneven=bool(self._peaks))
        return self._normalised(f"{name}output", inner, state)

    def _normalised(self, name: str, state: str, added: str) -> str:
        scale, shift = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        # The runtime's own fusion of these two, SkipLayerNormalization, is several times slower.
        total, epsilon = self.add("Add", state, added), self._config["layer_norm_eps"]
        return str(self.add("LayerNormalization", total, scale, shift, epsilon=epsilon))

    def _constant(self, values: np.ndarray) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(values, name))
        return name
