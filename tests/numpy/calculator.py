"""Drives the calculator that FRAGPU_CALCULATOR names. A Twin is an array there beside NumPy's own."""
import dataclasses
import os
import subprocess
import unittest
from typing import Any

import numpy as np

# In the order of `Any`.
SCALARS = [np.dtype(name) for name in "f4 f8 i4 u4 u1 i1 i2 u2 i8 u8 f2 c8 c16".split()]
VECTORS = {2: len(SCALARS), 4: len(SCALARS) + 1}
EFFORT = int(os.environ.get("FRAGPU_TEST_EFFORT", "1"))
FIRST_SEED = int(os.environ.get("FRAGPU_TEST_SEED", "0"))
# Each of CTest's two configurations takes every other seed: FRAGPU_TEST_HALF is 0 or 1.
HALF = None if os.environ.get("FRAGPU_TEST_SAMPLE") == "all" else os.environ.get("FRAGPU_TEST_HALF")
EDGES: list[Any] = ["constant", "wrap", "edge"]


@dataclasses.dataclass
class Twin:
    number: int
    value: np.ndarray


def promoted(dtype):
    return dtype if dtype.itemsize >= 4 else np.dtype("f4" if dtype.kind == "f" else "i4")


def sum_type(dtype):
    return np.dtype("u4") if dtype.kind == "u" and dtype.itemsize < 4 else promoted(dtype)


class CalculatorTest(unittest.TestCase):
    process: Any

    @classmethod
    def setUpClass(cls):
        cls.process = subprocess.Popen(
            [os.environ["FRAGPU_CALCULATOR"]], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        cls.addClassCleanup(cls.process.communicate)
        np.seterr(all="ignore")

    def seeds(self, count):
        """Yields a context for each seed, having set `self.random`."""
        seeds = range(FIRST_SEED, FIRST_SEED + count * EFFORT)
        for seed in seeds[int(HALF)::2] if HALF and len(seeds) > 1 else seeds:
            self.ask("forget")
            self.random, self.made, self.history = np.random.default_rng(seed), 0, []
            self.seed = seed
            yield self.subTest(FRAGPU_TEST_SEED=seed)

    def ask(self, line, payload=b""):
        self.process.stdin.write(line.encode() + b"\n" + payload)
        self.process.stdin.flush()
        return self.process.stdout.readline().decode().strip()

    def call(self, name, arrays, numbers, value, payload=b""):
        words = ["_" if each is None else str(each) for each in numbers]
        line = " ".join([name, *(str(each.number) for each in arrays), ";", *words])
        self.history.append(f"{self.made} = {line}")
        self.assertEqual(self.ask(line, payload), "ok", "\n".join(self.history))
        self.made += 1
        return Twin(self.made - 1, np.atleast_1d(value))

    def load(self, value, as_vectors=False):
        kind = VECTORS[value.shape[-1]] if as_vectors else SCALARS.index(value.dtype)
        shape = value.shape[:-1] if as_vectors else value.shape
        return self.call("load", [], [kind, *shape], value, value.tobytes())

    def read(self, twin):
        answer = self.ask(f"read {twin.number}")
        self.assertNotIn("error", answer, "\n".join(self.history))
        kind, *shape = map(int, answer.split())
        shape += [width for width, each in VECTORS.items() if each == kind]
        dtype = SCALARS[kind if kind < len(SCALARS) else 0]
        data = self.process.stdout.read(int(np.prod(shape)) * dtype.itemsize)
        return np.frombuffer(data, dtype).reshape(shape)

    def check(self, twin, tolerance=0.0):
        """With a tolerance, of the error's 2-norm over that of the values."""
        found, wanted, story = self.read(twin), twin.value, "\n".join(self.history)
        self.assertEqual((found.dtype, found.shape), (wanted.dtype, wanted.shape), story)
        if tolerance == 0:
            np.testing.assert_array_equal(found, wanted, story)
        else:
            self.assertLessEqual(np.linalg.norm(found - wanted), tolerance * np.linalg.norm(wanted), story)

    def pick(self, choices):
        return choices[self.random.integers(len(choices))]

    def in_turn(self, choices):
        """Successive seeds go through all the choices."""
        return choices[self.seed % len(choices)]

    def shape(self, ranks=(1, 2, 2, 3, 4), extents=(1, 2, 3, 4, 5, 7, 8, 12)):
        return tuple(self.pick(extents) for _ in range(self.pick(ranks)))

    def axis(self, twin):
        return int(self.random.integers(-twin.value.ndim, twin.value.ndim))

    def whole_numbers(self, shape, dtype):
        """Small ones, so that arithmetic on them is exact."""
        parts = self.random.integers(0 if dtype.kind == "u" else -4, 5, (2, *shape))
        return (parts[0] + 1j * parts[1] if dtype.kind == "c" else parts[0]).astype(dtype)

    def any_numbers(self, shape, dtype):
        """Integers of every size, or normal reals."""
        if dtype.kind in "iu":
            data = self.random.bytes(int(np.prod(shape)) * dtype.itemsize)
            bits = np.frombuffer(data, dtype).reshape(shape)
            return bits >> self.random.integers(0, 8 * dtype.itemsize, shape).astype(dtype)
        parts = self.random.standard_normal((2, *shape))
        return (parts[0] + 1j * parts[1] if dtype.kind == "c" else parts[0]).astype(dtype)
