"""The largest files travel as xz. Hosts seldom compress a zip, and gzip does it less well."""

import lzma

from rollbook.site.npm import node_modules


def packed(content: bytes) -> bytes:
    filters = [{"id": lzma.FILTER_LZMA2, "preset": 6, "dict_size": 1 << 22, "pb": 0}]
    return lzma.compress(content, check=lzma.CHECK_CRC32, filters=filters)


def unpacker() -> bytes:
    """A script for a page or a worker, which defines `unpack(response)`: a promise of a Blob."""
    library = (node_modules() / "xz-decompress/dist/package/xz-decompress.min.js").read_bytes()
    return b"(function () {\n%s\n}).call(globalThis);\n%s" % (library, _UNPACK)


_UNPACK = b"""globalThis.unpack = (response) =>
  new Response(new globalThis["xz-decompress"].XzReadableStream(response.body)).blob();
"""
