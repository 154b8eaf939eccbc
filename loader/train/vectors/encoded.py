"""The encoder's raw vectors on disk, under a hash of their text.

Nothing is encoded twice, so an interrupted load resumes, and a load after an edit is short.
"""

import random
import shutil
import uuid
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import xxhash

from wsd.core.arrays import Bools, Floats, offsets_of, ranges
from wsd.core.progress import say, step
from wsd.core.threads import in_groups
from wsd.methods.neural.cache import VECTOR_FORMAT
from wsd.methods.neural.encoder import Encoder
from wsd.methods.neural.texts import Marked

# At most this much work is lost to an interruption: ten or twenty seconds.
FILE_CHARACTERS = 120_000


class Encoded:
    def __init__(self, folder: Path, encoder: Encoder) -> None:
        self._encoder = encoder
        self._folder = folder / f"{VECTOR_FORMAT}-{encoder.fingerprint}"
        self._folder.mkdir(parents=True, exist_ok=True)
        for outdated in set(folder.glob("*-*")) - {self._folder}:
            shutil.rmtree(outdated)

    def encode(self, texts: Sequence[Marked]) -> Floats:
        """As `Encoder.encode`."""
        wanted = _Wanted(texts, self._encoder.width)
        for _, keys, vectors in self._stored() if texts else ():
            wanted.fill(keys, vectors)
        missing = list(wanted.missing())
        # Short texts take longer for their size. Mixed with long ones, they spoil no estimate.
        random.Random(0).shuffle(missing)
        if left := sum(map(_size, missing)):
            if done := 1 - left / _size(list(set(texts))):
                say(f"{done:.1%} of the text is encoded already")
            with step(f"Encoding on the {self._encoder.network.hardware}", left) as advance:
                for group in missing:
                    keys, vectors = _keys(group), self._encoder.encode(group)
                    self._store(keys, vectors)
                    wanted.fill(keys, vectors)
                    advance(_size(group))
        return wanted.vectors

    def keep_only(self, texts: Sequence[Marked]) -> None:
        wanted = np.unique(_keys(texts))
        for draft in self._folder.glob("*.draft"):
            draft.unlink(missing_ok=True)
        for path, keys, vectors in self._stored():
            is_kept = np.searchsorted(wanted, keys, "right") > np.searchsorted(wanted, keys, "left")
            if not is_kept.all():
                if is_kept.any():
                    self._store(keys[is_kept], vectors[is_kept])
                path.unlink()

    def _stored(self) -> Iterator[tuple[Path, np.ndarray, Floats]]:
        for path in sorted(self._folder.glob("*.npz")):
            try:
                with zipfile.ZipFile(path) as file:
                    keys, vectors = (
                        np.lib.format.read_array(file.open(f"{name}.npy"))
                        for name in ("keys", "vectors")
                    )
            except (zipfile.BadZipFile, ValueError, KeyError, EOFError, FileNotFoundError):
                path.unlink(missing_ok=True)  # Its texts are encoded again.
            else:
                yield path, keys, vectors

    def _store(self, keys: np.ndarray, vectors: Floats) -> None:
        # Under another name at first, since a training beside a load takes it for damaged.
        path = self._folder / f"{uuid.uuid4().hex}.draft"
        with path.open("wb") as file:
            np.savez(file, keys=keys, vectors=vectors)
        path.replace(path.with_suffix(".npz"))


class _Wanted:
    """The vectors of some texts, as they come in."""

    def __init__(self, texts: Sequence[Marked], width: int) -> None:
        self._texts, keys = texts, _keys(texts)
        self.vectors = np.zeros((len(keys), width), np.float16)
        self._is_filled: Bools = np.zeros(len(keys), bool)
        self._order = np.argsort(keys)
        self._sorted = keys[self._order]

    def fill(self, keys: np.ndarray, vectors: Floats) -> None:
        firsts = np.searchsorted(self._sorted, keys, "left")
        sizes = np.searchsorted(self._sorted, keys, "right") - firsts
        places = self._order[ranges(firsts, sizes)]
        self.vectors[places] = np.repeat(vectors, sizes, axis=0)
        self._is_filled[places] = True

    def missing(self) -> Iterator[list[Marked]]:
        """A file's worth at a time, of texts of about one length."""
        gaps = offsets_of(~self._is_filled)
        counts = np.diff(gaps[offsets_of([len(marked.spans) for marked in self._texts])])
        texts = {self._texts[number] for number in np.flatnonzero(counts).tolist()}
        ordered = sorted(texts, key=lambda marked: (len(marked.text), marked))
        return in_groups(ordered, lambda marked: len(marked.text), FILE_CHARACTERS)


def _keys(texts: Sequence[Marked]) -> np.ndarray:
    """By span."""
    keys = [
        xxhash.xxh3_64_intdigest(str(span).encode(), seed)
        for marked in texts
        for seed in [xxhash.xxh3_64_intdigest(marked.text.encode())]
        for span in marked.spans
    ]
    return np.array(keys, np.uint64)


def _size(texts: Sequence[Marked]) -> int:
    return sum(len(marked.text) for marked in texts)
