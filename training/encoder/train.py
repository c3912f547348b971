"""Fine-tunes the encoder, and writes it with its calibration and some outputs for Java to match."""

import argparse
import json
import random
from pathlib import Path

import examples
import torch
import validate
from export import save, to_onnx
from fit import fit
from model import Encoder, pretrained

SAMPLES_OF_EACH = 20


def samples(model: Encoder, held_out: list[examples.Example]) -> list[dict[str, object]]:
    """Inputs with the unquantised model's outputs. None comes from a real conversation."""
    turns = [e for e in examples.of_task(held_out, "turn") if not e["real"] and e["weight"] == 1]
    pairs = [e for e in examples.of_task(held_out, "pair") if e["written"]]
    rows = [row for project in examples.of_task(held_out, "embedding") for row in project["rows"]]
    found: list[dict[str, object]] = []
    for head, group in (("turn", turns), ("relation", pairs), ("embedding", rows)):
        inputs = [each["input"] for each in random.Random(0).sample(group, SAMPLES_OF_EACH)]
        values = getattr(validate.outputs(model, inputs), head)
        values = values if head == "embedding" else values.softmax(-1)
        for given, value in zip(inputs, values.tolist(), strict=True):
            found.append({"head": head, "input": given, "output": [round(v, 4) for v in value]})
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("examples", type=Path, help="what Prepare.java wrote")
    parser.add_argument("base", type=Path, help="the jar with the base model")
    parser.add_argument("models", type=Path, help="the folder for the model's files")
    parser.add_argument("samples", type=Path, help="the file for the sample outputs")
    parser.add_argument("--epochs", type=int, default=9)
    parser.add_argument("--rate", type=float, default=2e-4)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    torch.manual_seed(args.seed)
    # cuDNN's attention plans anew for every shape, which costs more than it saves here.
    torch.backends.cuda.enable_cudnn_sdp(False)
    training, held_out = examples.load(args.examples)
    model = pretrained(args.base)
    fit(model, training, args.epochs, args.rate, args.seed)
    print(json.dumps(validate.measure(model, held_out)))

    validate.calibrate_pairs(model, held_out)
    save(to_onnx(model), args.models / "encoder.onnx")
    calibration = validate.calibrate_turns(model, held_out)
    (args.models / "calibration.json").write_text(json.dumps(calibration) + "\n")
    args.samples.write_text("".join(json.dumps(each) + "\n" for each in samples(model, held_out)))


if __name__ == "__main__":
    main()
