"""Write a file, and read it back."""

import pytest

import nx_commquality as cq


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")

    def read(name, content, **options):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return cq.read_communities(folder / name, **options)

    return read
