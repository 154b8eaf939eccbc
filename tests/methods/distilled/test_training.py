"""A whole distillation on a few sentences, with the base model as its own teacher."""

import numpy as np
import pytest
import torch

from wsd.core.tokens import GoldSpan, GoldText
from wsd.methods.distilled import outputs
from wsd.methods.distilled.encoder import SmallEncoder
from wsd.methods.neural.model import open_model
from wsd.snapshot.lexicon import Lexicon
from wsd.snapshot.schema import EncoderParts
from wsd.text.labels import CLASSES, TAGS
from wsd.text.model import TextModel
from wsd.text.phrases import PHRASE_KINDS, SPLIT
from wsd.text.tagger import Tagger
from wsd_loader.compile.encoder import encoder_parts
from wsd_loader.train.distil import annotated
from wsd_loader.train.distil.batches import Layout
from wsd_loader.train.distil.lessons import gather_lessons
from wsd_loader.train.distil.run import distil
from wsd_loader.train.vectors.conversion import open_encoder

TREE = """\
1	She	she	PRON	PRP	_	3	nsubj	_	_
2	has	have	AUX	VBZ	_	3	aux	_	_
3	turned	turn	VERB	VBN	_	0	root	_	_
4	it	it	PRON	PRP	_	3	obj	_	_
5	down	down	ADP	RP	_	3	compound:prt	_	SpaceAfter=No
6	.	.	PUNCT	.	_	3	punct	_	_
"""


def spans(text, word, synset, lexicon, names=()):
    start = text.index(word)
    return annotated.from_spans(
        GoldText("", text, [GoldSpan(start, start + len(word), [synset])], list(names)), lexicon
    )


def test_gold_labels_land_on_our_own_words(default):
    lexicon = default.lexicon
    texts = [
        *annotated.from_treebank(TREE.splitlines(), "tree"),
        spans("Tom gave up early.", "gave up", "give_up%2:41:00::", lexicon, [(0, 3)]),
        spans("They went to Rome.", "went", "go%2:38:00::", lexicon),
    ]
    lessons = gather_lessons(texts, lexicon, TextModel.from_parts(lexicon.parts), ())
    assert [TAGS[tag] for tag in lessons.gold_tags[:6]] == ["PRP", "MD", "VBN", "PRP", "RP", "."]
    assert lessons.gold_classes[6] == 1 << CLASSES.index("person")
    labels = {
        (first, last, PHRASE_KINDS[kind]): label
        for first, last, kind, _, label in lessons.phrases.tolist()
    }
    assert (labels[2, 4, SPLIT], labels[7, 8, "v"], labels[12, 13, "v"]) == (1, 1, 0)
    gold = lessons.term_synsets[lessons.term_offsets[lessons.senses[:, 2]] + lessons.senses[:, 3]]
    assert gold.tolist() == [lexicon.synset("give_up%2:41:00::"), lexicon.synset("go%2:38:00::")]


@pytest.fixture(scope="module")
def trained(tiny_parts, base, tmp_path_factory):
    lexicon, folder = Lexicon(tiny_parts), tmp_path_factory.mktemp("distilled")
    held_out = spans("A coach has seats.", "coach", "00000005-n", lexicon)
    held_out.doc = "held"
    texts = [
        *annotated.from_treebank(TREE.splitlines(), "tree"),
        spans("The coach trained Tom.", "coach", "00000004-n", lexicon, [(18, 21)]),
        spans("We boarded the coach.", "coach", "00000005-n", lexicon),
        spans("Easter Island is far.", "Easter Island", "00000008-n", lexicon),
        held_out,
        *annotated.from_wordnet(lexicon),
        annotated.Annotated("The coach shouted at the team. A swift coach left."),
    ]
    lessons = gather_lessons(texts, lexicon, TextModel.from_parts(tiny_parts), {"held"}).sampled(
        100
    )
    work = tmp_path_factory.mktemp("work")
    return (
        lessons,
        folder,
        distil(lessons, lexicon, open_encoder(str(base)), base, 30, work, folder),
    )


def test_onnx_gives_what_pytorch_does_and_the_student_has_learnt(trained, base):
    lessons, folder, student = trained
    encoder = SmallEncoder(EncoderParts.of(encoder_parts(base, folder)), 1)
    layout = Layout(lessons, open_model(str(base), download=False)[0])
    for sentence in range(3):
        laid = layout.lay(np.array([sentence]))
        with torch.no_grad():
            slow = torch.cat(student.cpu()(laid)[::-1])
        fast = encoder.read([lessons.spellings[kind] for kind in lessons.words[laid.words]])
        vectors = torch.nn.functional.normalize(slow[:, outputs.VECTOR]).numpy()
        assert (vectors * fast[:, outputs.VECTOR]).sum(axis=1).min() > 0.98
        assert fast[:, outputs.CLASS_SCORES] == pytest.approx(
            slow[:, outputs.CLASS_SCORES].softmax(1).numpy(), abs=0.1
        )
    tags = encoder.read(["She", "has", "turned", "it", "down", "."])[1:, outputs.TAG_SCORES]
    assert [TAGS[tag] for tag in tags.argmax(axis=1)] == ["PRP", "MD", "VBN", "PRP", "RP", "."]
    assert Tagger.read(str(folder)) is not Tagger.read()
