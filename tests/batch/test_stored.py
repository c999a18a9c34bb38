"""What a batch stored before it knew of messages and of the findings left still opens."""

import json
import os
from pathlib import Path

import msgspec

from fleet import PUSH


def test_state_and_summary_without_the_later_fields(fleet):
    remote, other = fleet.remote("one"), fleet.remote("other")
    first = fleet.batch(remote.url, other.url, *PUSH)["one"]
    (path,) = Path(os.environ["XDG_STATE_HOME"]).glob("docfix/batch/outcomes/one-*")
    state = msgspec.msgpack.decode(path.read_bytes())
    del state["outcome"]["wording"], state["outcome"]["findings_left"], state["outcome"]["offered"]
    path.write_bytes(msgspec.msgpack.encode(state))
    summary = json.loads(fleet.read("out/summary.json"))
    for row in summary["repositories"]:
        del row["findings_left"]
    fleet.write({"out/summary.json": json.dumps(summary)})

    assert fleet.batch(remote.url, *PUSH) == {"one": first | {"reused": True}}
    assert [patch.name for patch in fleet.root.glob("out/*.patch")] == ["one.patch"]
