"""Cut the inputs into partitions of whole documents, and run one of them."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from wsd import settings
from wsd.disambiguator import Disambiguator
from wsd.errors import InputError, SnapshotError
from wsd.formats.files import STANDARD_STREAM, open_input
from wsd.formats.readers import Reading, fail, read_sentences
from wsd.formats.records import Record
from wsd.formats.writers import WRITERS
from wsd.options import Options
from wsd.snapshot.parts import StoredParts
from wsd.snapshot.store import Store
from wsd.tokens import Sentence

PARTITION_SIZE = 250_000


class File(NamedTuple):
    """A file that cannot be cut. Without its content, it is too large to send to a worker."""

    path: Path
    content: bytes | None = None


@dataclass(frozen=True)
class Partition:
    items: list[Record | File]
    size: int

    @property
    def is_portable(self) -> bool:
        return not any(isinstance(item, File) and item.content is None for item in self.items)

    def digest(self) -> str:
        return hashlib.sha256(ascii(self.items).encode()).hexdigest()[:12]


@dataclass(frozen=True)
class Job:
    """All that a worker needs to know, besides a partition."""

    options: Options
    reading: Reading
    output_format: str
    top: int | None
    snapshot: str
    """The fingerprint of what the method reads."""

    def sentences(self, partition: Partition, disambiguator: Disambiguator) -> Iterator[Sentence]:
        for item in partition.items:
            if isinstance(item, Record):
                yield from disambiguator.analyse([item.text], item.doc)
            else:
                yield from read_sentences(
                    item.path, disambiguator.analyse, self.reading, item.content
                )

    def output(
        self, partitions: Iterable[Partition], disambiguator: Disambiguator
    ) -> Iterator[str]:
        write = WRITERS[self.output_format]
        sentences = (
            s for partition in partitions for s in self.sentences(partition, disambiguator)
        )
        return (write(result, self.top) for result in disambiguator.stream(sentences))

    def for_workers(self) -> "Job":
        """A worker takes one core, and reports bad records by value."""
        on_error = fail if self.reading.on_error is fail else _Collector()
        return replace(
            self,
            options=replace(self.options, jobs=1),
            reading=replace(self.reading, on_error=on_error),
        )


class _Collector(list[InputError]):
    def __call__(self, error: InputError) -> None:
        self.append(error)


def partitions(paths: Sequence[Path], reading: Reading, largest_file: int) -> Iterator[Partition]:
    items: list[Record | File] = []
    size = 0
    for item, item_size in _items(paths, reading, largest_file):
        items.append(item)
        size += item_size
        if size >= PARTITION_SIZE:
            yield Partition(items, size)
            items, size = [], 0
    if items:
        yield Partition(items, size)


def _items(
    paths: Sequence[Path], reading: Reading, largest_file: int
) -> Iterator[tuple[Record | File, int]]:
    for path in paths:
        if path == STANDARD_STREAM or not path.is_file():
            yield File(path), PARTITION_SIZE  # A pipe can be opened only once.
            continue
        with open_input(path, reading.encoding) as source:
            records = reading.records(reading.format_of(path, source), source)
            if records is not None:
                yield from ((record, len(record.doc) + len(record.text) + 1) for record in records)
                continue
            size = len(source.file.read(largest_file + 1))
        yield File(path, path.read_bytes() if size <= largest_file else None), size + 1


def run_partition(job: Job, partition: Partition) -> tuple[str, list[InputError]]:
    """In a worker: the output, and the bad records that were passed over."""
    errors = _Collector()
    if job.reading.on_error is not fail:
        job = replace(job, reading=replace(job.reading, on_error=errors))
    return "".join(job.output([partition], _disambiguator(job.options, job.snapshot))), list(errors)


def fingerprint_of(parts: StoredParts, options: Options) -> str:
    if options.method != "neural":
        return parts.fingerprint
    from wsd.neural.cache import VectorCache

    vectors = VectorCache.chosen(settings.home(), options.encoder).open(parts)
    return parts.fingerprint + vectors.parts.fingerprint


def current_fingerprint(options: Options) -> str:
    return fingerprint_of(Store().open().parts, options)


@lru_cache(maxsize=1)
def _disambiguator(options: Options, fingerprint: str) -> Disambiguator:
    parts = Store().open().parts
    if fingerprint_of(parts, options) != fingerprint:
        raise SnapshotError("a worker's snapshot is not the one that the run started with")
    return Disambiguator(parts, options)
