"""Why `lesk` differs from the answers that Vial et al. released for Task 7.

Starting from our dictionary, each row also takes over one more habit of their program (lexsema).
The last two need what the graph does not keep, so all are built from NLTK's files.

Usage: python benchmarks/lesk_authors.py [FILE WITH THEIR STOP LIST]
"""

import re
import sys
from collections import Counter, defaultdict
from functools import cache
from itertools import groupby
from pathlib import Path

import nltk
import numpy as np
from common import bench_data, task_7
from nltk.corpus import wordnet

from wsd.core.arrays import offsets_of
from wsd.formats.keys import read_keys
from wsd.formats.readers import read_sentences
from wsd.methods.lesk.ascent import ascent_search
from wsd.methods.lesk.problem import problem_of
from wsd.snapshot.lexicon import Lexicon
from wsd.snapshot.links import neighbour_links
from wsd.snapshot.schema import LeskParts, TextParts
from wsd.snapshot.store import Store
from wsd.text.inventory import Inventory
from wsd.text.stems import stems_of
from wsd.text.stop_words import STOP_WORDS
from wsd_loader.sources import nltk_data
from wsd_loader.sources.corpora.catalogue import sentences_of
from wsd_loader.sources.corpus_choices import CorpusChoice

ANSWERS = {0: "no-expansion", 200: "semcor-200"}
TARGETS, EXAMPLES, REPEATS, STOP_LIST, POINTERS, FORMS = HABITS = (
    "Only targets take part",
    "A gloss includes its examples",
    "A repeated word counts again",
    "Their stop list",
    "A link between words serves those words alone",
    "Each sense is expanded by its own commonest word forms",
)


class Rebuilt:
    def __init__(self, their_stop_words: frozenset[str]) -> None:
        parts, data = Store().open().parts, nltk_data.fetch()
        nltk.data.path.insert(0, str(data))
        self.lexicon, self.their_stop_words = Lexicon(parts), their_stop_words
        self.synsets = (
            parts["graph.synsets"].select(["definition", "examples", "expansion"]).to_pylist()
        )
        self.keys = parts["lexicon.senses"]["key"].to_pylist()
        self.links, self.lengths = neighbour_links(parts), LeskParts.of(parts).expansion_lengths
        self.function_words = set(TextParts.of(parts).lists["stop_words"])
        self.forms = defaultdict(Counter)
        for _, words in sentences_of(CorpusChoice("semcor"), data / nltk_data.SEMCOR.path):
            forms = [re.sub("[^A-Za-z]", "", word.text) for word in words]
            for place, word in enumerate(words):
                for key in word.senses:
                    others = forms[:place] + forms[place + 1 :]
                    self.forms[key].update(
                        x for x in others if x and x.lower() not in their_stop_words
                    )
        self.pointed_to = cache(self._pointed_to)

    def answers(self, habits: tuple[str, ...], length: int, gold: dict) -> dict[str, int]:
        found, inventory = {}, Inventory(self.lexicon)
        for _, sentences in groupby(read_sentences(task_7(), None), lambda x: x.doc):
            tokens = [token for sentence in sentences for token in sentence.tokens]
            words = [
                (token.id, tuple(zip(entry.synsets, entry.senses, strict=True)))
                for token, entry in zip(tokens, inventory.entries(tokens), strict=True)
                if entry.synsets
                if token.id in gold or not (TARGETS in habits or entry.lemma in self.function_words)
            ]
            terms, numbers = Counter(term for _, term in words), {}
            rows = [
                [numbers.setdefault(x, len(numbers)) for x in self._entry(habits, length, *sense)]
                for term in terms
                for sense in term
            ]
            offsets = offsets_of(list(map(len, terms)))
            stems = offsets_of(list(map(len, rows))), np.array([x for row in rows for x in row])
            chosen = ascent_search(problem_of(np.array([*terms.values()]), offsets, *stems), 0)
            places = dict(zip(terms, chosen - offsets[:-1], strict=True))
            found |= {name: term[places[term]][0] for name, term in words}
        return found

    def _entry(self, habits: tuple[str, ...], length: int, synset: int, sense: int) -> list:
        key, stop_words = (
            self.keys[sense],
            self.their_stop_words if STOP_LIST in habits else STOP_WORDS,
        )
        linked = self.links.indices[slice(*self.links.indptr[synset : synset + 2])]
        texts = []
        for other in synset, *(self.pointed_to(key) if key and POINTERS in habits else linked):
            texts.append(self.synsets[other]["definition"])
            texts += (self.synsets[other]["examples"] or []) * (EXAMPLES in habits)
        counts = Counter(stems_of(" ".join(texts), stop_words))
        if FORMS in habits:
            forms = (form for form, _ in self.forms[key].most_common(length))
            counts.update(stems_of(" ".join(forms), stop_words))
        else:
            counts.update(
                (self.synsets[synset]["expansion"] or [])[: min(length, self.lengths[sense])]
            )
        return [(x, n) for x in counts for n in range(counts[x] if REPEATS in habits else 1)]

    def _pointed_to(self, key: str) -> list[int]:
        lemma = wordnet.lemma_from_key(key)
        synset = lemma.synset()
        ends = [end for ends in synset._pointers.values() for end in ends]
        for (name, _), of_word in synset._lemma_pointers.items():
            ends += [end[:2] for end in of_word if name == lemma.name()]
        found = (wordnet.synset_from_pos_and_offset(*end) for end in ends)
        return [self.lexicon.synset(other.lemmas()[0].key()) for other in found]


def main(stop_list: str | None = None) -> None:
    rebuilt = Rebuilt(frozenset(Path(stop_list).read_text().split()) if stop_list else STOP_WORDS)
    find = rebuilt.lexicon.find_synset
    gold = {name: set(map(find, keys)) - {None} for name, keys in read_keys(task_7()).items()}
    theirs = {}
    for length, setting in ANSWERS.items():
        lines = (bench_data() / f"reference/outputs/task7.vial.{setting}.ans").read_text()
        theirs[length] = {x[1]: find(x[2]) for x in map(str.split, lines.splitlines())}

    def cells(ours: dict, length: int) -> str:
        right = np.mean([ours.get(name) in gold[name] for name in gold])
        same = np.mean([ours.get(name) == x for name, x in theirs[length].items() if x is not None])
        return f"{100 * right:.2f} | {100 * same:.1f}"

    print("| Dictionary | No expansion: right | Same answer | SemCor 200: right | Same answer |")
    for count, title in enumerate(("Ours", *HABITS)):
        row = (cells(rebuilt.answers(HABITS[:count], n, gold), n) for n in ANSWERS)
        print(f"| {title} |", " | ".join(row), "|", flush=True)
    print("| Their answers |", " | ".join(cells(theirs[n], n) for n in ANSWERS), "|")


if __name__ == "__main__":
    main(*sys.argv[1:2])
