"""Runs the program that FRAGPU_PROGRAM names, in an empty folder for each test."""
import os
import pathlib
import subprocess
import tempfile
import unittest

import numpy as np

PROGRAM = os.path.abspath(os.environ["FRAGPU_PROGRAM"])
GLES = {"FRAGPU_API": "gles"}


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)
        self.random = np.random.default_rng(1)

    def save(self, **arrays):
        for name, array in arrays.items():
            np.save(self.folder / name, array)

    def write(self, name, text):
        (self.folder / name).write_bytes(text.encode())

    def load(self, name):
        return np.load(self.folder / name)

    def fragpu(self, *words, env=None, **streams):
        """The caller's own FRAGPU_ settings are dropped: some tests need doubles, and some ES."""
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("FRAGPU_")}
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}
        return subprocess.run(
            [PROGRAM, *words], cwd=self.folder, env={**inherited, **(env or {})}, timeout=120, **streams
        )

    def output(self, *words, **options):
        """The standard output of a command that must succeed without a warning."""
        done = self.fragpu(*words, **options)
        self.assertEqual(done.returncode, 0, done.stderr.decode())
        self.assertNotIn(b"fragpu:", done.stderr)
        return done.stdout.decode()

    def result(self, *words, **options):
        self.assertEqual(self.output("run", *words, "-o", "result.npy", **options), "")
        return self.load("result.npy")

    def assert_same(self, actual, expected):
        self.assertEqual((actual.dtype, actual.shape), (expected.dtype, expected.shape))
        np.testing.assert_array_equal(actual, expected)

    def assert_refused(self, words, *parts, **options):
        """`fragpu run` must fail, say each of `parts`, print no result and change no file."""
        before = self.contents()
        done = self.fragpu("run", *words, **options)
        self.assertIn(done.returncode, (1, 2), done.stderr.decode())
        for part in parts:
            self.assertIn(part, done.stderr.decode())
        self.assertEqual(done.stdout, b"")
        self.assertEqual(self.contents(), before)

    def contents(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir()}
