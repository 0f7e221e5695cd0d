"""Writes the dat container. It shares no code with the reader."""

import random
import struct
import zlib
from dataclasses import dataclass, field

PORTAL, CELL = 1, 2
NODE_BYTES = 1716


@dataclass
class Written:
    """Where things went, for tests that damage them."""

    blocks: dict = field(default_factory=dict)
    """For each record, the offsets of its blocks."""
    nodes: list = field(default_factory=list)
    """The offset of each node; the root is the last."""


def write_dat(path, records, data_set=PORTAL, *, block_bytes=1024, fill=30, scatter=False, compress=(), size=0):
    """`fill` is the entries a node. `scatter` shuffles the blocks among free ones, and `size` spreads them out.

    Records of equal content share their blocks, and the gaps are holes, so that a large file is quick to write.
    """
    contents = {
        record: struct.pack("<I", len(data)) + zlib.compress(data) if record in compress else data
        for record, data in records.items()
    }
    payload = block_bytes - 4
    tree = _tree(sorted(records), fill)
    lengths = [*map(len, dict.fromkeys(contents.values())), *[NODE_BYTES] * _node_count(tree)]
    block_count = sum(max(-(-length // payload), 1) for length in lengths)
    first = -(-0x400 // block_bytes)
    gap = max(size // block_bytes - block_count - first, 0) // len(lengths)
    order = list(range(first, first + 2 * block_count)) if scatter else None
    written, cursor = Written(), first

    with open(path, "wb") as file:
        if scatter:
            file.seek(first * block_bytes)
            file.write((struct.pack("<I", 1 << 31 | first * block_bytes) + b"\xcd" * payload) * len(order))
            random.Random(1).shuffle(order)

        def put(data):
            nonlocal cursor
            count = max(-(-len(data) // payload), 1)
            numbers = [order.pop() for _ in range(count)] if scatter else range(cursor, cursor + count)
            cursor += count + gap
            offsets = [number * block_bytes for number in numbers]
            for index, (offset, link) in enumerate(zip(offsets, [*offsets[1:], 0], strict=True)):
                if scatter or not index:
                    file.seek(offset)
                file.write(struct.pack(f"<I{payload}s", link, data[index * payload : (index + 1) * payload]))
            return offsets

        chains = {data: put(data) for data in dict.fromkeys(contents.values())}
        written.blocks = {record: chains[data] for record, data in contents.items()}

        def put_node(node):
            ids, children = node
            # The game leaves junk in unused slots.
            branches = [*map(put_node, children)] or [0]
            words = [*branches, *[0xCDCDCDCD] * (62 - len(branches)), len(ids)]
            for record in ids:
                words += 2 << 16 | (record in compress), record, written.blocks[record][0], len(contents[record]), 0, 1
            written.nodes.append(put(struct.pack(f"<{len(words)}I", *words).ljust(NODE_BYTES, b"\xcd"))[0])
            return written.nodes[-1]

        root = put_node(tree)
        file.truncate(end := max(file.seek(0, 2), size))
        file.seek(0x140)
        file.write(struct.pack("<9I", 0x5442, block_bytes, end, data_set, 0, 0, 0, 0, root))
    return written


def patch(path, offset, *words):
    with open(path, "r+b") as file:
        file.seek(offset)
        file.write(struct.pack(f"<{len(words)}I", *words))


def _tree(ids, fill):
    if len(ids) <= fill:
        return ids, []
    under = fill
    while under * (fill + 1) + fill < len(ids):
        under = under * (fill + 1) + fill
    count = -(-(len(ids) + 1) // (under + 1))
    cuts = [(len(ids) + 1) * part // count - 1 for part in range(count + 1)]
    return [ids[cut] for cut in cuts[1:-1]], [_tree(ids[cuts[i] + 1 : cuts[i + 1]], fill) for i in range(count)]


def _node_count(node):
    return 1 + sum(map(_node_count, node[1]))
