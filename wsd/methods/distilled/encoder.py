"""Run the small encoder with ONNX Runtime."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain

import numpy as np
from tokenizers import Tokenizer

from wsd.core.arrays import Floats
from wsd.core.onnx import session_of
from wsd.methods.distilled import outputs as columns
from wsd.snapshot.schema import EncoderParts
from wsd.text.forms import UNCASED, Form, case_of
from wsd.text.labels import Judgement
from wsd.text.phrases import PHRASE_KINDS, Phrase

# A longer sentence is read in even parts. The model learnt from few that are longer.
_MOST_WORDS, _MOST_PIECES = 100, 256


class SmallEncoder:
    """A call reads one sentence: 8-bit rounding goes by the whole input, so that sentences read
    together would change each other's scores."""

    def __init__(self, parts: EncoderParts, threads: int) -> None:
        self._session, self.threads = session_of(parts.network), threads
        self._embeddings, self._joining = parts.embeddings, parts.joining
        self._pieces = Pieces(parts.tokeniser.tobytes())

    def judge(self, forms: Sequence[Form], phrases: Sequence[Phrase]) -> Judgement:
        found = self.read([form.spelling for form in forms])[1:]
        joins = []
        for first, last, _, kind in phrases:
            products = found[first, columns.AS_FIRST] * self._joining[PHRASE_KINDS.index(kind)]
            score = float(products @ found[last, columns.AS_LAST]) / columns.JOINING_WIDTH
            joins.append((1 + math.tanh(score / 2)) / 2)
        return Judgement(
            found[:, columns.TAG_SCORES],
            found[:, columns.CLASS_SCORES],
            joins,
            found[:, columns.VECTOR],
        )

    def classes_and_vectors(self, words: Sequence[str]) -> tuple[Floats, Floats]:
        found = self.read(words)[1:]
        return found[:, columns.CLASS_SCORES], found[:, columns.VECTOR]

    def read(self, words: Sequence[str]) -> Floats:
        """A row for the whole text, and then one for each word. Tags and classes are chances."""
        pieces = list(map(self._pieces.of, words))
        row = len(self._pieces.opening)
        starts = list(accumulate((len(word) // row for word in pieces), initial=1))
        if len(words) > _MOST_WORDS or starts[-1] > _MOST_PIECES:
            half = len(words) // 2
            return np.vstack([self.read(words[:half]), self.read(words[half:])[1:]])
        packed = b"".join(chain([self._pieces.opening], pieces, [self._pieces.closing]))
        numbers, cases = np.frombuffer(packed, np.int64).reshape(-1, 2).T
        inputs = {
            "embedded": self._embeddings[numbers][None],
            "cases": np.ascontiguousarray(cases),
            "positions": np.arange(len(numbers)),
            "places": np.array([0, *starts[:-1]]),
        }
        return np.asarray(self._session.run(None, inputs)[0])


class Pieces:
    """Cuts words up. A piece is its number and its word's case, as two integers of 64 bits."""

    def __init__(self, tokeniser: bytes) -> None:
        self._tokeniser = Tokenizer.from_buffer(tokeniser)
        self._tokeniser.no_padding()
        self._tokeniser.enable_truncation(columns.MOST_PIECES_OF_A_WORD)
        self._tokeniser.encode_special_tokens = True
        self.opening, self.closing = (
            np.array([piece, UNCASED]).tobytes() for piece in self._tokeniser.encode("").ids
        )
        unknown = map(self._tokeniser.token_to_id, ("[UNK]", "<unk>"))
        self._unknown = next(piece for piece in unknown if piece is not None)
        self._space = self._tokeniser.token_to_id("▁")
        self.of = lru_cache(maxsize=200_000)(self._of)

    def _of(self, word: str) -> bytes:
        pieces = self._tokeniser.encode(word[:1000], add_special_tokens=False).ids
        # SentencePiece puts a space before a mark, where text has none.
        if pieces[:1] == [self._space] and not word[:1].isalnum():
            pieces = pieces[1:]
        case = case_of(word)
        return np.array([(piece, case) for piece in pieces or [self._unknown]], np.int64).tobytes()
