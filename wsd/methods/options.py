"""The settings of a run, and the method that they and the snapshot lead to."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from wsd.core.errors import InputError
from wsd.core.progress import warn
from wsd.methods.declaration import Declaration
from wsd.methods.registry import METHODS, PRESETS, MethodOptions
from wsd.snapshot.lexicon import Lexicon
from wsd.snapshot.overlay import stored_of
from wsd.snapshot.parts import Parts


@dataclass(frozen=True)
class Options(MethodOptions):
    """The method, the options that all methods share, and those of each.

    They are the arguments of `wsd.load`. `Options.described()` gives what each one means.
    """

    def __post_init__(self) -> None:
        if self.method not in (None, *METHODS):
            raise InputError(f"method must be one of {', '.join(METHODS)}, not {self.method!r}")
        super().__post_init__()

    @classmethod
    def of(cls, preset: str | None = None, **chosen: Any) -> "Options":
        """The defaults, overridden by the preset and then by each choice that is not None."""
        if preset is not None and preset not in PRESETS:
            raise InputError(f"preset must be one of {', '.join(PRESETS)}, not {preset!r}")
        if unknown := chosen.keys() - {"method", *cls.described()}:
            raise InputError(f"there is no option '{min(unknown)}'")
        given = {name: value for name, value in chosen.items() if value is not None}
        labels, settings = {name: name for name in given}, {}
        if preset:
            implied = _candidates(cls(**given).method, labels)[0].options.described().keys()
            sets = PRESETS[preset]
            settings = dict(next((x for x in sets if x.keys() <= implied), sets[0]))
        options = cls(**settings | given)
        # An option implies its method, and is never silently ignored by another.
        labels = dict.fromkeys(settings, "preset") | labels
        first, *others = _candidates(options.method, labels)
        return options if others else replace(options, method=first.name)

    def settled(self, lexicon: Lexicon) -> "Options":
        """With the method that is to run: the one named, or the first default that fits."""
        changed = (n for n in self.described() if getattr(self, n) != getattr(Options, n))
        *preferred, last = _candidates(self.method, {} if self.method else {n: n for n in changed})
        skipped = None
        for declaration in (d for d in preferred if not d.unsuited(lexicon)):
            if not (lacking := declaration.lacking(lexicon, self)):
                break
            skipped = skipped or lacking
        else:
            declaration = last
            if problem := last.unsuited(lexicon) or last.lacking(lexicon, self):
                raise InputError(problem)
        if skipped:
            warn(f"Using the method {declaration.name}: {skipped}")
        return replace(self, method=declaration.name)

    @property
    def declaration(self) -> Declaration[Any]:
        """Of the method, once that is settled."""
        return METHODS[str(self.method)]

    def fingerprint(self, parts: Parts, home: Path) -> str:
        """Of all that the method reads. Empty for parts that are only in memory."""
        if not (stored := stored_of(parts)):
            return ""
        return stored.fingerprint + "".join(
            self.declaration.fingerprints(parts, self, home).values()
        )


def _candidates(method: str | None, labels: dict[str, str]) -> list[Declaration[Any]]:
    """The methods that may run with these options. `labels` has what the user called each."""
    left = [METHODS[method]] if method else list(METHODS.values())
    for name in (name for name in Options.described() if name in labels):
        takers = [d for d in METHODS.values() if name in d.options.described()]
        if not (kept := [declaration for declaration in left if declaration in takers]):
            owner, other = (_preferred(group)[0].name for group in (takers, left))
            raise InputError(f"{labels[name]} is an option of {owner}, not of {other}")
        left = kept
    return _preferred(left)


def _preferred(declarations: list[Declaration[Any]]) -> list[Declaration[Any]]:
    return [d for d in declarations if d.is_default] or declarations[:1]
