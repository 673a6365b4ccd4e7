"""usage: slow_link.py FOLDER PORT ROUND_TRIP_MS MEGABITS

A ProxyCommand to a port on loopback, with a delay and a limited rate. It refuses while FOLDER/down exists,
names itself in FOLDER/link.pid, and appends the size of all that it carries to FOLDER/bytes.
"""

import os
import queue
import socket
import sys
import threading
import time
from pathlib import Path

folder = Path(sys.argv[1])
delay = float(sys.argv[3]) / 2000
bytes_per_second = float(sys.argv[4]) * 1e6 / 8


def carry(read, write):
    pieces = queue.Queue(256)

    def deliver():
        with open(folder / "bytes", "a", buffering=1) as log:
            while (piece := pieces.get())[1]:
                time.sleep(max(0, piece[0] - time.monotonic()))
                print(len(piece[1]), file=log)
                write(piece[1])

    def take():
        free = 0
        while data := read(16384):
            free = max(free, time.monotonic()) + len(data) / bytes_per_second
            pieces.put((free + delay, data))
        pieces.put((0, b""))

    threading.Thread(target=take, daemon=True).start()
    try:
        deliver()
    finally:
        os._exit(0)


if (folder / "down").exists():
    sys.exit("The link is down.")
(folder / "link.pid").write_text(str(os.getpid()))
server = socket.create_connection(("127.0.0.1", int(sys.argv[2])))
server.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
threading.Thread(target=carry, args=(lambda size: os.read(0, size), server.sendall)).start()
carry(server.recv, lambda data: (sys.stdout.buffer.write(data), sys.stdout.buffer.flush()))
