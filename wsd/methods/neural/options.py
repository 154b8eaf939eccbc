"""The options of `neural`."""

from dataclasses import dataclass
from typing import Annotated

from wsd.methods.declaration import About
from wsd.methods.fusion.options import FusionOptions


@dataclass(frozen=True, kw_only=True, init=False, repr=False, eq=False)
class NeuralOptions(FusionOptions):
    encoder: Annotated[
        str | None,
        About("Neural: default, large or another loaded model.  [default: the last]"),
    ] = None
