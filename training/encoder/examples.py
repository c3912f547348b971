"""The examples that Prepare.java wrote, split by author and cut into batches."""

import gzip
import json
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

Example = dict[str, Any]
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
MASK_TOKEN = 103


def load(path: Path) -> tuple[list[Example], list[Example]]:
    """The training examples, and those that are held out for calibration."""
    with gzip.open(path, "rt") as lines:
        examples = [json.loads(line) for line in lines]
    return [e for e in examples if not e["heldOut"]], [e for e in examples if e["heldOut"]]


def of_task(examples: list[Example], task: str) -> list[Example]:
    return [example for example in examples if example["task"] == task]


def pad(rows: Sequence[Sequence[int]]) -> Tensor:
    # Rounding the width up keeps the number of tensor shapes small.
    padded = np.zeros((len(rows), -(-max(map(len, rows)) // 8) * 8), np.int64)
    for index, row in enumerate(rows):
        padded[index, : len(row)] = row
    return torch.from_numpy(padded).to(DEVICE, non_blocking=True)


def tensors(inputs: list[Example], hidden: float = 0) -> tuple[Tensor, Tensor]:
    """Ids and types. A share of the words can be hidden, so that no single one is leaned on."""
    ids = pad([each["ids"] for each in inputs])
    if hidden:
        ids = ids.masked_fill((torch.rand_like(ids.float()) < hidden) & (ids > 2200), MASK_TOKEN)
    return ids, pad([each["types"] for each in inputs])


def column(batch: list[Example], key: str) -> Tensor:
    return torch.tensor([each[key] for each in batch]).to(DEVICE, non_blocking=True)


def batches(examples: list[Example], size: int, rng: random.Random) -> list[list[Example]]:
    """Batches of roughly one length, loosely enough that each is still a mixture."""
    order = sorted(examples, key=lambda e: len(e["input"]["ids"]) * rng.uniform(0.5, 2))
    return [order[start : start + size] for start in range(0, len(order), size)]
