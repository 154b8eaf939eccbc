"""Learnt maps from the encoder's vectors to one space, in which a use lies near its sense."""

from typing import NamedTuple

import numpy as np

from wsd.core.arrays import Floats
from wsd.snapshot.parts import Parts

_ROWS_AT_ONCE = 64


class Map(NamedTuple):
    mean: Floats
    matrix: Floats

    def project(self, vectors: Floats) -> Floats:
        """To length one. In blocks of one size, since a product's rounding depends on its shape."""
        projected = np.empty((len(vectors), self.matrix.shape[1]), np.float32)
        block = np.zeros((_ROWS_AT_ONCE, len(self.mean)), np.float32)
        for first in range(0, len(vectors), _ROWS_AT_ONCE):
            rows = vectors[first : first + _ROWS_AT_ONCE]
            block[: len(rows)] = rows - self.mean
            projected[first : first + len(rows)] = (block @ self.matrix)[: len(rows)]
        return unit(projected)


class Projection(NamedTuple):
    of_word: Map
    of_entry: Map
    """It takes the vector of an entry's lemmas and that of its definition, side by side."""

    def to_parts(self) -> dict[str, Floats]:
        return {
            f"{name}.{field}": array
            for name, each in self._asdict().items()
            for field, array in each._asdict().items()
        }

    @classmethod
    def from_parts(cls, parts: Parts) -> "Projection":
        return cls(*(Map(*(parts[f"{name}.{x}"] for x in Map._fields)) for name in cls._fields))


def entry_vectors(spans: Floats) -> Floats:
    return spans.reshape(-1, 2 * spans.shape[1])


def unit(vectors: Floats) -> Floats:
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]
    return np.asarray(vectors / np.maximum(lengths, np.float32(1e-9)))
