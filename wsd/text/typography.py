"""One spelling for the many ways to type a quote, a dash or an accent."""

import unicodedata

_PLAIN = str.maketrans(
    {"’": "'", "‘": "'", "“": '"', "”": '"', "«": '"', "»": '"', "‐": "-", "‑": "-", "–": "--"}
    | {"—": "--", "\u00ad": "", "\u200c": "", "\u200d": "", "\u2060": ""}
)


def plainly_typed(word: str) -> str:
    return unicodedata.normalize("NFKC", word.translate(_PLAIN)) or word
