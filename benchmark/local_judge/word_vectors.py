"""Word vectors, through which the fit gives weights to words that no labelled passage used.

They are the output of all-MiniLM-L6-v2 (Sentence Transformers, Apache 2.0) for each word alone, reduced.
`python -m benchmark.local_judge.word_vectors` makes them again; it needs the model hub, and
`pip install huggingface_hub onnxruntime tokenizers`.
"""

import json
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np

from biasindex.judge.local.features import stem
from biasindex.judge.local.models import Floats
from biasindex.read.ranking.words import COMMON_WORDS_FILE

VECTORS_FILE = Path(__file__).with_name("word_vectors.npz")
_MODEL = "Xenova/all-MiniLM-L6-v2"
_DIMENSIONS = 96
_COMMONEST_TOKENS = 24_000
_SCALE = 64


@cache
def word_vectors() -> dict[str, Floats]:
    with np.load(VECTORS_FILE) as file:
        return dict(zip(file["words"].tolist(), file["vectors"].astype(np.float32) / _SCALE, strict=True))


def main() -> None:
    from huggingface_hub import hf_hub_download
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

    tokenizer_file = hf_hub_download(_MODEL, "tokenizer.json")
    tokenizer = Tokenizer.from_file(tokenizer_file).compile()
    vocabulary = list(json.loads(Path(tokenizer_file).read_bytes())["model"]["vocab"])[:_COMMONEST_TOKENS]
    session = InferenceSession(hf_hub_download(_MODEL, "onnx/model.onnx"))
    listed = " ".join([COMMON_WORDS_FILE.read_text(encoding="utf-8"), *vocabulary])
    words = sorted(set(re.findall(r"(?<!\S)[a-z]{3,}(?!\S)", listed)), reverse=True)
    by_length = defaultdict(dict)
    for term, word in {stem(word): word for word in words}.items():
        ids = [int(number) for number in tokenizer.encode(word).ids if number]
        by_length[len(ids)][term] = ids
    outputs = []
    for batch in by_length.values():
        ids = np.array(list(batch.values()))
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        outputs.append(session.run(None, feed)[0].mean(1))
    vectors = np.vstack(outputs)
    vectors -= vectors.mean(0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    reduced = vectors @ np.linalg.svd(vectors, full_matrices=False)[2][:_DIMENSIONS].T
    terms = [term for batch in by_length.values() for term in batch]
    np.savez_compressed(VECTORS_FILE, words=terms, vectors=np.round(reduced * _SCALE).astype(np.int8))


if __name__ == "__main__":
    main()
