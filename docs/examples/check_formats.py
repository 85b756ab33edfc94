"""Checks a club's SQLite log and a receipt from docs/formats.md alone, with none of sandayi's code.

python check_formats.py DATA/events.sqlite3 RECEIPT.json
"""

import hashlib
import hmac
import itertools
import json
import sqlite3
import sys
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

PACK = [suit + rank for suit in "SHCD" for rank in "3456789TJQKA2"] + ["LJ", "BJ"]
GAMES = {"anshan": (PACK, 12), "bendi": (PACK * 2, 25)}


def sha256(data):
    return hashlib.sha256(data).digest()


def lines(*parts):
    return "\n".join(map(str, parts)).encode()


def check_signature(key, signature, message):
    Ed25519PublicKey.from_public_bytes(bytes.fromhex(key)).verify(bytes.fromhex(signature), message)


def shuffle(pack, seed, contributions):
    key = hmac.digest(seed, b"".join(sha256(text.encode()) for text in contributions), "sha256")
    blocks = (hmac.digest(key, n.to_bytes(4, "big"), "sha256") for n in itertools.count())
    words = (int.from_bytes(block[i : i + 4], "big") for block in blocks for i in range(0, 32, 4))
    pack = list(pack)
    for i in range(len(pack) - 1, 0, -1):
        j = next(word for word in words if word < 2**32 - 2**32 % (i + 1)) % (i + 1)
        pack[i], pack[j] = pack[j], pack[i]
    return pack


def check_deal(deal, secret):
    proof, secret = deal["proof"], bytes.fromhex(secret)
    seed = hmac.digest(secret, proof["label"].encode(), "sha256")
    assert proof["commitment"] == sha256(b"sandayi commitment 1\n" + secret).hex()
    assert proof["seed"] == seed.hex()
    pack, size = GAMES[deal["game"]]
    pack = shuffle(pack, seed, proof["contributions"])
    assert deal["hands"] == [pack[seat * size : (seat + 1) * size] for seat in range(4)]
    assert deal["kitty"] == pack[4 * size :]


def check_receipt(receipt, keys, hashes, digests):
    signature = receipt.pop("signature")
    text = json.dumps(receipt, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    check_signature(receipt["key"], signature, text.encode())
    assert receipt["key"] in keys
    assert receipt["hash"] == hashes[receipt["stream"], receipt["version"]].hex()
    assert receipt["digest"] == digests[receipt["count"]].hex()
    fields = (receipt[name] for name in ("digest", "subject", "last_hash", "hash"))
    mark = int.from_bytes(sha256(lines("sandayi code 1", *fields))[:8], "big") >> 4
    number = receipt["seal"] * 2**70 + mark * 2**10
    number += -number % 1021
    code = "".join("0123456789ABCDEFGHJKMNPQRSTVWXYZ"[number >> 5 * n & 31] for n in range(20))
    assert receipt["code"].replace("-", "") == code[::-1]


def main(log, receipt):
    hashes, digests, keys, secrets, seals, deals = {}, [bytes(32)], [], {}, 0, 0
    query = (
        "SELECT originator_id, originator_version, topic, state FROM stored_events ORDER BY rowid"
    )
    for stream, version, topic, state in sqlite3.connect(log).execute(query):
        previous = hashes[stream, version - 1] if version > 1 else bytes(32)
        hashes[stream, version] = sha256(previous + lines(stream, version, topic, "") + state[32:])
        assert hashes[stream, version] == state[:32]
        digests.append(sha256(digests[-1] + state[:32]))
        body = json.loads(state[32:])
        event = body["event"]
        if topic == "key.adopted.1":
            keys.append(event["key"])
        elif topic == "sealed.1":
            assert event["digest"] == digests[event["count"]].hex()
            fields = (event[name] for name in ("count", "digest", "stream", "version"))
            message = lines("sandayi seal 1", version, body["at"], *fields)
            check_signature(keys[-1], event["signature"], message)
            seals += 1
        elif topic in ("tournament.announced.1", "tournament.secret_renewed.1"):
            secrets[stream] = event["secret"]
        elif topic == "dealt.1" and "proof" in event:
            check_deal(
                event, event["proof"].get("secret") or secrets[event["placing"]["tournament"]]
            )
            deals += 1
    check_receipt(json.loads(Path(receipt).read_bytes()), keys, hashes, digests)
    print(f"{len(hashes)} hashes, {seals} seals, {deals} deals and the receipt are right.")
    print("Fingerprint:", sha256(bytes.fromhex(keys[-1]))[:16].hex(" ", 2))


if __name__ == "__main__":
    main(*sys.argv[1:])
