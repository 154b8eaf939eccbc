"""The options of the walks."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from wsd.methods.declaration import FRACTION, POSITIVE, About, CommonOptions, Rule

PAPER = {"sense_counts": False, "context": 20, "degree_exponent": 0.0, "corpus_links": False}

_INSIDE = Rule(lambda value: 0 < value < 1, "between 0 and 1")
_UNDER_ONE = Rule(lambda value: 0 <= value < 1, "from 0 to 1")
_COUNT = Rule(lambda value: value >= 0, "0 or more")


def _names(given: Sequence[str]) -> tuple[str, ...]:
    return tuple(name.strip() for name in (given.split(",") if isinstance(given, str) else given))


@dataclass(frozen=True, kw_only=True, init=False, repr=False, eq=False)
class WalkOptions(CommonOptions):
    sources: Annotated[
        Sequence[str] | None,
        About(
            "Walks: follow these sources' links, as in wordnet,derived.  [default: all]",
            convert=_names,
        ),
    ] = None
    corpus_links: Annotated[
        bool, About("Walks: without `sources`, follow co-occurrence links too.", is_flag=False)
    ] = True
    context: Annotated[
        int, About("Walks: add sentences until the context has this many words.", _COUNT)
    ] = 20
    sense_counts: Annotated[bool, About("Walks: favour frequent senses.")] = True
    degree_exponent: Annotated[
        float | None,
        About(
            "Walks: divide ranks by the synset's degree to this power.  "
            "[default: 0.75 for ppr-w2w with counts and corpus links, else 0]",
            FRACTION,
        ),
    ] = None
    damping: Annotated[float, About("Walks: the chance of following a link.", _INSIDE)] = 0.85
    tolerance: Annotated[float, About("Walks: stop at this L1 error.", _UNDER_ONE)] = 1e-4
    max_iterations: Annotated[int, About("Walks: stop after this many sweeps.", POSITIVE)] = 200
