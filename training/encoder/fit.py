"""The training loop: every task, mixed, on one encoder."""

import random

import torch
from examples import DEVICE, Example, batches, of_task
from losses import embedding_loss, pair_loss, turn_loss
from model import Encoder

TURNS_IN_BATCH = 64
PAIRS_IN_BATCH = 96
PROJECTS_IN_BATCH = 10
LAYER_DECAY = 0.92


def epoch(examples: list[Example], rng: random.Random) -> list[list[Example]]:
    """Shuffled batches. An example's weight is how often it comes up, on average."""
    drawn = [e for e in examples for _ in range(int(e["weight"] + rng.random()))]
    projects = of_task(drawn, "embedding")
    rng.shuffle(projects)
    mixed = batches(of_task(drawn, "turn"), TURNS_IN_BATCH, rng)
    mixed += batches(of_task(drawn, "pair"), PAIRS_IN_BATCH, rng)
    mixed += batches(of_task(drawn, "admission"), PAIRS_IN_BATCH, rng)
    for start in range(0, len(projects), PROJECTS_IN_BATCH):
        mixed.append(list({id(p): p for p in projects[start : start + PROJECTS_IN_BATCH]}.values()))
    rng.shuffle(mixed)
    return mixed


def optimiser(model: Encoder, rate: float) -> torch.optim.AdamW:
    """Lower layers move less. The parts that start from nothing move most."""
    new = [model.turn, model.relation, model.admission, model.tokens, model.types]
    rates = [(module, 5 * rate) for module in new]
    old = [*reversed(model.layers), model.norm, model.positions, model.words]
    groups = [{"params": module.parameters(), "lr": lr} for module, lr in rates]
    groups += [{"params": m.parameters(), "lr": rate * LAYER_DECAY**n} for n, m in enumerate(old)]
    return torch.optim.AdamW(groups, weight_decay=0.01, fused=True)


def fit(
    model: Encoder,
    examples: list[Example],
    epochs: int,
    rate: float,
    seed: int,
) -> None:
    rng = random.Random(seed)
    steps = [batch for _ in range(epochs) for batch in epoch(examples, rng)]
    model.to(DEVICE).train()
    adam = optimiser(model, rate)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        adam, lambda step: min((step + 1) / (0.06 * len(steps)), 1 - step / len(steps))
    )
    for batch in steps:
        with torch.autocast(DEVICE, torch.bfloat16, enabled=DEVICE == "cuda"):
            if batch[0]["task"] == "turn":
                loss = turn_loss(model, batch)
            elif batch[0]["task"] == "embedding":
                loss = embedding_loss(model, batch, rng)
            else:
                loss = pair_loss(model, batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        adam.step()
        adam.zero_grad()
        schedule.step()
