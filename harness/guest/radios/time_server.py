"""The router's time server. It agrees with the guest's clock."""

import socket
import struct
import time

SINCE_1900 = 2_208_988_800

with socket.socket(type=socket.SOCK_DGRAM) as server:
    server.bind(("192.168.1.1", 123))
    while True:
        request, client = server.recvfrom(48)
        now = struct.pack("!Q", int((time.time() + SINCE_1900) * 2**32))
        server.sendto(b"\x24\x01\x06\xec" + bytes(12) + now + request[40:] + now + now, client)
