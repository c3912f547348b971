"""Writes an encoder as an 8-bit ONNX graph of ONNX Runtime's fused operators, for one input."""

import hashlib
from pathlib import Path

import numpy as np
import onnx
from model import EPSILON, HEADS, WIDTH, Encoder, Layer
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

FUSED = "com.microsoft"
# On x86 without VNNI, products of full 8-bit weights overflow a 16-bit sum.
WEIGHT_LEVELS = 63


def array(tensor: Tensor) -> np.ndarray:
    return tensor.detach().float().cpu().numpy()


class Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def constant(self, value: np.ndarray | Tensor) -> str:
        name = f"c{len(self.constants)}"
        data = array(value) if isinstance(value, Tensor) else value
        self.constants.append(numpy_helper.from_array(data, name))
        return name

    def integers(self, *values: int) -> str:
        return self.constant(np.array(values, np.int64))

    def op(self, kind: str, *inputs: str, domain: str = "", **attributes: float) -> str:
        name = f"v{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [name], name, None, domain, **attributes))
        return name

    def quantised(self, x: str, weight: Tensor, bias: Tensor | None = None) -> str:
        scale = np.abs(array(weight)).max(1) / WEIGHT_LEVELS
        levels = np.round(array(weight) / scale[:, None]).astype(np.int8).T
        inputs = [x, self.constant(levels), self.constant(scale)]
        inputs += [] if bias is None else ["", self.constant(bias)]
        return self.op("DynamicQuantizeMatMul", *inputs, domain=FUSED)

    def exact(self, x: str, head: nn.Linear) -> str:
        return self.op("Gemm", x, self.constant(head.weight), self.constant(head.bias), transB=1)

    def add_and_norm(self, x: str, skip: str, norm: nn.LayerNorm) -> str:
        scaling = self.constant(norm.weight), self.constant(norm.bias)
        return self.op("SkipLayerNormalization", x, skip, *scaling, domain=FUSED, epsilon=EPSILON)

    def lookup(self, table: Tensor, ids: str) -> str:
        scale = np.abs(array(table)).max(1, keepdims=True) / 127
        levels = self.constant(np.round(array(table) / scale).astype(np.int8))
        rows = self.op("Cast", self.op("Gather", levels, ids), to=TensorProto.FLOAT)
        return self.op("Mul", rows, self.op("Gather", self.constant(scale), ids))

    def layer(self, x: str, layer: Layer) -> str:
        qkv = self.quantised(x, layer.qkv.weight, layer.qkv.bias)
        last = self.integers(2)
        q, k, v = (
            self.op("Slice", qkv, self.integers(at), self.integers(at + WIDTH), last)
            for at in (0, WIDTH, 2 * WIDTH)
        )
        attended = self.op("MultiHeadAttention", q, k, v, domain=FUSED, num_heads=HEADS)
        mixed = self.quantised(attended, layer.mix.weight, layer.mix.bias)
        x = self.add_and_norm(mixed, x, layer.mix_norm)
        up = self.op("Gelu", self.quantised(x, layer.up.weight, layer.up.bias), domain=FUSED)
        down = self.quantised(up, layer.down.weight, layer.down.bias)
        return self.add_and_norm(down, x, layer.down_norm)

    def states(self, model: Encoder) -> str:
        """The last layer's vector for each token."""
        zero, length = self.integers(0), self.op("Shape", "ids", start=1)
        positions = self.op("Slice", self.constant(model.positions.weight), zero, length, zero)
        types = self.op("Gather", self.constant(model.types.weight), "types")
        words = self.lookup(model.words.weight, "ids")
        x = self.add_and_norm(words, self.op("Add", types, positions), model.norm)
        for layer in model.layers:
            assert isinstance(layer, Layer)
            x = self.layer(x, layer)
        return self.op("Squeeze", x, zero)

    def embedding(self, x: str) -> str:
        mean = self.op("ReduceMean", self.op("Transpose", x), axes=[1], keepdims=0)  # type: ignore[arg-type]
        return self.op("LpNormalization", mean)

    def giving(self, *results: str) -> bytes:
        inputs = [
            helper.make_tensor_value_info(name, TensorProto.INT64, [1, "n"])
            for name in ("ids", "types")
        ]
        outputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in results]
        graph = helper.make_graph(self.nodes, "jevmem", inputs, outputs, self.constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString()


def embedder_to_onnx(model: Encoder) -> bytes:
    g = Graph()
    return g.giving(g.embedding(g.states(model)))


def to_onnx(model: Encoder) -> bytes:
    g = Graph()
    zero, one, two = g.integers(0), g.integers(1), g.integers(2)
    x = g.states(model)
    first = g.op("Slice", x, zero, one, zero)
    tokens = g.exact(x, model.tokens)
    marks = g.op("Sigmoid", g.op("Slice", tokens, zero, two, one))
    kinds = g.op("Softmax", g.op("Slice", tokens, two, g.integers(9), one))
    return g.giving(
        g.op("Softmax", g.op("Squeeze", g.exact(first, model.turn), zero)),
        g.op("Softmax", g.op("Squeeze", g.exact(first, model.relation), zero)),
        g.op("Concat", marks, kinds, axis=1),
        g.embedding(x),
        g.op("Softmax", g.op("Squeeze", g.exact(first, model.admission), zero)),
    )


def save(graph: bytes, file: Path) -> None:
    """The version beside a model names its unpacked copy, and the embeddings that it made."""
    file.write_bytes(graph)
    file.with_suffix(".version").write_text(hashlib.sha256(graph).hexdigest()[:12] + "\n")
