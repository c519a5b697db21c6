"""Write a checkpoint as the package's model folder: int8 ONNX, a tokenizer and a manifest."""

import hashlib
import json
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.transformers.fusion_options import FusionOptions
from onnxruntime.transformers.optimizer import optimize_model
from torch import Tensor, nn

from kgbuild.inflection import IRREGULAR_VERBS
from kgbuild.parse.encoding import arrays, plain
from kgbuild.parse.model import Outputs
from training.parser import corpora, pretrained
from training.parser.network import LABEL_WIDTH, Layer, Network

EDITS_KEPT = 4


class FusedAttention(torch.autograd.Function):
    """Stands in the trace for onnxruntime's own attention operator."""

    @staticmethod
    def forward(
        _: Any, states: Tensor, weight: Tensor, bias: Tensor, lengths: Tensor, heads: int
    ) -> Tensor:
        return states @ weight[:, : weight.shape[1] // 3]

    @staticmethod
    def symbolic(graph: Any, *inputs: Any) -> Any:
        node = graph.op("com.microsoft::Attention", *inputs[:-1], num_heads_i=inputs[-1])
        return node.setType(inputs[0].type().with_sizes([None] * 3))


class FusedLayer(Layer):
    def __init__(self, layer: Layer) -> None:
        super().__init__(layer.size)
        self.load_state_dict(layer.state_dict())
        self.packed = nn.Parameter(layer.qkv.weight.T.contiguous())

    def attend(self, states: Tensor, present: Tensor) -> Tensor:
        lengths = present.sum(1).int()
        mixed: Tensor = FusedAttention.apply(
            states, self.packed, self.qkv.bias, lengths, self.size.heads
        )
        return mixed


class Decisions(nn.Module):
    """Reduce scores to choices inside the graph, where it is cheaper than in Python."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        network.layers = nn.ModuleList(
            FusedLayer(layer) for layer in network.layers if isinstance(layer, Layer)
        )
        self.network = network

    def forward(self, pieces: Tensor, shapes: Tensor, firsts: Tensor) -> tuple[Tensor, ...]:
        outputs = self.network(pieces, shapes, firsts)
        padding = (firsts == 0) & (torch.arange(firsts.shape[1]) > 0)
        outputs["arcs"] = outputs["arcs"].masked_fill(padding[:, None], -1e4).log_softmax(-1)
        outputs["edits"] = outputs["edit"].topk(EDITS_KEPT, 2).indices
        outputs["start"] = outputs["start"].argmax(2) > 0
        for field in ("tag", "name", "kind"):
            outputs[field] = outputs[field].argmax(2)
        return tuple(outputs[field] for field in Outputs._fields)


class Deprels(nn.Module):
    """The best relation other than `root`, which the tree decides."""

    def __init__(self, network: Network, root: int) -> None:
        super().__init__()
        self.labeller = network.labeller
        self.labeller.out.bias.data[root] = -1e4

    def forward(self, dependents: Tensor, heads: Tensor) -> Tensor:
        best: Tensor = self.labeller(dependents, heads).argmax(2)
        return best


def _write(module: nn.Module, inputs: dict[str, Tensor], outputs: list[str], path: Path) -> None:
    axes = {name: {0: "runs", 1: f"{name}_length"} for name in (*inputs, *outputs)}
    with TemporaryDirectory() as folder:
        traced = f"{folder}/model.onnx"
        torch.onnx.export(
            module.eval(),
            tuple(inputs.values()),
            traced,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
        fusions = FusionOptions("bert")
        fusions.enable_skip_layer_norm = False
        fused = optimize_model(traced, "bert", optimization_options=fusions, opt_level=0)
        for node in fused.model.graph.node:
            node.doc_string = ""  # stack traces, with the paths of the training machine
        fused.save_model_to_file(traced)
        quantize_dynamic(
            traced,
            path,
            per_channel=True,
            reduce_range=True,  # 7-bit weights cannot saturate on CPUs without VNNI
            weight_type=QuantType.QInt8,
            op_types_to_quantize=["MatMul", "Attention", "Gather"],
            extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
        )


def lemma_lexicon(data: Path) -> dict[str, str]:
    """Map "form XPOS" to its usual lemma, for inflected words and pronouns."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for name in ("ewt", "gum"):
        paragraphs = corpora.treebank(data / name / "train.conllu")
        for word in (w for paragraph in paragraphs for sentence in paragraph for w in sentence):
            xpos = (word.tag or "").split()[1]
            if word.lemma and not xpos.startswith("NNP") and word.upos not in ("PUNCT", "X", "NUM"):
                counts[f"{plain(word.form).lower()} {xpos}"][word.lemma] += 1
    lexicon = {key: lemmas.most_common(1)[0][0] for key, lemmas in counts.items()}
    for lemma, forms in IRREGULAR_VERBS.items():
        lexicon |= {f"{form} {xpos}": lemma for form in forms for xpos in ("VBD", "VBN")}
    return {
        key: lemma
        for key, lemma in sorted(lexicon.items())
        if lemma != key.split()[0] or key.endswith(("VBD", "VBN", "NNS"))
    }


def export(data: Path, network: Network, folder: Path) -> None:
    classes, encoder = network.classes, pretrained.encoder(pretrained.SMALL)
    folder.mkdir(parents=True, exist_ok=True)
    sample = arrays([encoder.encode(words) for words in (["Ships", "sail"], ["Go"], ["No"])])
    inputs = {name: torch.from_numpy(array) for name, array in sample.items()}
    _write(Decisions(network), inputs, list(Outputs._fields), folder / "network.onnx")
    pair = {name: torch.zeros(2, 3, LABEL_WIDTH) for name in ("dependents", "heads")}
    labeller = Deprels(network, classes["deprel"].index("root"))
    _write(labeller, pair, ["deprels"], folder / "labeller.onnx")
    encoder.tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    digest = hashlib.sha256((folder / "network.onnx").read_bytes()).hexdigest()[:16]
    manifest = {"id": digest, "classes": classes, "lemmas": lemma_lexicon(data)}
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=0), encoding="utf-8")
