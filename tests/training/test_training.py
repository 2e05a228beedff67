"""The whole of training, on a tiny base model. `make test-training` installs PyTorch for these."""

# ruff: noqa: E402
import json
from dataclasses import replace

import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="run by `make test-training`")

from safetensors.torch import save_file
from tokenizers import Tokenizer, models, pre_tokenizers

from biasindex import method
from biasindex.errors import InputError
from biasindex.judge.local import LocalJudge
from biasindex.judge.local.encoder import TYPES, Encoder
from biasindex.judge.local.windows import Window
from tests.local.pages import ACMETIC, FAIR, document
from training import fit_encoder
from training.examples import Example
from training.export import export
from training.network import from_base
from training.recipe import Recipe
from training.stages import train_on
from training.vocabulary import cut_down
from training.written import written_pages

WIDTH, LAYERS = 16, 3


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    """A DeBERTa-v3 checkpoint with random weights."""
    folder = tmp_path_factory.mktemp("base")
    special = ["[PAD]", "[CLS]", "[SEP]", "[UNK]"]
    words = sorted({f"▁{word}" for page in written_pages()[::9] for word in page.document.markdown.split()})
    pieces = [(piece, -1.0) for piece in dict.fromkeys([*special, "▁we", *words])]
    tokenizer = Tokenizer(models.Unigram(pieces, 3, False))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.add_special_tokens(special)
    tokenizer.save(str(folder / "tokenizer.json"))
    sizes = {"hidden_size": WIDTH, "intermediate_size": WIDTH, "num_attention_heads": 2}
    positions = {"position_buckets": 256, "max_position_embeddings": 512, "num_hidden_layers": LAYERS}
    (folder / "config.json").write_text(json.dumps(sizes | positions))
    torch.manual_seed(0)
    layers = [f"encoder.layer.{number}" for number in range(LAYERS)]
    linear = ["attention.output.dense", "intermediate.dense", "output.dense"]
    linear += [f"attention.self.{name}_proj" for name in ("query", "key", "value")]
    norms = [f"{layer}.{name}output" for layer in layers for name in ("", "attention.")]
    weights = {f"{layer}.{name}.weight": torch.randn(WIDTH, WIDTH) / 5 for layer in layers for name in linear}
    weights |= {f"{name}.LayerNorm.weight": torch.ones(WIDTH) for name in ("embeddings", "encoder", *norms)}
    weights |= {name.replace("weight", "bias"): torch.zeros(WIDTH) for name in weights}
    weights["embeddings.word_embeddings.weight"] = torch.randn(len(pieces), WIDTH)
    weights["encoder.rel_embeddings.weight"] = torch.randn(512, WIDTH)
    save_file(weights, folder / "model.safetensors")
    return folder


def test_training_writes_a_model_that_judges_and_a_second_run_repeats_no_step(base, tmp_path, monkeypatch):
    pages = [replace(page, is_made_up=False) for page in written_pages()[::2]]
    recipe = Recipe(str(base), LAYERS, passes=1)
    assert "Unclear answers" in train_on(pages, recipe, tmp_path / "work", tmp_path / "first")
    judge = LocalJudge(tmp_path / "first")
    assert judge.assess(document(FAIR), ACMETIC).page_type in method.PAGE_TYPES
    monkeypatch.delattr(fit_encoder, "_learn")
    train_on(pages, recipe, tmp_path / "work", tmp_path / "second")
    assert LocalJudge(tmp_path / "second").identity == judge.identity


def test_a_stopped_fit_carries_on_from_its_last_step_and_learns(base, tmp_path, monkeypatch):
    examples = [Example(Window([1, 10 + number % 2, 2]), number % 2, 1) for number in range(240)]
    learn, learned = fit_encoder._learn, []

    def stopping(network, device, share):
        learned.extend(share)
        if len(learned) == 120:
            raise KeyboardInterrupt
        return learn(network, device, share)

    monkeypatch.setattr(fit_encoder, "_learn", stopping)
    monkeypatch.setattr(fit_encoder, "_SAVE_EVERY_SECONDS", 0)
    words = cut_down(base)[1]
    with pytest.raises(KeyboardInterrupt):
        fit_encoder.fit(from_base(base, LAYERS, words), examples, 0.01, tmp_path / "saved.pt")
    network = from_base(base, LAYERS, words)
    fit_encoder.fit(network, examples, 0.01, tmp_path / "saved.pt")
    assert len(learned) == len(examples) + fit_encoder._BATCH
    assert [network(torch.tensor([1, word, 2])).mean(0)[TYPES].argmax() for word in (10, 11)] == [0, 1]


def test_the_exported_encoder_reads_as_the_network_does(base, tmp_path):
    tokenizer, words = cut_down(base)
    network = from_base(base, LAYERS, words).eval()
    export(network, tokenizer, tmp_path)
    tokens = list(range(200))
    expected = network(torch.tensor(tokens)).detach().numpy()
    assert np.abs(Encoder(tmp_path).token_logits(tokens) - expected).mean() < 0.1 * expected.std(0).mean()


def test_windows_that_are_read_together_do_not_see_each_other(base):
    network = from_base(base, LAYERS, cut_down(base)[1]).eval()
    windows = [torch.arange(5, 40), torch.arange(50, 57)]
    assert torch.allclose(network(*windows), torch.cat([network(each) for each in windows]), atol=1e-5)


def test_one_huge_weight_costs_the_exported_encoder_no_precision(base, tmp_path):
    tokenizer, words = cut_down(base)
    network = from_base(base, LAYERS, words).eval().requires_grad_(False)
    for layer in network.layers:
        # Its input is always nought, so it only coarsens the rounding of the weights beside it.
        layer.widen.bias[0], layer.narrow.weight[3, 0] = -1000, 1000
    export(network, tokenizer, tmp_path)
    expected = network(torch.arange(200)).numpy()
    spread = expected.std(0).mean()
    assert np.abs(Encoder(tmp_path).token_logits(list(range(200))) - expected).mean() < 0.03 * spread


def test_a_folder_that_is_no_base_model_is_named(tmp_path):
    with pytest.raises(InputError, match=r"has no config\.json"):
        train_on([], Recipe(str(tmp_path)), tmp_path, tmp_path)
