"""The methods by name. A new one adds its declaration here, and its class of options if any."""

from collections.abc import Iterable, Mapping
from typing import Any

from wsd.methods.declaration import Declaration
from wsd.methods.distilled.declaration import DistilledDeclaration
from wsd.methods.first_sense import FirstSenseDeclaration
from wsd.methods.fusion.declaration import FusionDeclaration
from wsd.methods.lesk import options as lesk
from wsd.methods.lesk.declaration import LeskDeclaration
from wsd.methods.neural.declaration import NeuralDeclaration
from wsd.methods.neural.options import NeuralOptions
from wsd.methods.walk import options as walk
from wsd.methods.walk.declaration import PprDeclaration, StaticDeclaration, WordToWordDeclaration

# Of the defaults, the first that fits the snapshot is taken.
_DECLARATIONS: Iterable[Declaration[Any]] = (
    DistilledDeclaration(),
    FusionDeclaration(),
    WordToWordDeclaration(),
    NeuralDeclaration(),
    LeskDeclaration(),
    PprDeclaration(),
    StaticDeclaration(),
    FirstSenseDeclaration(),
)
METHODS = {declaration.name: declaration for declaration in _DECLARATIONS}
# A preset has settings for some methods. Where nothing says which is to run, the first are taken.
PRESETS: dict[str, tuple[Mapping[str, Any], ...]] = {"paper": (walk.PAPER, lesk.PAPER)}


class MethodOptions(NeuralOptions, lesk.LeskOptions, walk.WalkOptions):
    """Every method's options, side by side."""
