"""Turn marked texts into contextual vectors with a frozen model."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np
from tokenizers import Tokenizer

from wsd.core.arrays import Floats
from wsd.core.onnx import session_of
from wsd.core.threads import map_in_threads
from wsd.methods.neural.texts import Marked
from wsd.snapshot.parts import Parts

LONGEST_WINDOW = 256
_TASK_PIECES = 100


def layers_read(depth: int) -> tuple[range, range]:
    """The fourth and the fifth sixth of a model. Its top layers serve the guessing of masked words
    more than meaning, and are never run."""
    low, middle, top = (depth * sixths // 6 for sixths in (3, 4, 5))
    return range(low, max(middle, low + 1)), range(middle, max(top, middle + 1))


class Window(NamedTuple):
    """What a network reads at once. The lists after `pieces` have an item for each marked piece."""

    pieces: list[int]
    places: list[int]
    spans: list[int]
    shares: list[float]


class Network(Protocol):
    hardware: str

    def states(self, windows: Sequence[Window]) -> Iterable[Floats]:
        """For each window and place: the means of the two runs of layers, side by side."""


class OnnxNetwork:
    """A call reads one window: 8-bit rounding goes by the whole input, so that windows read
    together would change each other's vectors."""

    hardware = "CPU"

    def __init__(self, model: Parts, threads: int) -> None:
        self._session, self._embeddings = session_of(model["network"]), model["embeddings"]
        self._threads = threads

    def states(self, windows: Sequence[Window]) -> Iterable[Floats]:
        return map_in_threads(
            self._read, windows, self._threads, lambda window: len(window.pieces), _TASK_PIECES
        )

    def _read(self, window: Window) -> Floats:
        inputs = {
            "embedded": self._embeddings[window.pieces][None],
            "positions": np.arange(len(window.pieces)),
            "places": np.array(window.places),
        }
        return np.asarray(self._session.run(None, inputs)[0][0])


class Encoder:
    """A span's vector is the mean of its pieces' states."""

    def __init__(self, model: Parts, network: Network) -> None:
        self.model, self.network = model, network
        self.name: str = model["about"]["name"]
        self.fingerprint: str = model["about"]["fingerprint"]
        self.width: int = 2 * model["about"]["width"]
        self._tokeniser = Tokenizer.from_buffer(model["tokeniser"].tobytes())
        self._tokeniser.no_padding()
        self._tokeniser.no_truncation()
        self._tokeniser.encode_special_tokens = True
        sample = self._tokeniser.encode("a")
        word = sample.special_tokens_mask.index(0)
        self._opening, self._closing = sample.ids[:word], sample.ids[word + 1 :]
        self._room = model["about"]["longest"] - len(self._opening) - len(self._closing)

    def encode(self, texts: Sequence[Marked]) -> Floats:
        """A row for each span."""
        sums = np.zeros((sum(len(text.spans) for text in texts), self.width), np.float32)
        windows = list(self.windows(texts))
        for window, states in zip(windows, self.network.states(windows), strict=True):
            for span, share, state in zip(window.spans, window.shares, states, strict=True):
                sums[span] += share * state
        return sums.astype(np.float16)

    def windows(self, texts: Sequence[Marked]) -> Iterator[Window]:
        """A long text is read in overlapping windows, and each piece near the middle of one."""
        span, stride = 0, self._room // 2
        for marked in texts:
            cut = self._tokeniser.encode(marked.text, add_special_tokens=False)
            ids, found = cut.ids, defaultdict(list)
            for pieces in _pieces_of(marked, cut.offsets):
                for piece in pieces:
                    start = piece - piece % stride - stride // 2
                    start = max(min(start, len(ids) - self._room), 0)
                    found[start].append((len(self._opening) + piece - start, span, 1 / len(pieces)))
                span += 1
            for start, rows in found.items():
                read = [*self._opening, *ids[start : start + self._room], *self._closing]
                yield Window(read, *map(list, zip(*rows, strict=True)))


def _pieces_of(marked: Marked, offsets: list[tuple[int, int]]) -> Iterator[Sequence[int]]:
    """For each span, the pieces in it; of those, the ones with a letter or digit if any."""
    starts, ends = [start for start, _ in offsets], [end for _, end in offsets]
    for start, end in marked.spans:
        pieces = range(bisect_right(ends, start), bisect_left(starts, end))
        yield [
            piece
            for piece in pieces
            if any(map(str.isalnum, marked.text[starts[piece] : ends[piece]]))
        ] or pieces
