import pytest

from planner.importing.parsed import ReadOptions
from planner.importing.read import read_files


@pytest.fixture
def read(tmp_path):
    """Reads the given lines, or bytes, as a file called shop.csv."""

    def read(*lines, name="shop.csv", **options):
        path = tmp_path / name
        raw = lines[0] if isinstance(lines[0], bytes) else "\n".join([*lines, ""]).encode()
        path.write_bytes(raw)
        (parsed,) = read_files(path, ReadOptions(**options))
        return parsed

    return read
