"""Fine-tunes history's embedder to match searches to exchanges, and writes it."""

import argparse
import json
import random
from pathlib import Path

import torch
from examples import DEVICE, Example, load, pad
from export import embedder_to_onnx, save
from model import Encoder, pretrained
from torch import Tensor
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel

BATCH = 192
CHUNK = 24
SHARPNESS = 20
NEAREST_SHARE = 0.75  # as in Vectors.java
RATE = 1.5e-4
# A word is in few batches, and much of a paraphrase is knowing what the word means.
WORD_RATE = 2e-3
SAMPLES = 20


def embed(model: Encoder, texts: list[list[int]]) -> Tensor:
    """In chunks of one length, since padding costs as much as words."""
    order = sorted(range(len(texts)), key=lambda at: len(texts[at]))
    parts = []
    # On a CPU, the fused attention's backward pass is several times slower than the plain one.
    with torch.autocast(DEVICE, torch.bfloat16), sdpa_kernel(SDPBackend.MATH):
        for start in range(0, len(order), CHUNK):
            ids = pad([texts[at] for at in order[start : start + CHUNK]])
            parts.append(model(ids, torch.zeros_like(ids)).embedding)
    return torch.cat(parts)[torch.tensor(order).argsort()]


def embed_all(model: Encoder, batch: list[Example], key: str) -> tuple[Tensor, Tensor]:
    """The vectors of the passages or of the searches, and the example that each is from."""
    owners = [at for at, example in enumerate(batch) for _ in example[key]]
    vectors = embed(model, [text for example in batch for text in example[key]])
    return vectors, torch.tensor(owners, device=DEVICE)


def loss(model: Encoder, batch: list[Example]) -> Tensor:
    """Each search must pick its own exchange from the batch, by the product's score."""
    passages, owners = embed_all(model, batch, "passages")
    searches, wanted = embed_all(model, batch, "searches")
    nearest = searches.new_full((len(searches), len(batch)), -1).scatter_reduce(
        1, owners.expand(len(searches), -1), searches @ passages.T, "amax"
    )
    wholes = passages.new_zeros(len(batch), passages.shape[1]).index_add(0, owners, passages)
    scores = torch.lerp(searches @ functional.normalize(wholes).T, nearest, NEAREST_SHARE)
    return functional.cross_entropy(SHARPNESS * scores, wanted)


def fit(model: Encoder, examples: list[Example], epochs: int, rng: random.Random) -> None:
    steps = []
    for _ in range(epochs):
        order = rng.sample(examples, len(examples))
        steps += [order[start : start + BATCH] for start in range(0, len(order), BATCH)]
    others = [each for each in model.parameters() if each is not model.words.weight]
    groups = [{"params": others}, {"params": [model.words.weight], "lr": WORD_RATE}]
    adam = torch.optim.AdamW(groups, RATE, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        adam, lambda step: min((step + 1) / (0.1 * len(steps)), 1 - step / len(steps))
    )
    for batch in steps:
        loss(model, batch).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        adam.step()
        adam.zero_grad()
        schedule.step()


@torch.no_grad()
def samples(model: Encoder, examples: list[Example]) -> str:
    """Passages with the unquantised model's vectors, for Java to match."""
    texts = [example["passages"][0] for example in examples[:SAMPLES]]
    return "".join(
        json.dumps({"ids": ids, "output": [round(value, 4) for value in vector]}) + "\n"
        for ids, vector in zip(texts, embed(model, texts).tolist(), strict=True)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("examples", type=Path, help="what PrepareTopics.java wrote")
    parser.add_argument("base", type=Path, help="the jar with the base model")
    parser.add_argument("models", type=Path, help="the folder for the model's files")
    parser.add_argument("samples", type=Path, help="the file for the sample outputs")
    parser.add_argument("--epochs", type=int, default=2)
    args = parser.parse_args()

    torch.manual_seed(0)
    examples, _ = load(args.examples)
    # Without dropout, which on a CPU would cost much of the time.
    model = pretrained(args.base).to(DEVICE).eval()
    fit(model, examples, args.epochs, random.Random(0))
    save(embedder_to_onnx(model), args.models / "topics.onnx")
    args.samples.write_text(samples(model, examples))


if __name__ == "__main__":
    main()
