"""Local cues: the words and word classes right around a token.

The loader counts them for each sense of a tagged corpus, and `fusion` looks them up. In the graph
a cue is text, such as `next of`; here it is a hash of that text's parts.
"""

from functools import lru_cache

import numpy as np
import xxhash

from wsd.core.arrays import Ints, compiled
from wsd.core.ids import POS_NAMES, normal_lemma
from wsd.core.tokens import Token
from wsd.methods.batch import Batch
from wsd.text.inventory import Entry

EDGE, NOTHING = "|", "_"

_FORM, _WORD, _CLASS, _KIND, _ROLE = range(5)
_OTHER, _NOUN, _VERB, _BARRIER, _PRONOUN = range(5)
_NOUN_AFTER, _NOUN_BEFORE, _VERB_BEFORE = 3, 4, 5
_REACH = 5

# Each part is (where: an offset up to 2, or one of the searches above; what to take there).
CUES = {
    "form": ((0, _FORM),),
    "previous": ((-1, _WORD),),
    "next": ((1, _WORD),),
    "second-previous": ((-2, _WORD),),
    "second-next": ((2, _WORD),),
    "previous-two": ((-2, _WORD), (-1, _WORD)),
    "around": ((-1, _WORD), (1, _WORD)),
    "next-two": ((1, _WORD), (2, _WORD)),
    "previous-class": ((-1, _CLASS),),
    "next-class": ((1, _CLASS),),
    "next-classes": ((1, _CLASS), (2, _CLASS)),
    "noun-after": ((_NOUN_AFTER, _WORD),),
    "noun-before": ((_NOUN_BEFORE, _WORD),),
    "verb-before": ((_VERB_BEFORE, _WORD),),
    "kind-after": ((_NOUN_AFTER, _KIND),),
    "kind-before": ((_NOUN_BEFORE, _KIND),),
}

_IN_WORDS = {
    "form": "its form, {}",
    "previous": "{} just before it",
    "next": "{} just after it",
    "second-previous": "{} two words before it",
    "second-next": "{} two words after it",
    "previous-two": "{} and {} just before it",
    "around": "{} and {} around it",
    "next-two": "{} and {} just after it",
    "previous-class": "{} as the class of word before it",
    "next-class": "{} as the class of word after it",
    "next-classes": "{} and {} as the classes of word after it",
    "noun-after": "{} as the noun after it",
    "noun-before": "{} as the noun before it",
    "verb-before": "{} as the verb before it",
    "kind-after": "{} as the kind of noun after it",
    "kind-before": "{} as the kind of noun before it",
}
_WHEN_LACKING = {
    "previous-class": "nothing just before it",
    "next-class": "nothing just after it",
    "noun-after": "no noun after it",
    "kind-after": "no noun after it",
    "noun-before": "no noun before it",
    "kind-before": "no noun before it",
    "verb-before": "no verb before it",
}
_STAND_INS = {NOTHING: "something unknown", "0": "a number", "Name": "a name"}

# The cues that are frequent enough to count for whole groups of senses.
SHARED_CUES = (
    "previous", "next", "previous-class", "next-class", "next-classes",
    "noun-after", "noun-before", "verb-before", "kind-after", "kind-before",
)  # fmt: skip

_PEOPLE = frozenset("i you he she we they me him her us them who someone everyone anyone".split())  # noqa: SIM905
_MODALS = frozenset("can could may might must shall should will would ca wo 'll 'd".split())  # noqa: SIM905
_DETERMINERS = frozenset("the a an his its their my your our this these those some any no".split())  # noqa: SIM905
_QUOTES = frozenset(["``", "''", "“", "”", "`", "'"])
_MULTIPLIERS = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9], np.uint64)


def symbol(text: str) -> int:
    return xxhash.xxh3_64_intdigest(text.encode(errors="replace"))


def cue_keys(kinds: Ints, first: Ints, second: Ints) -> Ints:
    """`kinds` are positions in `CUES`; the parts are symbols, and 0 where there is none."""
    mixed = kinds.astype(np.uint64) * _MULTIPLIERS[0] + first * _MULTIPLIERS[1]
    return np.asarray(mixed + second * _MULTIPLIERS[2])


