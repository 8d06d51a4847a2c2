"""find_name.py NAME 4|6: asks the network by multicast DNS, and prints the address."""

import socket
import struct
import sys

name, version = sys.argv[1:]
family, kind, size = (socket.AF_INET, 1, 4) if version == "4" else (socket.AF_INET6, 28, 16)
labels = b"".join(bytes([len(label)]) + label.encode() for label in name.split("."))
with socket.socket(type=socket.SOCK_DGRAM) as asker:
    asker.settimeout(2)
    question = struct.pack("!6H", 1, 0, 1, 0, 0, 0) + labels + struct.pack("!B2H", 0, kind, 1)
    asker.sendto(question, ("224.0.0.251", 5353))
    print(socket.inet_ntop(family, asker.recv(512)[-size:]))
