"""The base model's tokenizer, cut down to its commonest pieces, with one more for the publisher's name."""

import json
from pathlib import Path

from tokenizers import AddedToken, Tokenizer

from biasindex.judge.local.windows import OWN

_COMMON_PIECES = 60_000
# The publisher's word is embedded between a brand and the first person.
_OWN_IS_LIKE = ("▁Acme", "▁we", "▁our")


def cut_down(base: Path) -> tuple[Tokenizer, list[list[int]]]:
    """The tokenizer and, for each of its tokens, the base model's tokens that it is embedded from."""
    spec = json.loads((base / "tokenizer.json").read_bytes())
    pieces = spec["model"]["vocab"]
    special = {token["id"] for token in spec["added_tokens"]}
    words = [n for n, (piece, _) in enumerate(pieces) if n not in special and not piece.startswith("<0x")]
    common = sorted(words, key=lambda number: -pieces[number][1])[:_COMMON_PIECES]
    letters = (number for number in words if len(pieces[number][0]) == 1)
    kept = sorted({*range(spec["model"]["unk_id"] + 1), *common, *letters})
    # No piece with a space is ever matched, so a page that says "[SEP]" separates nothing.
    spec["model"]["vocab"] = [[pieces[n][0] + " " * (n in special), pieces[n][1]] for n in kept]
    spec |= {"added_tokens": [], "post_processor": None, "padding": None, "truncation": None}
    tokenizer = Tokenizer.from_str(json.dumps(spec))
    tokenizer.add_tokens([AddedToken(OWN, lstrip=True, normalized=False)])
    own = [number for number, (piece, _) in enumerate(pieces) if piece in _OWN_IS_LIKE]
    return tokenizer, [*([number] for number in kept), own]
