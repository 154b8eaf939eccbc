"""Lesk as in Vial et al. (2016): the senses of a passage that share the most dictionary words."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pkgutil import resolve_name
from typing import NamedTuple

import numpy as np

from wsd.core import settings
from wsd.core.arrays import Floats, Ints, owners_of
from wsd.methods.batch import Batch
from wsd.methods.breakdown import Breakdown
from wsd.methods.declaration import Method
from wsd.methods.lesk.dictionary import Dictionary
from wsd.methods.lesk.options import SEARCH_NAMES, LeskOptions
from wsd.methods.lesk.problem import Problem, gains, gather, problem_of
from wsd.methods.passages import TOPIC
from wsd.snapshot.lexicon import Lexicon
from wsd.snapshot.schema import TextParts

SEARCHES: dict[str, Callable[[Problem, int], Ints]] = {
    name: resolve_name(f"{__package__}.{name}:{name}_search") for name in SEARCH_NAMES
}

# Keeps the chosen sense first, also after scores are rounded.
_RUNNER_UP_AT_MOST = 0.999


class PassageProblem(NamedTuple):
    problem: Problem
    candidates: Ints
    """The batch's number for each of the problem's candidates."""
    slots: slice


def dictionary_of(lexicon: Lexicon, options: LeskOptions) -> Dictionary:
    if not options.whole_glosses:
        return Dictionary(lexicon.parts, options.expansion)
    from wsd.methods.lesk.whole_glosses import WholeGlosses

    return WholeGlosses(lexicon, options.expansion)


class Lesk(Method):
    """A sense's score is its overlap with the senses chosen for all other words."""

    batch_tokens = 20_000

    def __init__(self, lexicon: Lexicon, options: LeskOptions) -> None:
        self.dictionary = dictionary_of(lexicon, options)
        self._options = options
        self._stop_words = frozenset(TextParts.of(lexicon.parts).lists["stop_words"])

    def score(self, batch: Batch) -> Floats:
        scores = np.zeros(len(batch.slot_targets))

        def solve(passage: PassageProblem) -> None:
            problem, candidates, slots = passage
            chosen = self.search(problem)
            overlaps = gains(problem, chosen) + 1.0
            best = overlaps[chosen]
            overlaps = overlaps.clip(
                max=np.repeat(best * _RUNNER_UP_AT_MOST, np.diff(problem.term_offsets))
            )
            overlaps[chosen] = best
            scores[slots] = overlaps[np.searchsorted(candidates, batch.slot_candidates[slots])]

        with ThreadPoolExecutor(self._options.jobs or settings.usable_cores()) as pool:
            list(pool.map(solve, self.problems(batch)))
        return scores

    def breakdown(self, batch: Batch, target: int, scores: Floats) -> Breakdown:
        ((problem, candidates, _),) = self.problems(batch)
        terms, chosen = owners_of(batch.term_offsets)[candidates], self.search(problem)
        own = np.flatnonzero(terms == batch.target_terms[target])
        offsets, stems = gather(problem.stem_offsets, problem.stems, chosen)
        amounts = np.zeros((len(chosen), len(own)))
        for column, candidate in enumerate(own):
            is_shared = np.isin(
                stems, gather(problem.stem_offsets, problem.stems, np.array([candidate]))[1]
            )
            amounts[:, column] = (
                np.bincount(owners_of(offsets), is_shared, len(chosen)) * problem.occurrences
            )
        is_own = terms[chosen] == batch.target_terms[target]
        amounts[is_own] = problem.own_overlap[own] / problem.occurrences[is_own]
        return Breakdown.by_term("overlap", scores[batch.slots_of(target)], terms[chosen], amounts)

    def search(self, problem: Problem) -> Ints:
        return SEARCHES[self._options.search](problem, self._options.seed)

    def problems(self, batch: Batch) -> Iterator[PassageProblem]:
        # The `be` and `have` that a corpus leaves untagged are auxiliaries.
        is_stop_word = np.array([term.lemma in self._stop_words for term in batch.terms] + [True])
        takes_part = ~is_stop_word[batch.token_terms] & (batch.token_weights > 0)
        if self._options.only_targets:
            is_topic = np.array([sentence.number == TOPIC for sentence in batch.sentences], bool)
            takes_part &= is_topic[batch.token_sentences]
        takes_part[batch.targets] = True
        all_candidates = np.arange(len(batch.candidate_synsets))
        for first, end in pairwise(batch.sentence_offsets[batch.passage_offsets]):
            slots = slice(*batch.slot_offsets[np.searchsorted(batch.targets, [first, end])])
            if slots.start < slots.stop:
                words = batch.token_terms[first:end][takes_part[first:end]]
                terms, occurrences = np.unique(words, return_counts=True)
                term_offsets, candidates = gather(batch.term_offsets, all_candidates, terms)
                stems = self.dictionary.stems(
                    batch.candidate_synsets[candidates], batch.candidate_senses[candidates]
                )
                yield PassageProblem(
                    problem_of(occurrences, term_offsets, *stems), candidates, slots
                )
