"""Plays the first hint at whichever table its account is given a seat. Stop it with Ctrl+C.

SANDAYI_TOKEN=... python bot.py ws://127.0.0.1:8000
"""

import json
import os
import sys
import time
from uuid import uuid4

from websockets.exceptions import ConnectionClosed, InvalidMessage
from websockets.sync.client import connect


def follow(address, table):
    """Plays at the table, or with none waits for a seat. Gives the table to go to next."""
    headers = {"Authorization": f"Bearer {os.environ['SANDAYI_TOKEN']}"}
    query = f"?table={table}" if table else ""
    with connect(f"{address}/api/live{query}", additional_headers=headers) as socket:

        def send(type, **fields):
            socket.send(json.dumps({"type": type, "id": uuid4().hex, **fields}))

        for text in socket:
            match message := json.loads(text):
                case {"type": "places", "places": [first, *_]} if table is None:
                    return first["table"]
                case {"type": "table", "seat": int(seat)} if message["seats"][seat]["stand_in"]:
                    send("auto", on=False)
                case {"type": "hand", "offer": _, "time_left": _}:
                    seen = {"hand": message["hand"], "version": message["version"]}
                    send("hint")
                case {"type": "done", "hints": [best, *_]}:
                    send("move", move=best, **seen)
                case {"type": "done", "version": version}:
                    print("stored", seen["hand"], version, flush=True)
                case {"type": "refused" | "closed"}:
                    print(message["code"], flush=True)
    return None


table = None
while True:
    try:
        table = follow(sys.argv[1], table)
    except OSError, ConnectionClosed, InvalidMessage:
        time.sleep(0.5)  # The server may be restarting.
