"""Keep the sense vectors of each model. They derive from the snapshot, and can be made again."""

import json
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

import xxhash

from wsd.core.errors import EncoderError
from wsd.methods.neural.model import DEFAULT_ENCODER, full_name, load_command
from wsd.snapshot.parts import MANIFEST, Parts, StoredParts, swap_in
from wsd.snapshot.schema import GraphParts

# Raise it when a text's vector or a part's meaning changes: users then compute them again.
VECTOR_FORMAT = 2

_LAST = "last"


class VectorCache:
    def __init__(self, home: Path, encoder: str) -> None:
        self.encoder = encoder
        label = re.sub(r"[^\w.]+", "-", Path(encoder).name, flags=re.ASCII)[:40]
        digest = xxhash.xxh32_hexdigest(ascii(encoder).encode())
        self.folder = home / "vectors" / f"{label}-{digest}"
        self.encoded_folder = home / "encoded" / self.folder.name
        """Only a load reads it."""

    @classmethod
    def chosen(cls, home: Path, encoder: str | None) -> "VectorCache":
        if encoder is not None:
            return cls(home, full_name(encoder))
        try:
            return cls(home, str(json.loads((home / "vectors" / _LAST).read_bytes())))
        except (FileNotFoundError, ValueError):
            return cls(home, DEFAULT_ENCODER)

    def save(self, parts: Parts, snapshot: Parts, corpora: Collection[str]) -> None:
        """`corpora` names the graph's sources that the uses came from."""
        fields = {"corpora": list(corpora), "sources": _sources_of(snapshot, corpora)}
        self.folder.mkdir(parents=True, exist_ok=True)
        swap_in(self.folder, parts, {"format": VECTOR_FORMAT, "encoder": self.encoder, **fields})
        self.folder.with_name(_LAST).write_text(json.dumps(self.encoder))

    def open(self, snapshot: Parts) -> StoredParts:
        command = load_command(self.encoder)
        try:
            manifest: dict[str, Any] = json.loads((self.folder / MANIFEST).read_bytes())
            if manifest["format"] != VECTOR_FORMAT:
                raise outdated(self.encoder, "by another version of graph-wsd")
            if manifest["sources"] != _sources_of(snapshot, manifest["corpora"]):
                raise outdated(self.encoder, "from other corpora than the graph has")
            folder = self.folder / manifest["folder"]
            return StoredParts(folder, manifest["parts"], command, "vector cache")
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            raise EncoderError(
                f"there are no sense vectors for {self.encoder}; compute them with {command}"
            ) from None


def described_caches(home: Path) -> Iterator[tuple[str, str]]:
    for title, name in (("Sense vectors", "vectors"), ("Kept for the next load", "encoded")):
        for folder in sorted(home.glob(f"{name}/*/")):
            megabytes = sum(path.stat().st_size for path in folder.rglob("*")) / 1e6
            yield title, f"{folder} ({megabytes:,.0f} MB)"


def outdated(encoder: str, how: str) -> EncoderError:
    return EncoderError(
        f"the sense vectors were made {how}; update them with {load_command(encoder)}"
    )


def _sources_of(snapshot: Parts, corpora: Collection[str]) -> list[Any]:
    """All that decides the corpora's tags. Other changes are caught synset by synset, in a run."""
    graph = GraphParts.of(snapshot)
    checksums = [source["checksum"] for source in graph.sources if source["name"] in corpora]
    return [checksums, *map(graph.recipe.get, ("corpora", "wordnet_indexes", "wordnet_maps"))]
