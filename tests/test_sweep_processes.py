"""The two scripts that stand between a sweep and its agent. They need no simulator, so Windows can test them alone."""

import os
import socket
import subprocess
import sys
import unittest

from server.sweep import connector, keeper

TIMEOUT_S = 60

# The child has its parent's output, so that closes only when both have ended.
PARENT = """
import subprocess, sys
child = "import time; print('ready', flush=True); time.sleep(600)"
subprocess.run([sys.executable, "-c", child], stdout=sys.stdout)
"""


def script(module, *arguments):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen([sys.executable, "-I", module.__file__, *arguments], **pipes)


class KeeperTests(unittest.TestCase):
    def test_it_gives_the_agents_exit_code(self):
        with script(keeper, os.devnull, sys.executable, "-c", "raise SystemExit(3)") as process:
            self.assertEqual(process.wait(TIMEOUT_S), 3)

    def test_closing_its_input_ends_the_agent_and_its_child(self):
        with script(keeper, os.devnull, sys.executable, "-c", PARENT) as process:
            self.assertEqual(process.stdout.readline().strip(), b"ready")
            self.assertEqual(process.communicate(timeout=TIMEOUT_S)[0], b"")
            self.assertNotEqual(process.returncode, 0)


class ConnectorTests(unittest.TestCase):
    def test_bytes_pass_unchanged_each_way_until_the_relay_closes(self):
        message = "火\r\n\x1a\n".encode()
        with socket.create_server(("127.0.0.1", 0)) as listener:
            listener.settimeout(TIMEOUT_S)
            with script(connector, str(listener.getsockname()[1]), "token") as process:
                process.stdin.write(message)
                process.stdin.flush()
                with listener.accept()[0] as link, link.makefile("rb") as received:
                    self.assertEqual(received.read(len(message) + 6), b"token\n" + message)
                    link.sendall(message)
                self.assertEqual(process.wait(TIMEOUT_S), 0)
                self.assertEqual(process.stdout.read(), message)
