"""Why a sense won: what each kind of evidence and each context word added, and through what."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

import numpy as np

from wsd.core.arrays import Floats
from wsd.core.errors import InputError
from wsd.core.ids import normal_lemma
from wsd.explain.paths import GraphPath, Start, strongest_paths
from wsd.explain.summary import Side, summary_of
from wsd.methods.batch import Batch
from wsd.methods.breakdown import Breakdown
from wsd.methods.declaration import Method
from wsd.methods.lesk.method import dictionary_of
from wsd.methods.options import Options
from wsd.methods.passages import Passage
from wsd.results.answers import Answers
from wsd.results.sense import Sense
from wsd.results.words import SentenceResult, Word, label_of
from wsd.snapshot.lexicon import Lexicon
from wsd.text.inventory import Inventory
from wsd.text.stems import stems_of

_Key = TypeVar("_Key")
_PATHS_PER_SENSE = 4
# What a word must add through the graph to have its path drawn: in log odds, or as a share.
_LEAST_WALKED = {True: 0.05, False: 0.02}


class Question(NamedTuple):
    word: str | int
    occurrence: int = 1
    sense: str | int | None = None


@dataclass(frozen=True)
class Candidate:
    sense: Sense
    evidence: dict[str, float]
    """By kind. These add up to `total`."""
    words: dict[str, float]
    """The part of that evidence which comes from each context word."""
    shared_stems: list[str]
    """Of the context, in the sense's Lesk gloss or expansion."""
    paths: list[GraphPath]
    """For the winner and its rival: from the words that favour it through the graph."""
    cues: dict[str, float] = field(default_factory=dict)
    """The part of the evidence that comes from each local cue, strongest first."""
    cosines: dict[str, float] = field(default_factory=dict)
    """Between the word's contextual vector and the sense's, if the encoder read the word."""
    nearest_use: str | None = None
    """The known use of the sense that the encoder finds most like this one."""

    @property
    def total(self) -> float:
        return sum(self.evidence.values())

    def to_dict(self) -> dict[str, Any]:
        paths = [
            {
                "word": p.word,
                "synsets": [n.id for n in p.synsets],
                "links": [e._asdict() for e in p.links],
            }
            for p in self.paths
        ]
        names = ["total", "evidence", "words", "cues", "shared_stems"]
        names += ["cosines", "nearest_use"] if self.cosines else []
        parts = {name: getattr(self, name) for name in names}
        return self.sense.to_dict() | parts | {"paths": paths}


@dataclass(frozen=True)
class Explanation:
    method: str
    sentence: SentenceResult
    word: Word
    candidates: list[Candidate]
    """Best first."""
    is_log_linear: bool
    """If so, the scores are the softmax of the totals; if not, they are the totals."""
    rival: int = 1
    """The place among the candidates of the one that is set against the winner."""

    @property
    def summary(self) -> str:
        """One plain sentence."""
        pair = self.candidates[:1] + self.candidates[self.rival : self.rival + 1]
        return summary_of(self.word, [Side(c.sense, c.evidence, c.words, c.cues) for c in pair])

    def to_dict(self) -> dict[str, Any]:
        """As `wsd explain --format json` writes it."""
        names = ("text", "start", "end", "lemma", "pos", "reason")
        return {name: getattr(self.word, name) for name in names} | {
            "summary": self.summary,
            "method": self.method,
            "log_linear": self.is_log_linear,
            "candidates": [candidate.to_dict() for candidate in self.candidates],
        }


