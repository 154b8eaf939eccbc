"""What `neural`'s ranker weighs."""

from wsd.methods.fusion import evidence as fusion

RANKER = "neural"
COSINES = ("definition", "uses", "nearest use", "neighbours", "blend")
OWN_FEATURES = tuple(f"encoder: {name}" for name in (*COSINES, "has uses", "number of uses"))
FEATURES = (*fusion.FEATURES, *OWN_FEATURES)
