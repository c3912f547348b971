"""Measures and calibrates an encoder on the held-out authors."""

import torch
from examples import Example, column, of_task, pad, tensors
from model import Encoder, Output
from torch import Tensor
from torch.nn import functional

SURE = 2  # as in Calibration.java


@torch.no_grad()
def outputs(model: Encoder, inputs: list[Example]) -> Output:
    model.eval()
    ids, types = tensors(inputs)
    parts = [model(*chunk) for chunk in zip(ids.split(64), types.split(64), strict=True)]
    return Output(*(torch.cat(each) for each in zip(*parts, strict=True)))


def caught(scores: Tensor, wanted: Tensor, unwanted: Tensor, false_share: float) -> float:
    """The share of the wanted that score above all but a share of the unwanted."""
    return (scores[wanted] > scores[unwanted].quantile(1 - false_share)).float().mean().item()


def measure(model: Encoder, held_out: list[Example]) -> dict[str, float]:
    found = {}
    for name, real in (("real", True), ("written", False)):
        turns = [turn for turn in of_task(held_out, "turn") if turn["real"] == real]
        if not turns:
            continue
        out = outputs(model, [turn["input"] for turn in turns])
        save, target = out.turn.softmax(-1)[:, 1], column(turns, "target")
        tags = pad([turn["tags"] for turn in turns])
        padding = pad([turn["input"]["ids"] for turn in turns]) == 0
        best = tags.gather(1, out.tokens[..., 0].masked_fill(padding, -99).argmax(1, True))[:, 0]
        ranked = save[target > 0.5][:, None] > save[target < 0.5]
        found[f"{name} AUC"] = ranked.float().mean().item()
        found[f"{name} caught at 3% junk"] = caught(save, target == 1, target == 0, 0.03)
        found[f"{name} right"] = ((save > 0.5) == (target > 0.5)).float().mean().item()
        found[f"{name} best token in fact"] = (best != 0)[target > 0.5].float().mean().item()
    pairs = [pair for pair in of_task(held_out, "pair") if pair["written"]]
    relation = outputs(model, [pair["input"] for pair in pairs]).relation.softmax(-1)
    labels = column(pairs, "relation")
    found["relation right"] = (relation.argmax(1) == labels).float().mean().item()
    found["replacements at 2% wrong"] = caught(relation[:, 1], labels == 1, labels != 1, 0.02)
    lines = of_task(held_out, "admission")
    admitted = outputs(model, [line["input"] for line in lines]).admission.softmax(-1)[:, 0]
    good = column(lines, "admission") == 0
    found["admitted at 2% false"] = caught(admitted, good, ~good, 0.02)
    rows = [row for project in of_task(held_out, "embedding") for row in project["rows"]]
    asks = [(ask, index) for index, row in enumerate(rows) for ask in row["asks"]]
    similarity = (
        outputs(model, [ask for ask, _ in asks]).embedding
        @ outputs(model, [row["input"] for row in rows]).embedding.T
    )
    wanted = torch.tensor([index for _, index in asks], device=similarity.device)
    in_top = (similarity.topk(5).indices == wanted[:, None]).any(1)
    found["asked row in top 5"] = in_top.float().mean().item()
    return {name: round(value, 3) for name, value in found.items()}


def calibrate_turns(model: Encoder, held_out: list[Example]) -> dict[str, list[float]]:
    """The weights that Calibration.java blends the two tiers with."""
    turns = [turn for turn in of_task(held_out, "turn") if not turn["injection"]]
    save = outputs(model, [turn["input"] for turn in turns]).turn.softmax(-1)[:, 1].logit(1e-6)
    first_tier = column(turns, "whole").logit(1e-6)
    terms = torch.stack([torch.ones_like(save), save, (save - SURE).relu(), first_tier], 1)
    bulk = column(turns, "bulk")[:, None]
    # The first tier has not learned tidy turns, and on them the encoder needs only a temperature.
    tidy = terms * (1 - bulk) * torch.tensor([1, 1, 0, 0], device=terms.device)
    features, target = torch.cat([tidy, terms * bulk], 1).cpu(), column(turns, "target").cpu()
    weights = torch.zeros(8)
    for _ in range(25):  # Newton's method, with a slight pull towards zero
        p = (features @ weights).sigmoid()
        curvature = features.T @ (features * (p * (1 - p))[:, None]) + torch.eye(8)
        weights -= torch.linalg.solve(curvature, features.T @ (p - target) + weights)
    fitted = [round(weight, 4) for weight in weights.tolist()]
    return {"tidy": fitted[:4], "working": fitted[4:]}


@torch.no_grad()
def calibrate_pairs(model: Encoder, held_out: list[Example]) -> None:
    """Folds into each pair head the temperature that fits the held-out pairs best."""
    for head in ("relation", "admission"):
        pairs = [pair for pair in held_out if head in pair and pair.get("written", True)]
        logits = getattr(outputs(model, [pair["input"] for pair in pairs]), head)
        factors = torch.linspace(0.3, 2, 86).tolist()
        losses = [functional.cross_entropy(logits * f, column(pairs, head)).item() for f in factors]
        for parameter in getattr(model, head).parameters():
            parameter *= factors[losses.index(min(losses))]