def explain(
    inventory: Inventory,
    method: Method,
    options: Options,
    passages: Iterable[Passage],
    question: Question,
) -> Explanation:
    if isinstance(question.word, int):
        batch, sentence, found, scores = _at(inventory, method, passages, question.word)
    else:
        named = question.word, question.occurrence
        batch, sentence, found, scores = _find(inventory, method, passages, *named)
    name = options.declaration.name
    if not found.senses:
        return Explanation(name, sentence, found, [], is_log_linear=False)
    lexicon = inventory.lexicon
    rival = _place_of(question.sense, found, lexicon) or 1
    target = next(i for i, t in enumerate(batch.targets) if batch.tokens[t] is found.token)
    parts, own = method.breakdown(batch, target, scores), batch.target_terms[target]
    dictionary = dictionary_of(lexicon, options)
    context = {s for n, term in enumerate(batch.terms) if n != own for s in stems_of(term.lemma)}

    candidates = []
    for place, sense in enumerate(found.senses):
        synset = lexicon.synset(sense.synset)
        column = batch.terms[own].synsets.index(synset)
        words: dict[str, float] = {}
        for term, value in _strongest_first(parts.terms, column).items():
            words[batch.terms[term].lemma] = words.get(batch.terms[term].lemma, 0) + value
        starts = _starts(parts, batch, own, column) if place in (0, rival) else []
        paths = strongest_paths(lexicon, options, starts, synset)
        stems = dictionary.entry(synset)
        evidence = {kind: float(row[column]) for kind, row in parts.evidence.items()}
        shared, cues = sorted(context.intersection(stems)), _strongest_first(parts.cues, column)
        compared = parts.compared[column] if parts.compared else ()
        candidates.append(Candidate(sense, evidence, words, shared, paths, cues, *compared))
    return Explanation(name, sentence, found, candidates, parts.is_log_linear, rival)


def _strongest_first(rows: Mapping[_Key, Floats], column: int) -> dict[_Key, float]:
    values = ((key, float(row[column])) for key, row in rows.items())
    return dict(sorted(values, key=lambda item: -item[1]))


def _starts(parts: Breakdown, batch: Batch, own: int, column: int) -> list[Start]:
    """The words that favour a candidate, and do so through the graph."""
    least = _LEAST_WALKED[parts.is_log_linear]
    return [
        Start(batch.terms[term], parts.meetings[term][column] if term in parts.meetings else None)
        for term, value in _strongest_first(parts.walked, column).items()
        if term != own and min(value, parts.terms[term][column]) >= least
    ][:_PATHS_PER_SENSE]


def _place_of(sense: str | int | None, word: Word, lexicon: Lexicon) -> int | None:
    if sense is None:
        return None
    synsets = [candidate.synset for candidate in word.senses]
    if isinstance(sense, int):
        if 1 <= sense <= len(synsets):
            return sense - 1
    elif (synset := lexicon.synset_ids[lexicon.synset(sense)]) in synsets:
        return synsets.index(synset)
    raise InputError(
        f"{sense} is not among the {len(synsets)} candidates of '{word.text}' here: "
        f"{', '.join(synsets):.300}"
    )


def _at(
    inventory: Inventory, method: Method, passages: Iterable[Passage], start: int
) -> tuple[Batch, SentenceResult, Word, np.ndarray]:
    for passage in passages:
        if any(token.start == start for sentence in passage for token in sentence.tokens):
            batch = Batch([passage], inventory)
            scores = method.score(batch)
            for sentence in Answers(batch, scores).sentences():
                for found in (word for word in sentence.words if word.start == start):
                    return batch, sentence, found, scores
    raise InputError(f"no content word of the text starts at {start}")


def _find(
    inventory: Inventory, method: Method, passages: Iterable[Passage], word: str, occurrence: int
) -> tuple[Batch, SentenceResult, Word, np.ndarray]:
    """The word is named by its text or its lemma, or by one word of an expression."""
    if occurrence < 1:
        raise InputError(f"the occurrence counts from 1; it cannot be {occurrence}")
    name, seen = normal_lemma(word), 0
    lemmas: dict[str, None] = {}
    for passage in passages:
        batch = Batch([passage], inventory)
        scores = method.score(batch)
        for sentence in Answers(batch, scores).sentences():
            for found in sentence.words:
                lemmas[found.lemma] = None
                spellings = normal_lemma(label_of(found, " ")), found.lemma, found.token.lemma or ""
                seen += any(f"_{name}_" in f"_{spelling}_" for spelling in spellings)
                if seen == occurrence:
                    return batch, sentence, found, scores
    if seen:
        raise InputError(f"the text has '{word}' {seen} times, not {occurrence}")
    raise InputError(f"'{word}' is not among the text's content words: {', '.join(lemmas):.300}")
