"""The options of `lesk`."""

from dataclasses import dataclass
from typing import Annotated

from wsd.methods.declaration import About, CommonOptions, Rule

LONGEST_EXPANSION = 300
SEARCH_NAMES = ("ascent", "cuckoo")
"""Each is a module of this folder, with a function `NAME_search`."""
PAPER = {"whole_glosses": True, "only_targets": True, "search": "cuckoo"}

_LENGTH = Rule(lambda value: 0 <= value <= LONGEST_EXPANSION, f"from 0 to {LONGEST_EXPANSION}")
_SEARCH = Rule(SEARCH_NAMES.__contains__, " or ".join(SEARCH_NAMES))
_SEED = Rule(lambda value: 0 <= value < 2**32, "from 0 to 2**32 - 1")


@dataclass(frozen=True, kw_only=True, init=False, repr=False, eq=False)
class LeskOptions(CommonOptions):
    expansion: Annotated[
        int, About(f"Lesk: corpus words added to each gloss, 0 to {LONGEST_EXPANSION}.", _LENGTH)
    ] = 200
    search: Annotated[str, About(f"Lesk: {_SEARCH.expected}.", _SEARCH)] = SEARCH_NAMES[0]
    seed: Annotated[int, About("Lesk: the seed of the search.", _SEED)] = 0
    whole_glosses: Annotated[
        bool, About("Lesk: glosses have their examples, and repeated words count.", is_flag=False)
    ] = False
    only_targets: Annotated[
        bool, About("Lesk: words that are only context take no part.", is_flag=False)
    ] = False
