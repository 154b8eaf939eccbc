"""What a method says of itself, and what it does once it is made."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Generic, NamedTuple, TypeVar

from wsd.core.arrays import Floats
from wsd.core.errors import InputError
from wsd.methods.batch import Batch
from wsd.methods.breakdown import Breakdown
from wsd.snapshot.lexicon import Lexicon
from wsd.snapshot.parts import Parts

if TYPE_CHECKING:
    from wsd.text.labels import Judge, WordReader


class Rule(NamedTuple):
    holds: Callable[[Any], bool]
    expected: str


FRACTION = Rule(lambda value: 0 <= value <= 1, "from 0 to 1")
POSITIVE = Rule(lambda value: value >= 1, "1 or more")


class About(NamedTuple):
    """Annotates each option, for the API and the command line alike."""

    help: str
    rule: Rule | None = None
    convert: Callable[[Any], Any] = lambda value: value
    is_flag: bool = True
    """False keeps it off the command line."""


@dataclass(frozen=True, init=False, repr=False, eq=False)
class CommonOptions:
    """The options of every method. A method with more derives its own class.

    Only `Options`, which joins them all, is ever made. So the others spare start-up their methods.
    """

    method: str | None = None
    lang: Annotated[str, About("The language of the text; `wsd load --lang` adds one.")] = "en"
    spacy_model: Annotated[
        str | None, About("Read raw text that is not English with this spaCy model.")
    ] = None
    jobs: Annotated[int | None, About("Cores to use.  [default: all]", POSITIVE)] = None
    min_score: Annotated[float, About("Give no sense where the best score is lower.", FRACTION)] = 0

    @classmethod
    def described(cls) -> dict[str, About]:
        """Each option but `method`."""
        types: dict[str, Any] = {field.name: field.type for field in fields(cls)[1:]}
        return {name: annotated.__metadata__[0] for name, annotated in types.items()}

    def __post_init__(self) -> None:
        for name, (_, rule, convert, _) in self.described().items():
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, convert(value))
                if rule and not rule.holds(value):
                    raise InputError(f"{name} must be {rule.expected}, not {value!r}")


class Method(ABC):
    batch_tokens = 10_000
    """How much text it wants at a time."""
    weighs_readings = False
    """Whether its scores are chances, which can carry the tagger's doubts too."""
    word_reader: "WordReader | None" = None
    """What tells the word classes of raw text that is not English, if anything does."""

    @abstractmethod
    def score(self, batch: Batch) -> Floats:
        """A score of zero or more for each slot; some slot of each target is above zero."""

    def breakdown(self, batch: Batch, target: int, scores: Floats) -> Breakdown:
        """What one target's scores are made of. `batch` is one passage, and `scores` its own."""
        return Breakdown.whole("context-free rank", scores[batch.slots_of(target)])

    def tagger(self) -> "Judge":
        """What tags raw English for it."""
        from wsd.text.tagger import Tagger

        return Tagger.read()


_Options = TypeVar("_Options", bound=CommonOptions)


class Declaration(ABC, Generic[_Options]):
    """Every run imports all declarations, so each leaves its method's imports to `create`."""

    name: str
    options: type[_Options]
    is_default = False
    """Whether it may run when no method is named."""
    is_threaded = False
    """It uses all cores by itself. If not, a corpus is shared among processes of one core each."""

    @abstractmethod
    def create(self, lexicon: Lexicon, options: _Options, home: Path) -> Method: ...

    def unsuited(self, lexicon: Lexicon) -> str | None:
        """Why it is not made for this language or knowledge base, if it is not."""
        return None

    def lacking(self, lexicon: Lexicon, options: _Options) -> str | None:
        """What it needs that this snapshot lacks, and how to get it."""
        return None

    def fingerprints(self, parts: Parts, options: _Options, home: Path) -> dict[str, str]:
        """Of all that it reads besides the snapshot, by the place that it is read from."""
        return {}

    def taught(self, options: _Options, home: Path) -> Iterable[str]:
        """What else, besides the graph, has learnt from the graph's corpora."""
        return ()

    def facts(self, parts: Parts, home: Path) -> Iterable[tuple[str, str]]:
        """Rows for `wsd info`."""
        return ()