class CueReader:
    """Tags differ between corpora and taggers, so a function word is known by its spelling."""

    def __init__(self, stop_words: frozenset[str]) -> None:
        self._function_words = stop_words | _MODALS | _PEOPLE
        self._row = lru_cache(maxsize=100_000)(self._packed)

    def attributes(self, tokens: list[Token], entries: list[Entry]) -> Ints:
        rows = b"".join(map(self._row, [token.text for token in tokens], entries))
        return np.frombuffer(rows, np.uint64).reshape(len(tokens), _ROLE + 1)

    def describe(self, text: str, entry: Entry) -> tuple[str, str, str, str, int]:
        """A token's form, word, class and kind, and its role in the search for nouns and verbs."""
        form = normal_lemma(text) or NOTHING
        if entry.lemma in ("be", "have", "do"):
            return form, entry.lemma, entry.lemma, NOTHING, _VERB
        if form[0].isdigit():
            return form, "0", "0", NOTHING, _OTHER
        if form in _PEOPLE or form == "it":
            return form, form, "pronoun", "noun.person" if form != "it" else form, _PRONOUN
        if form in self._function_words or not entry.is_content_word or not form[0].isalpha():
            word = '"' if form in _QUOTES else "not" if form == "n't" else form
            word_class = "the" if word in _DETERMINERS else "will" if word in _MODALS else word
            return form, word, word_class, NOTHING, _OTHER if word[-1].isalpha() else _BARRIER
        role = {"n": _NOUN, "v": _VERB}.get(entry.pos or "", _OTHER)
        if not entry.synsets:
            word = "Name" if text[0].isupper() else entry.lemma or form
            return form, word, entry.pos or NOTHING, "Name" if word == "Name" else NOTHING, role
        return form, entry.lemma, entry.pos or NOTHING, entry.kind or NOTHING, role

    def _packed(self, text: str, entry: Entry) -> bytes:
        *texts, role = self.describe(text, entry)
        return np.array([*map(symbol, texts), role], np.uint64).tobytes()


def cue_parts(attributes: Ints, sentence_offsets: Ints, tokens: Ints) -> Ints:
    """The symbols of each cue at each of the tokens, in the shape (2, tokens, cues)."""
    sentences = np.searchsorted(sentence_offsets, tokens, side="right")
    roles = attributes[:, _ROLE].astype(np.int64)
    places = _places(roles, tokens, sentence_offsets[sentences - 1], sentence_offsets[sentences])
    padded = np.vstack([attributes, np.full(attributes.shape[1], symbol(EDGE), np.uint64)])
    parts = np.zeros((2, len(tokens), len(CUES)), np.uint64)
    for kind, cue in enumerate(CUES.values()):
        for part, (where, what) in enumerate(cue):
            parts[part, :, kind] = padded[places[:, where + 2], what]
    return parts


def spelled_cues(reader: CueReader, batch: Batch, token: int) -> list[str]:
    """Each of `CUES` at one token, in words. Two may come to the same."""
    sentence = batch.token_sentences[token]
    first, end = batch.sentence_offsets[sentence : sentence + 2]
    tokens, entries = batch.tokens[first:end], batch.entries[first:end]
    names = {(what, symbol(EDGE)): "nothing" for what in range(_ROLE)}
    for own, entry in zip(tokens, entries, strict=True):
        *texts, _ = reader.describe(own.text, entry)
        for what, text in enumerate(texts):
            name = POS_NAMES.get(text, text) if what == _CLASS else text.replace("_", " ")
            names[what, symbol(text)] = _STAND_INS.get(text, f"“{name}”")
    bounds, place = np.array([0, end - first]), np.array([token - first])
    parts = cue_parts(reader.attributes(tokens, entries), bounds, place)[:, 0].T.tolist()
    return [
        _WHEN_LACKING[cue]
        if cue in _WHEN_LACKING and own[0] == symbol(EDGE)
        else _IN_WORDS[cue].format(
            *(names[what, x] for (_, what), x in zip(taken, own, strict=False))
        )
        for (cue, taken), own in zip(CUES.items(), parts, strict=True)
    ]


@compiled
def _places(roles: Ints, tokens: Ints, firsts: Ints, ends: Ints) -> Ints:
    """For each token: where its four neighbours and its nearest nouns and verb are, or -1."""
    places = np.full((len(tokens), _VERB_BEFORE + 3), -1)
    for row, token in enumerate(tokens):
        first, end = firsts[row], ends[row]
        for near in range(max(token - 2, first), min(token + 3, end)):
            places[row, near - token + 2] = near
        for other in range(token + 1, min(token + 1 + _REACH, end)):
            if roles[other] in (_BARRIER, _VERB):
                break
            is_modifier = roles[other] == _NOUN and other + 1 < end and roles[other + 1] == _NOUN
            if roles[other] in (_NOUN, _PRONOUN) and not is_modifier:
                places[row, _NOUN_AFTER + 2] = other
                break
        for other in range(max(token - _REACH, first), token):
            if roles[other] in (_NOUN, _PRONOUN):
                places[row, _NOUN_BEFORE + 2] = other
            elif roles[other] == _VERB:
                places[row, _VERB_BEFORE + 2] = other
    return places
