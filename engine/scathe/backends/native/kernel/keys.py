"""Telling whether a state is a node already.

A state's key is the slots and the stack, after their number and the depth of triggers. On top of
the stack is what the rules stopped for. Each word is three bits that count its nibbles, then those.
"""

from scathe.backends.native.kernel.base import Ints, Words, leading_zeros, shift_in_zeros
from scathe.backends.native.kernel.graph import Graph
from scathe.backends.native.kernel.running import LONGEST_STATE, Run, state
from scathe.backends.native.kernel.tuples import STIR, stirred

WHOLE_WORD = 7  # in place of a count of nibbles
LENGTH_BITS = 21
HEAD_BITS = 28  # with the depth

keys = Words()  # of the nodes, and then of the states that are yet to be looked up
key_starts = Ints()
buckets = Ints()  # a hash table: a node plus one, and above `Keys.mask` the rest of its key's hash
unpacked = Words(LONGEST_STATE)


class Keys:
    mask = 0
    depth = 0  # of triggers, in the state that is unpacked


def pack(length: int, end: int) -> int:
    """Write the state as a key after this `end`, and give the new end."""
    keys.reserve(end + 2 * length + 2)
    word = length | Run.depth << LENGTH_BITS
    shift = HEAD_BITS
    for at in range(length):
        rest = state[at] << 1 ^ state[at] >> 63
        nibbles = 67 - leading_zeros(rest) >> 2
        bits = rest << 3 | nibbles
        width = 4 * nibbles + 3
        if nibbles >= WHOLE_WORD:
            keys[end] = word | (rest << 3 | WHOLE_WORD) << shift
            word = shift_in_zeros(shift_in_zeros(rest << 3 | WHOLE_WORD, 1), 63 - shift)
            end += 1
            bits = shift_in_zeros(rest, 61)
            width = 3
        word |= bits << shift
        shift += width
        if shift >= 64:
            keys[end] = word
            end += 1
            shift -= 64
            word = bits >> width - shift
    keys[end] = word
    return end + (shift > 0)


def bits_at(place: int) -> int:
    """The 64 bits of the keys from this one on."""
    low = shift_in_zeros(keys[place >> 6], place & 63)
    return low | keys[(place >> 6) + 1] << 1 << 63 - (place & 63)


def unpack(node: int) -> int:
    """Into `unpacked`. It gives the length."""
    head = keys[key_starts[node]] & (1 << HEAD_BITS) - 1
    length = head & (1 << LENGTH_BITS) - 1
    Keys.depth = head >> LENGTH_BITS
    place = 64 * key_starts[node] + HEAD_BITS
    for at in range(length):
        bits = bits_at(place)
        width = 4 * (bits & 7)
        rest = bits >> 3 & (1 << width) - 1
        if bits & 7 == WHOLE_WORD:
            rest = bits_at(place + 3)
            width = 64
        place += width + 3
        unpacked[at] = shift_in_zeros(rest, 1) ^ -(rest & 1)
    return length


def hash_of(start: int, end: int) -> int:
    code = 0
    for at in range(start, end):
        code = stirred(code, keys[at])
    return code * STIR >> 32


def index_nodes() -> None:
    Keys.mask = max(2 * Keys.mask + 1, 1023)
    buckets.release()
    buckets.reserve(Keys.mask + 1)
    for node in range(Graph.nodes):
        code = hash_of(key_starts[node], key_starts[node + 1])
        bucket = code & Keys.mask
        while buckets[bucket]:
            bucket = (bucket + 1) & Keys.mask
        buckets[bucket] = code - (code & Keys.mask) + node + 1


def bucket_for(code: int, start: int, end: int) -> int:
    """Where the node with this key is in the table, or would go."""
    bucket = code & Keys.mask
    while buckets[bucket]:
        if buckets[bucket] | Keys.mask == code | Keys.mask:
            apart = key_starts[node_in(bucket)] - start
            at = start
            while at < end and keys[at] == keys[at + apart]:
                at += 1
            if at == end:
                break
        bucket = (bucket + 1) & Keys.mask
    return bucket


def node_in(bucket: int) -> int:
    """-1 if it is empty."""
    return (buckets[bucket] & Keys.mask) - 1


def keep_key(bucket: int, code: int, start: int, end: int) -> None:
    """As that of the newest node."""
    apart = key_starts[Graph.nodes - 1] - start
    for at in range(start, end):
        keys[at + apart] = keys[at]
    key_starts.reserve(Graph.nodes + 1)
    key_starts[Graph.nodes] = end + apart
    buckets[bucket] = code - (code & Keys.mask) + Graph.nodes
    if 3 * Graph.nodes > 2 * Keys.mask:
        index_nodes()
