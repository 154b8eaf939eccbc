"""From the lessons to the files of the small encoder and the linear tagger."""

from pathlib import Path

import numpy as np
import torch

from wsd.methods.neural.encoder import Encoder
from wsd.methods.neural.model import open_model
from wsd.methods.neural.torch_network import chosen_device
from wsd.snapshot.lexicon import Lexicon
from wsd.snapshot.links import neighbour_links
from wsd.text.tagger import TAGGER_FILE
from wsd_loader.compile.encoder import ADAPTERS_FILE, SENSES_FILE
from wsd_loader.train.distil.batches import Layout
from wsd_loader.train.distil.lessons import Lessons
from wsd_loader.train.distil.linear import fit_tagger
from wsd_loader.train.distil.network import Student
from wsd_loader.train.distil.reading_teacher import reading_labels
from wsd_loader.train.distil.sense_teacher import sense_labels
from wsd_loader.train.distil.states import word_states
from wsd_loader.train.distil.student import Course, in_four_bits


def distil(
    lessons: Lessons,
    lexicon: Lexicon,
    teacher: Encoder,
    base: Path,
    epochs: int,
    work: Path,
    folder: Path,
) -> Student:
    """`work` keeps the checkpoints."""
    states = word_states(lessons, teacher, work)
    reading = reading_labels(lessons, states, work)
    np.savez_compressed(folder / TAGGER_FILE, allow_pickle=False, **fit_tagger(lessons, reading))
    senses = sense_labels(lessons, states, neighbour_links(lexicon.parts))

    tokeniser, network = open_model(str(base.absolute()), download=False)
    torch.manual_seed(0)
    student = Student(network, senses.vectors.shape[1]).to(chosen_device())
    Course(lessons, reading, senses, Layout(lessons, tokeniser)).teach(student, epochs, work)
    np.savez_compressed(folder / ADAPTERS_FILE, allow_pickle=False, **student.trained_arrays())
    levels, steps = in_four_bits(senses.vectors)
    np.savez_compressed(
        folder / SENSES_FILE,
        ids=np.array(lexicon.synset_ids, "S")[senses.synsets],
        levels=levels[:, 0::2] * 16 + levels[:, 1::2],
        steps=steps,
        biases=senses.biases.astype(np.float16),
        length=np.linalg.norm(senses.from_entries, axis=1).mean(),
    )
    return student
