"""The workspaces that `make_workspace` has kept, one for each released format."""

import lzma
from pathlib import Path

KEPT = Path(__file__).with_name("kept")
FORMATS = sorted(path.name[:4] for path in KEPT.glob("*.db.xz"))


def unpacked(name):
    return lzma.decompress((KEPT / f"{name}.xz").read_bytes())


def unpack(version, path):
    path.write_bytes(unpacked(f"{version}.db"))
    return path
