"""What the encoder reads. Corpora and input are spelled one way, so that their vectors compare."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from wsd.text.entries import BEFORE_DEFINITION
from wsd.text.segment import Span
from wsd.text.typography import plainly_typed

_SPACES = re.compile(r"\s+")
_UNSPACED = frozenset([*",.;:?!)%", "n't"])
# In characters: about 170 pieces, so that few stretches need more than one window.
_LONGEST_STRETCH = 800
_EXCERPT_MARGIN = 40


class Marked(NamedTuple):
    """A text, and the places in it that each get a vector.

    It starts with a space, or a byte-pair model would cut its first word differently.
    """

    text: str
    spans: tuple[Span, ...]


def marked_sentence(words: Iterable[str], positions: Iterable[int]) -> Marked:
    pieces, spans, end = [], [], 0
    for space, word in map(_spelled, words):
        pieces += [space, word]
        end += len(space) + len(word)
        spans.append((end - len(word), end))
    return Marked("".join(pieces), tuple(spans[position] for position in positions))


def marked_stretches(sentences: Iterable[tuple[bool, Marked]]) -> Iterator[Marked]:
    """Join neighbours, so that each is the others' context at no further cost.

    Each sentence comes with whether it starts a document. A stretch without a span is left out.
    """
    text = ""
    spans: list[Span] = []
    for is_first, sentence in sentences:
        if is_first or len(text) + len(sentence.text) > _LONGEST_STRETCH:
            if spans:
                yield Marked(text, tuple(spans))
            text, spans = "", []
        spans += [(len(text) + start, len(text) + end) for start, end in sentence.spans]
        text += sentence.text
    if spans:
        yield Marked(text, tuple(spans))


@lru_cache(maxsize=100_000)
def _spelled(word: str) -> tuple[str, str]:
    word = " ".join(plainly_typed(word).replace("_", " ").split())
    return "" if word in _UNSPACED or word.startswith("'") else " ", word


def marked_use(text: str, start: int, end: int) -> Marked:
    parts = f" {text[:start]}", text[start:end], text[end:]
    before, word, after = (_SPACES.sub(" ", plainly_typed(part)) for part in parts)
    return Marked(before + word + after, ((len(before), len(before + word)),))


def marked_entries(entries: Sequence[str]) -> list[Marked]:
    """The lemmas and the definition are marked apart. One that is missing is the whole entry."""
    marked = []
    for entry in entries:
        text = f" {entry}"
        joint = text.index(BEFORE_DEFINITION)
        halves = (1, joint), (joint + len(BEFORE_DEFINITION), len(text))
        marked.append(Marked(text, tuple((a, b) if a < b else (1, len(text)) for a, b in halves)))
    return marked


def excerpts(marked: Marked) -> list[str]:
    """For explanations: each span in brackets, between its nearest whole words."""
    text, found = marked.text, []
    for start, end in marked.spans:
        before = text[max(start - _EXCERPT_MARGIN, 0) : start]
        after = text[end : end + _EXCERPT_MARGIN]
        if start > _EXCERPT_MARGIN:
            before = "... " + before.partition(" ")[2]
        if end + _EXCERPT_MARGIN < len(text):
            after = after.rpartition(" ")[0] + " ..."
        found.append(f"{before}[{text[start:end]}]{after}".strip())
    return found
