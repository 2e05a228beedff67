import re

import pytest

from benchmark.synthetic import judged_project
from biasindex.errors import StoreError
from biasindex.store.store import Store
from tests.drills.rounds import rounds


def test_a_cut_flipped_or_deleted_file_is_named_and_never_read(tmp_path, outcomes):
    store = Store(judged_project(tmp_path, 5, 100, weeks=2).data)
    files = sorted(store.folder.glob("runs/*/*.parquet"))
    for chance in rounds(40, 1000):
        path, harm = chance.choice(files), chance.choice(("cut", "flipped", "flipped", "deleted"))
        whole = path.read_bytes()
        at = chance.randrange(len(whole))
        rest = bytes([whole[at] ^ 1 << chance.randrange(8)]) + whole[at + 1 :] if harm == "flipped" else b""
        path.unlink() if harm == "deleted" else path.write_bytes(whole[:at] + rest)
        with pytest.raises(StoreError, match=re.escape(str(path))):
            store.current_observations()
        path.write_bytes(whole)
        outcomes[harm] += 1
