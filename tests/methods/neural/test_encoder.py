import numpy as np
import pytest
import torch
from transformers import AutoModel, AutoTokenizer, DistilBertConfig, GPT2Config

from wsd import EncoderError
from wsd.methods.neural.encoder import Encoder, OnnxNetwork
from wsd.methods.neural.model import DEFAULT_ENCODER
from wsd.methods.neural.opening import encoder_of
from wsd.methods.neural.texts import Marked, marked_entries, marked_sentence, marked_stretches
from wsd.methods.neural.torch_network import TorchNetwork, chosen_device
from wsd_loader.train.vectors.conversion import open_encoder

WORDS = ["The", "unshakeable", "coach", "gave_up", "her", "seat", "."]


def cosines(a, b):
    return torch.cosine_similarity(torch.tensor(a).float(), torch.tensor(b).float(), dim=-1).numpy()


@pytest.fixture(scope="module")
def library_model(encoder):
    return AutoTokenizer.from_pretrained(encoder.name), AutoModel.from_pretrained(encoder.name)


@pytest.mark.parametrize(
    ("name", "used"),
    [("sentence-transformers/all-MiniLM-L6-v2", ([4], [5])), (DEFAULT_ENCODER, ([7, 8], [9, 10]))],
)
def test_both_runtimes_give_the_obvious_computation(name, used):
    tokeniser, network = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name)
    marked = marked_sentence(WORDS, [1, 2, 3, 5])
    cut = tokeniser(marked.text, return_tensors="pt", return_offsets_mapping=True)
    starts, ends = cut.pop("offset_mapping")[0].T
    with torch.no_grad():
        states = torch.cat(network(**cut, output_hidden_states=True).hidden_states)
    expected = np.array(
        [
            torch.cat(
                [states[layers][:, (starts < b) & (ends > a)].mean((0, 1)) for layers in used]
            )
            for a, b in marked.spans
        ]
    )
    fast = open_encoder(name)
    assert isinstance(fast.network, OnnxNetwork)
    exact = Encoder(fast.model, TorchNetwork(network, torch.device("cpu")))
    # What all words share would hide the rounding.
    mean = expected.mean(axis=0)
    for encoder, least in ((fast, 0.98), (exact, 0.999)):
        assert cosines(encoder.encode([marked]) - mean, expected - mean).min() > least


def test_a_text_gets_the_same_bytes_beside_any_others_and_on_any_threads(encoder):
    texts = [marked_sentence(WORDS[first:] * 9, [0, 2]) for first in range(5)]
    one_thread = Encoder(encoder.model, OnnxNetwork(encoder.model, 1))
    assert (encoder.encode(texts) == np.vstack([one_thread.encode([x]) for x in texts])).all()


def test_a_stretch_ends_with_its_document_or_when_it_is_full():
    short, bare = marked_sentence(["A", "bus", "."], [1]), marked_sentence(["Well", "."], [])
    long = marked_sentence(["coach"] * 200, [199])
    sentences = [(True, bare), (False, short), (True, short), (False, long), (False, bare)]
    found = list(marked_stretches(sentences))
    assert [x.text for x in found] == [" Well. A bus.", " A bus.", long.text]
    assert [x.text[a:b] for x in found for a, b in x.spans] == ["bus", "bus", "coach"]


def test_every_word_of_a_long_sentence_is_read_with_its_neighbours(encoder):
    def last_word_after(words):
        sentence = [*["and", "then"] * 700, *words, *["and", "then"] * 200]
        return encoder.encode([marked_sentence(sentence, range(len(sentence)))])

    river, money = (last_word_after([x, "bank"]) for x in ("river", "savings"))
    assert river.any(axis=1).all()
    assert cosines(river[1401], money[1401]) < 0.99
    assert cosines(river[:1000], money[:1000]).min() > 0.9999


def test_a_definition_longer_than_a_window_counts_to_its_end(encoder):
    entries = [f"thing: {'very ' * 400}{end * 200}" for end in ("wet ", "loud ")]
    wet, loud = encoder.encode(marked_entries(entries))[1::2]
    assert cosines(wet, loud) < 0.97


def test_a_models_special_tokens_in_a_text_are_text(encoder):
    vectors = encoder.encode([Marked(x, ((1, 6),)) for x in (" coach [SEP]", " coach [ sep ]")])
    assert cosines(*vectors) > 0.9999


def test_corpus_and_typed_text_are_spelled_alike():
    corpus = marked_sentence(["``", "New_York", "'s", "café", "''", "did", "n't", "."], [1, 3])
    typed = marked_sentence(
        ["“", "New\r\nYork", "’s", "cafe\u0301", "”", "did", "n’t", "."], [1, 3]
    )
    assert corpus == typed
    assert [corpus.text[a:b] for a, b in corpus.spans] == ["New York", "café"]


def test_a_folder_serves_like_a_name_unless_it_lacks_a_part(encoder, library_model, tmp_path):
    tokeniser, network = library_model
    network.save_pretrained(tmp_path)
    with pytest.raises(EncoderError, match="tokeniser"):
        open_encoder(str(tmp_path))
    tokeniser.save_pretrained(tmp_path)
    assert open_encoder(str(tmp_path)).fingerprint == encoder.fingerprint
    weights = {name: x for name, x in network.state_dict().items() if "layer.5" not in name}
    network.save_pretrained(tmp_path, state_dict=weights)
    with pytest.raises(EncoderError, match="lacks some of its weights"):
        open_encoder(str(tmp_path))
    GPT2Config().save_pretrained(tmp_path)
    with pytest.raises(EncoderError, match="gpt2 model, not an encoder"):
        open_encoder(str(tmp_path))


def test_a_model_of_another_kind_runs_in_pytorch_and_must_stay_as_it_was(library_model, tmp_path):
    network = AutoModel.from_config(DistilBertConfig(dim=32, hidden_dim=32, n_heads=2, n_layers=3))
    for part in (network, library_model[0]):
        part.save_pretrained(tmp_path)
    loaded, texts = open_encoder(str(tmp_path)), [marked_sentence(WORDS, [2])]
    again = encoder_of(loaded.model, torch.get_num_threads())
    assert isinstance(again.network, TorchNetwork)
    assert (again.encode(texts) == loaded.encode(texts)).all()
    network.transformer.layer[0].ffn.lin1.weight.data *= 1.1
    network.save_pretrained(tmp_path)
    with pytest.raises(EncoderError, match="changed"):
        encoder_of(loaded.model, 1)
    (tmp_path / "model.safetensors").unlink()
    with pytest.raises(EncoderError, match=f"missing.*`wsd load --encoder {tmp_path}`"):
        encoder_of(loaded.model, 1)


def test_the_user_chooses_the_device(encoder, monkeypatch):
    monkeypatch.delenv("WSD_DEVICE", raising=False)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: True)
    assert chosen_device().type == "mps"
    monkeypatch.setenv("WSD_DEVICE", "CPU")
    from_a_gpu = {**encoder.model, "about": encoder.model["about"] | {"had_gpu": True}}
    assert isinstance(encoder_of(from_a_gpu, 1).network, OnnxNetwork)
    monkeypatch.setenv("WSD_DEVICE", "cuda")
    with pytest.raises(EncoderError, match=r"WSD_DEVICE is 'cuda'.*mps, cpu"):
        encoder_of(encoder.model, 1)
