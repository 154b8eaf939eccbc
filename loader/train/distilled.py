"""Train `distilled`: its ranker, and with a treebank first its encoder and the linear tagger."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import xxhash

from wsd.core import settings
from wsd.core.errors import InputError
from wsd.core.progress import step
from wsd.methods.distilled.encoder import SmallEncoder
from wsd.methods.distilled.evidence import FEATURES, EncoderEvidence
from wsd.methods.distilled.model import BUILT_FILE, MULTILINGUAL, RANKER, open_encoder_parts
from wsd.methods.fusion import evidence as fusion
from wsd.methods.fusion.ranker import Ranker
from wsd.methods.neural import features as neural_features
from wsd.methods.neural.cache import VECTOR_FORMAT
from wsd.methods.neural.model import DEFAULT_ENCODER, check_extra, full_name
from wsd.methods.options import Options
from wsd.snapshot.lexicon import Lexicon
from wsd.snapshot.schema import EncoderParts
from wsd.text.model import TextModel
from wsd_loader.compile.encoder import encoder_parts
from wsd_loader.sources import base_model
from wsd_loader.sources.corpora.semcor import is_fully_tagged
from wsd_loader.train.fitting import calibrated, fit
from wsd_loader.train.folds import documents_of_fold, folds
from wsd_loader.train.material import Material
from wsd_loader.train.rankers import (
    Measure,
    Measurer,
    check_size,
    listed,
    measured,
    measured_fold,
    measured_folds,
    pooled,
    train_ranker,
    write_ranker,
)

if TYPE_CHECKING:
    from wsd_loader.train.distil.texts import Files

# The encoder never learns from the first of this many folds of SemCor, so the ranker can.
FOLDS = 10
EPOCHS, PLAIN_WORDS = 2, 450_000
_FIRST_WEIGHT_OF_LIKENESS = 0.75


def train(
    material: Material,
    folder: Path,
    treebank: Path | None = None,
    encoder: str = DEFAULT_ENCODER,
    epochs: int = EPOCHS,
    words: int = PLAIN_WORDS,
    multilingual: bool = False,
    **files: Any,
) -> dict[str, Any]:
    card: dict[str, Any] = {}
    if multilingual:
        if treebank or encoder != DEFAULT_ENCODER or files.keys() - {"text"}:
            raise InputError("--multilingual takes only --text, --words and --epochs")
        check_extra()
        from wsd_loader.train.multilingual import run

        return {MULTILINGUAL: run.train(material, folder, files.get("text", ()), words, epochs)}
    if development := material.development:
        check_size(development.name, material.lexicon, *development[1:])
    if treebank:
        check_extra()
        from wsd_loader.train.distil.texts import Files

        chosen = Files(treebank, **files)
        card["encoder"] = _distil(material, folder, chosen, full_name(encoder), epochs, words)
    elif files or (encoder, epochs, words) != (DEFAULT_ENCODER, EPOCHS, PLAIN_WORDS):
        raise InputError("those options train the encoder, which also needs --treebank")
    else:
        Options(RANKER).settled(material.lexicon)
    model = open_encoder_parts(material.parts, str(folder if treebank else material.earlier_model))

    def measurer(lexicon: Lexicon, _: object = None) -> Measure:
        return _measure(lexicon, model)

    if not any(corpus.is_counted and corpus.is_fitted for corpus in material.corpora):
        return card | train_ranker(
            material, folder, RANKER, FEATURES, measurer, "with the small encoder"
        )
    return card | _fit_on_held_out_semcor(material, folder, measurer)


def _distil(
    material: Material, folder: Path, files: "Files", teacher: str, epochs: int, words: int
) -> dict[str, Any]:
    from wsd_loader.train.distil.lessons import gather_lessons
    from wsd_loader.train.distil.run import distil
    from wsd_loader.train.distil.texts import training_texts
    from wsd_loader.train.vectors.conversion import open_encoder

    semcor = next((corpus for corpus in material.corpora if corpus.is_counted), None)
    if not semcor:
        raise InputError("the encoder learns from SemCor; load it with `wsd load --corpus semcor`")
    base, lexicon, model = (
        base_model.fetch(),
        material.lexicon,
        TextModel.from_parts(material.parts),
    )
    held_out = set(
        filter(is_fully_tagged, documents_of_fold(semcor._replace(is_fitted=True), 0, FOLDS))
    )
    with step("Reading the training text"):
        texts = training_texts(semcor.sentences, files, lexicon, model.stop_words)
        lessons = gather_lessons(texts, lexicon, model, held_out).sampled(words)
    encoder = open_encoder(teacher)
    job = xxhash.xxh3_64(f"{VECTOR_FORMAT} {encoder.fingerprint} {epochs}".encode())
    job.update(str(lessons.spellings).encode())
    for array in (x for x in vars(lessons).values() if isinstance(x, np.ndarray)):
        job.update(array.tobytes())
    work = material.home / "training" / job.hexdigest()
    work.mkdir(parents=True, exist_ok=True)
    distil(lessons, lexicon, encoder, base, epochs, work, folder)
    np.savez(folder / BUILT_FILE, allow_pickle=False, **encoder_parts(base, folder))
    material.checkpoints.append(work)
    return {
        "base": base_model.FOR_ENGLISH.name,
        "teacher": teacher,
        "learnt_from": ["SemCor 3.0", "WordNet 3.0", *files.names],
        "words": len(lessons.words),
        "epochs": epochs,
    }


def _measure(lexicon: Lexicon, model: EncoderParts) -> Measure:
    graph = fusion.Evidence(lexicon)
    encoder = EncoderEvidence(lexicon, model, SmallEncoder(model, settings.usable_cores()))
    return lambda batch: encoder.added_to(graph.measure(batch), batch)


def _fit_on_held_out_semcor(material: Material, folder: Path, measurer: Measurer) -> dict[str, Any]:
    """And on all of any other corpus, which the encoder has not seen either."""
    fitted = [corpus for corpus in material.corpora if corpus.is_fitted]
    others = [corpus.choice for corpus in fitted if not corpus.is_counted]
    counted = [corpus.choice for corpus in fitted if corpus.is_counted]
    fold = next(folds(replace(material, chosen=counted) if others else material, FOLDS))
    sets = [measured_fold(fold, measurer)]
    if others:
        sets += measured_folds(replace(material, chosen=others), measurer)
    ranker = fit(pooled(sets), FEATURES, prior=_teachers_ranker())
    fitted_on = (
        f"{sum(x.instances for x in sets):,} ambiguous instances of "
        f"{listed([x.title for x in fitted])} that the encoder never saw, "
        "starting from neural's weights"
    )
    if development := material.development:
        measure = measurer(material.lexicon, None)
        ranker = calibrated(ranker, measured(material.lexicon, measure, *development[1:]))
        fitted_on += f"; its sharpness also on {development.name}"
    write_ranker(folder, RANKER, replace(ranker, fitted_on=fitted_on))
    return {RANKER: {"fitted_on": fitted_on}}


def _teachers_ranker() -> Ranker:
    """`neural` has found, on more text, what the graph's evidence is worth beside an encoder."""
    neural = Ranker.read(None, neural_features.RANKER, neural_features.FEATURES)
    weights = np.zeros((len(FEATURES), len(fusion.CONDITIONS)))
    weights[:-1], weights[-1, 0] = neural.weights[: len(fusion.FEATURES)], _FIRST_WEIGHT_OF_LIKENESS
    return replace(neural, features=FEATURES, weights=weights)
