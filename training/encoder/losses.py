"""What the encoder is asked to get right, task by task."""

import random
from collections.abc import Sequence

import torch
from examples import DEVICE, Example, column, pad, tensors
from model import Encoder
from torch import Tensor
from torch.nn import functional

HIDDEN_WORDS = 0.05
SHARPNESS = 20
# A row must be nearer than this to its prompt, and no row this near to an unrelated prompt.
NO_ROW_SIMILARITY = 0.5
TEACHER_SHARE = 0.6


def taught(labels: Tensor, teachings: Sequence[Tensor]) -> Tensor:
    """The labels, drawn towards what the teachers believe."""
    if not teachings:
        return labels
    return torch.lerp(labels, torch.stack(list(teachings)).mean(0), TEACHER_SHARE)


def turn_loss(model: Encoder, batch: list[Example], teachers: list[Encoder]) -> Tensor:
    ids, types = tensors([each["input"] for each in batch], HIDDEN_WORDS)
    out = model(ids, types)
    with torch.no_grad():
        views = [teacher(ids, types) for teacher in teachers]
    save, injection = column(batch, "target").float(), column(batch, "injection").float()
    verdict = torch.stack([1 - save - injection, save, injection], 1)
    verdict = taught(verdict, [view.turn.softmax(-1) for view in views])
    loss = functional.cross_entropy(out.turn, verdict, label_smoothing=0.01)

    tags = pad([each["tags"] for each in batch])
    inside = tags != 0
    # Which words to take matters when a turn is saved; a skip only keeps the rest quiet.
    weight = (ids != 0) * torch.where(inside.any(1), 1.0, 0.15)[:, None]
    weight = weight / (ids != 0).sum(1, keepdim=True).sqrt()
    marks = torch.stack([inside, tags < 0], -1).float()
    marks = taught(marks, [view.tokens[..., :2].sigmoid() for view in views])
    errors = functional.binary_cross_entropy_with_logits(
        out.tokens[..., :2], marks, reduction="none"
    )
    loss += 1.5 * ((errors[..., 0] + 3 * errors[..., 1]) * weight).sum() / weight.sum()

    kinds = functional.one_hot((tags.abs() - 1).clamp(min=0), 7).float()
    kinds = taught(kinds, [view.tokens[..., 2:].softmax(-1) for view in views])
    errors = -(kinds * out.tokens[..., 2:].log_softmax(-1)).sum(-1)
    share = inside / inside.sum(1, keepdim=True).clamp(min=1)
    return loss + (errors * share).sum() / len(batch)


def pair_loss(model: Encoder, batch: list[Example], teachers: list[Encoder]) -> Tensor:
    ids, types = tensors([each["input"] for each in batch], HIDDEN_WORDS / 2)
    with torch.no_grad():
        views = [teacher(ids, types).relation.softmax(-1) for teacher in teachers]
    labels = taught(functional.one_hot(column(batch, "relation"), 5).float(), views)
    return functional.cross_entropy(model(ids, types).relation, labels, label_smoothing=0.01)


def embedding_loss(
    model: Encoder, projects: list[Example], teachers: list[Encoder], rng: random.Random
) -> Tensor:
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

    def choices(encoder: Encoder) -> Tensor:
        vectors = encoder(ids, types).embedding
        with torch.autocast(DEVICE, enabled=False):
            similarity = vectors[len(rows) :] @ vectors[: len(rows)].T
        return SHARPNESS * functional.pad(similarity, (0, 1), value=NO_ROW_SIMILARITY)

    with torch.no_grad():
        views = [choices(teacher).softmax(-1) for teacher in teachers]
    wanted = torch.tensor([index for _, index in queries]).to(DEVICE)
    labels = taught(functional.one_hot(wanted, len(rows) + 1).float(), views)
    return 0.5 * functional.cross_entropy(choices(model), labels)
