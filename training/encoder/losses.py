"""What the encoder is asked to get right, task by task."""

import random

import torch
from examples import DEVICE, Example, column, pad, tensors
from model import Encoder
from torch import Tensor
from torch.nn import functional

HIDDEN_WORDS = 0.05
SHARPNESS = 20
# A row must be nearer than this to its prompt, and no row this near to an unrelated prompt.
NO_ROW_SIMILARITY = 0.5


def turn_loss(model: Encoder, batch: list[Example]) -> Tensor:
    ids, types = tensors([each["input"] for each in batch], HIDDEN_WORDS)
    out = model(ids, types)
    save, injection = column(batch, "target").float(), column(batch, "injection").float()
    verdict = torch.stack([1 - save - injection, save, injection], 1)
    loss = functional.cross_entropy(out.turn, verdict, label_smoothing=0.01)

    tags = pad([each["tags"] for each in batch])
    inside = tags != 0
    # Which words to take matters when a turn is saved; a skip only keeps the rest quiet.
    weight = (ids != 0) * torch.where(inside.any(1), 1.0, 0.15)[:, None]
    weight = weight / (ids != 0).sum(1, keepdim=True).sqrt()
    marks = torch.stack([inside, tags < 0], -1).float()
    errors = functional.binary_cross_entropy_with_logits(
        out.tokens[..., :2], marks, reduction="none"
    )
    loss += 1.5 * ((errors[..., 0] + 3 * errors[..., 1]) * weight).sum() / weight.sum()

    kinds = functional.one_hot((tags.abs() - 1).clamp(min=0), 7).float()
    errors = -(kinds * out.tokens[..., 2:].log_softmax(-1)).sum(-1)
    share = inside / inside.sum(1, keepdim=True).clamp(min=1)
    return loss + (errors * share).sum() / len(batch)


def pair_loss(model: Encoder, batch: list[Example]) -> Tensor:
    """For two texts: how a statement bears on a row, or whether a source bears a line out."""
    head = "relation" if batch[0]["task"] == "pair" else "admission"
    logits = getattr(model(*tensors([each["input"] for each in batch])), head)
    return functional.cross_entropy(logits, column(batch, head), label_smoothing=0.01)


def embedding_loss(model: Encoder, projects: list[Example], rng: random.Random) -> Tensor:
    """Each prompt and each statement must pick its own row from those of several projects."""
    rows = [row for project in projects for row in project["rows"]]
    queries = [
        (rng.choice(row[key]), index)
        for index, row in enumerate(rows)
        for key in ("asks", "statements")
        if row[key]
    ]
    queries += [(idle, len(rows)) for project in projects for idle in project["idle"]]
    ids, types = tensors([row["input"] for row in rows] + [query for query, _ in queries])
    vectors = model(ids, types).embedding
    with torch.autocast(DEVICE, enabled=False):
        similarity = vectors[len(rows) :] @ vectors[: len(rows)].T
    choices = SHARPNESS * functional.pad(similarity, (0, 1), value=NO_ROW_SIMILARITY)
    wanted = torch.tensor([index for _, index in queries]).to(DEVICE)
    return 0.5 * functional.cross_entropy(choices, wanted)
