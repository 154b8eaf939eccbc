"""Look up words, senses and synsets in a snapshot."""

from bisect import bisect_left
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wsd.core.arrays import Floats, Ints
from wsd.core.errors import InputError
from wsd.core.ids import ENGLISH, normal_id, normal_lemma, unaccented
from wsd.snapshot.names import WordNetNames
from wsd.snapshot.overlay import stored_of
from wsd.snapshot.parts import Parts
from wsd.snapshot.schema import IS_NAME, USES_IN_GLOSSES, FusionParts, LessonParts, LexiconParts
from wsd.snapshot.thesaurus import Thesaurus

Place = tuple[str | None, str]
"""Where another process can open a lexicon: its home, if it is stored, and its language."""


class SenseInfo(NamedTuple):
    key: str | None
    synset: str
    definition: str
    lexname: str | None
    tags: int
    number: int
    """The synset's."""


class Lexicon:
    """Words, senses and synsets are numbered. A word's senses are adjacent, most frequent first."""

    def __init__(self, parts: Parts, lang: str = ENGLISH) -> None:
        self.parts = parts
        self._stored = stored = LexiconParts.of(parts)
        self.lang = lang
        self.check_language(lang)
        first, end = stored.languages[lang]
        names = stored.words["name"][first:end].to_pylist()
        self._words: dict[str, int] = dict(zip(names, range(first, end), strict=True))
        self._sorted_names, self._first_word = names, first
        self.sense_offsets: Ints = stored.sense_offsets
        self.sense_synsets: Ints = stored.sense_synsets
        self.sense_counts: Floats = stored.sense_counts
        self._keys = stored.senses["key"].chunk(0)
        synsets = stored.synsets
        self._ids, self._definitions, self._lexnames = (
            synsets[name].chunk(0) for name in ("id", "definition", "lexname")
        )
        self.synset_count: int = len(synsets)
        self.lessons = LessonParts.of(parts) if LessonParts.names_in(parts) else None
        self.first_own_synset = self.lessons.first_synset if self.lessons else self.synset_count
        """The user's synsets come last."""
        self.names, self.thesaurus = WordNetNames(parts), Thesaurus(parts)
        home = files.folder.absolute().parents[1] if (files := stored_of(parts)) else None
        self.place: Place = str(home) if home else None, lang

    def check_language(self, lang: str) -> None:
        if lang not in (languages := self._stored.languages):
            raise InputError(
                f"the language '{lang}' is not loaded (there is: {', '.join(languages)}); "
                f"load it with `wsd load --lang {lang}` (add --embedded if you use no Neo4j)"
            )

    def word(self, lemma: str, pos: str) -> int | None:
        return self._words.get(f"{lemma} {pos}")

    def has(self, lemma: str, pos: str) -> bool:
        return f"{lemma} {pos}" in self._words

    def senses(self, lemma: str, pos: str) -> range:
        word = self.word(lemma, pos)
        return range(0) if word is None else range(*self.sense_offsets[word : word + 2].tolist())

    def frequency(self, lemma: str, pos: str) -> float:
        senses = self.senses(lemma, pos)
        return float(self.sense_counts[senses.start : senses.stop].sum())

    def describe(self, synset: int, sense: int = -1) -> SenseInfo:
        return SenseInfo(
            self._keys[sense].as_py() if sense >= 0 else None,
            self._ids[synset].as_py(),
            self._definitions[synset].as_py() or "",
            self.lexname(synset),
            round(self.sense_counts[sense]) if sense >= 0 else 0,
            synset,
        )

    def describe_by_word(self, synset: int, lemma: str = "") -> SenseInfo:
        """As a sense of that lemma if it is one, or else of the synset's first."""
        senses = self.thesaurus.senses(synset, self.lang)
        lemmas = map(normal_lemma, (lemma, *self.thesaurus.lemmas(synset, self.lang)))
        return self.describe(synset, next((senses[x] for x in lemmas if x in senses), -1))

    def lexname(self, synset: int) -> str | None:
        return self._lexnames[synset].as_py()  # type: ignore[no-any-return]

    def is_name(self, sense: int) -> bool:
        """Whether WordNet writes the sense's word with a capital."""
        return self._facts is not None and bool(self._facts[sense, IS_NAME])

    def is_own(self, sense: int) -> bool:
        """Whether its synset is the user's."""
        return bool(self.sense_synsets[sense] >= self.first_own_synset)

    def is_well_known(self, sense: int) -> bool:
        """Whether a corpus or the definition of another synset has it."""
        return bool(
            self.sense_counts[sense]
            or (self._facts is not None and self._facts[sense, USES_IN_GLOSSES])
        )

    def senses_starting(self, prefix: str) -> range:
        """Those of all words that start so."""
        first, end = (bisect_left(self._sorted_names, x) for x in (prefix, f"{prefix}\U0010ffff"))
        return range(*self.sense_offsets[[self._first_word + first, self._first_word + end]])

    def find_synset(self, name: str) -> int | None:
        """The synset that an id, a sense key, an NLTK name or an ILI id names."""
        if name in self._synsets_by_id:
            return self._synsets_by_id[name]
        name = normal_id(name)
        if "%" in name and (sense := self._senses_by_key.get(name)) is not None:
            return int(self.sense_synsets[sense])
        return self._synsets_by_id.get(self.names.synset_id(name) or name)

    def synset(self, name: str) -> int:
        synset = self.find_synset(name)
        if synset is None:
            raise InputError(
                f"'{name}' is no synset id or sense key of this graph, nor a name or ILI id of one"
            )
        return synset

    @cached_property
    def uses(self) -> pa.Table:
        """Those of the lessons that are in this language. Ask only if there are lessons."""
        uses = LessonParts.of(self.parts).uses
        return uses.take(np.flatnonzero([x == self.lang for x in uses["lang"].to_pylist()]))

    @cached_property
    def _facts(self) -> Floats | None:
        return FusionParts.of(self.parts).facts if FusionParts.names_in(self.parts) else None

    @cached_property
    def word_names(self) -> dict[int, str]:
        """`lemma pos` for each word of the language."""
        return {word: name for name, word in self._words.items()}

    @cached_property
    def unaccented_words(self) -> dict[str, str]:
        """The lemma for each `lemma pos` without its accents."""
        return {unaccented(name): name.rpartition(" ")[0] for name in self._words}

    @cached_property
    def synset_ids(self) -> list[str]:
        return list(self._ids.to_pylist())

    @cached_property
    def parts_of_speech(self) -> list[str]:
        return list(self._stored.parts_of_speech)

    @cached_property
    def irregular_forms(self) -> dict[tuple[str, str], list[str]]:
        rows = self._stored.irregular_forms
        return {(form, pos): lemmas for form, pos, lemmas in rows}

    @cached_property
    def phrases(self) -> dict[str, str]:
        """Each multi-word lemma, under its spelling with underscores for hyphens."""
        table = self._stored.phrases
        return dict(zip(table["spelling"].to_pylist(), table["lemma"].to_pylist(), strict=True))

    @cached_property
    def phrase_shares(self) -> dict[tuple[str, str], float]:
        """How often an expression's words are that expression, where that is not always."""
        return {(lemma, pos): share for lemma, pos, share in self._stored.phrase_shares}

    @cached_property
    def phrase_beginnings(self) -> frozenset[str]:
        return frozenset(self._stored.phrase_beginnings["spelling"].to_pylist())

    @cached_property
    def _synsets_by_id(self) -> dict[str, int]:
        return {name: synset for synset, name in enumerate(self.synset_ids)}

    @cached_property
    def _senses_by_key(self) -> dict[str, int]:
        return {key: sense for sense, key in enumerate(self._keys.to_pylist())}
