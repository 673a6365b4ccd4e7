"""usage: private_server.py FOLDER PROGRAM ROUND_TRIP_MS MEGABITS

Runs an OpenSSH server on loopback with throwaway keys, until standard input ends. FOLDER/bin/ssh reaches it,
and nothing else, under any host name. The far side finds PROGRAM as FOLDER/far/stepscope-cli.
"""

import os
import socket
import subprocess
import sys
from pathlib import Path

folder = Path(sys.argv[1]).resolve()
for name in ("bin", "far", "home"):
    (folder / name).mkdir(parents=True)
(folder / "far/stepscope-cli").symlink_to(sys.argv[2])
for key in ("host", "user"):
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key], check=True)
with socket.create_server(("127.0.0.1", 0)) as probe:
    port = probe.getsockname()[1]
if os.geteuid() == 0:
    Path("/run/sshd").mkdir(exist_ok=True)

(folder / "known_hosts").write_text("private " + (folder / "host.pub").read_text())
(folder / "server.conf").write_text(f"""
ListenAddress 127.0.0.1:{port}
HostKey {folder}/host
AuthorizedKeysFile {folder}/user.pub
PidFile none
StrictModes no
PasswordAuthentication no
KbdInteractiveAuthentication no
SetEnv PATH={folder}/far:/usr/bin:/bin HOME={folder}/home XDG_CACHE_HOME={folder}/home/cache
""")
link = Path(__file__).resolve().with_name("slow_link.py")
(folder / "client.conf").write_text(f"""
ProxyCommand {sys.executable} {link} {folder} {port} {sys.argv[3]} {sys.argv[4]}
HostKeyAlias private
UserKnownHostsFile {folder}/known_hosts
StrictHostKeyChecking yes
IdentityFile {folder}/user
IdentitiesOnly yes
IdentityAgent none
""")
(folder / "bin/ssh").write_text(f'#!/bin/sh\nexec /usr/bin/ssh -F {folder}/client.conf "$@"\n')
(folder / "bin/ssh").chmod(0o755)

log = folder / "server.log"
log.touch()
with subprocess.Popen(["/usr/sbin/sshd", "-D", "-E", log, "-f", folder / "server.conf"]) as server:
    while "listening" not in log.read_text():
        try:
            sys.exit(f"sshd ended with {server.wait(0.02)}: {log.read_text()}")
        except subprocess.TimeoutExpired:
            continue
    print("ready", flush=True)
    sys.stdin.read()
    server.terminate()
