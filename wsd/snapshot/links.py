"""The links of a snapshot as arrays, and the walk matrix over any choice of their sources."""

from collections.abc import Collection
from typing import TYPE_CHECKING

import numpy as np

from wsd.core.arrays import Bools, Ints
from wsd.core.errors import InputError
from wsd.core.graph import USER
from wsd.snapshot.matrix import WalkMatrix, build_matrix
from wsd.snapshot.overlay import Overlaid
from wsd.snapshot.parts import Parts
from wsd.snapshot.schema import LexiconParts, LinkParts, WalkParts

if TYPE_CHECKING:
    from scipy import sparse


def link_sources(parts: Parts) -> list[str]:
    return list(LinkParts.of(parts).source_names)


def chosen_links(parts: Parts, sources: Collection[str]) -> Bools:
    known = link_sources(parts)
    for source in sources:
        if source not in known:
            raise InputError(f"no links have the source '{source}'; there are: {', '.join(known)}")
    return np.isin(LinkParts.of(parts).sources, [known.index(source) for source in sources])


def linked_pairs(parts: Parts, sources: Collection[str]) -> tuple[Ints, Ints]:
    """The two ends of those sources' links that have weight, both ways round."""
    links = LinkParts.of(parts)
    chosen = chosen_links(parts, sources) & (links.weights > 0)
    starts, ends = links.starts[chosen], links.ends[chosen]
    return np.r_[starts, ends], np.r_[ends, starts]


def neighbour_links(parts: Parts) -> "sparse.csr_array":
    """One for each pair of synsets that WordNet or the user has linked, both ways round."""
    from scipy import sparse

    size = len(LexiconParts.of(parts).synsets)
    ends = linked_pairs(parts, {"wordnet", USER}.intersection(link_sources(parts)))
    return sparse.csr_array((np.ones(len(ends[0]), np.float32), ends), (size, size)).sign()


def walk_matrix(parts: Parts, sources: Collection[str] | None = None) -> WalkMatrix:
    stored, known = WalkParts.of(parts), link_sources(parts)
    if sources is not None and set(sources) != set(known):
        return _built(parts, sources)
    if isinstance(parts, Overlaid):
        return parts.once("matrix", lambda: _built(parts, known))
    return WalkMatrix(*(getattr(stored, name) for name in WalkMatrix._fields))


def _built(parts: Parts, sources: Collection[str]) -> WalkMatrix:
    size = len(WalkParts.of(parts).degrees)
    matrix = matrix_over(LinkParts.of(parts), size, chosen_links(parts, sources))
    for array in matrix:
        # Like the stored arrays, so that one compiled kernel serves both.
        array.flags.writeable = False
    return matrix


def matrix_over(links: LinkParts, size: int, chosen: Bools) -> WalkMatrix:
    ends = links.starts[chosen], links.ends[chosen]
    return build_matrix(size, *ends, links.weights[chosen], links.directed[chosen])
