"""PyOpenCL beside NumPy, on the first platform that the loader lists."""
import os
import pathlib
import tempfile
import unittest
import warnings

import numpy as np
import pyopencl as cl  # type: ignore[import]
from pyopencl import algorithm, array, clmath, clrandom, elementwise, reduction, scan

LENGTH = 1201  # A prime, and several work-groups.


class Client(unittest.TestCase):
    queue: cl.CommandQueue
    cache: pathlib.Path

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.cache = pathlib.Path(folder.name)
        os.environ["XDG_CACHE_HOME"] = folder.name
        os.environ.pop("PYOPENCL_NO_CACHE", None)
        cls.queue = cl.CommandQueue(cl.Context(cl.get_platforms()[0].get_devices()[:1]))

    def setUp(self):
        # A binary that fails to load, and a build with a log, are only warnings.
        warnings.simplefilter("error", UserWarning)
        self.random = np.random.default_rng(1)
        self.results = 0

    def pair(self, dtype, low=-64, high=64):
        """The same numbers on the device and the host. They are whole, so their sums are exact."""
        values = self.random.integers(low, high, LENGTH).astype(dtype)
        return array.to_device(self.queue, values), values

    def check(self, result, expected=None, tolerance=0.0):
        """Where FRAGPU_TEST_RESULTS names a folder, the first run leaves each result there, and later runs
        must match that too."""
        actual = result.get()
        if expected is not None:
            np.testing.assert_allclose(actual, expected, rtol=tolerance, atol=tolerance)
        self.results += 1
        if folder := os.environ.get("FRAGPU_TEST_RESULTS"):
            path = pathlib.Path(folder, f"{self._testMethodName}.{self.results}.npy")
            if not path.exists():
                np.save(path, actual)
            np.testing.assert_allclose(actual, np.load(path), rtol=tolerance, atol=tolerance)
        return actual

    def test_arrays(self):
        (x, host_x), (y, host_y) = self.pair(np.float32), self.pair(np.float32)
        self.check(2 * x + x * y, 2 * host_x + host_x * host_y)
        self.check(array.if_positive(x > y, x, y), np.maximum(host_x, host_y))
        self.check(x[3:40].astype(np.int8), host_x[3:40])
        indices, host_indices = self.pair(np.int32, 0, LENGTH)
        self.check(array.take(x, indices), host_x[host_indices])
        self.check(array.arange(self.queue, 5, 100, 3, dtype=np.int64), np.arange(5, 100, 3))

    def test_complex_arrays(self):
        (x, host_x), (y, host_y) = self.pair(np.complex64), self.pair(np.complex64)
        self.check((x + 1j) * y, (host_x + 1j) * host_y)

    def test_elementwise_kernel(self):
        combine = elementwise.ElementwiseKernel(
            self.queue.context, "double a, double *x, short *y", "x[i] = a * x[i] + y[i]", "combine"
        )
        (x, host_x), (y, host_y) = self.pair(np.float64), self.pair(np.int16)
        combine(1 + 2.0**-40, x, y)
        self.check(x, (1 + 2.0**-40) * host_x + host_y)

    def test_reductions(self):
        (x, host_x), (y, host_y) = self.pair(np.float32), self.pair(np.float32)
        self.check(array.dot(x, y), host_x @ host_y)
        greatest_square = reduction.ReductionKernel(
            self.queue.context, np.int64, "0", "max(a, b)", "(long)k[i] * k[i]", "const int *k"
        )
        k, host_k = self.pair(np.int32, -(2**24), 2**24)
        self.check(greatest_square(k), max(host_k.astype(np.int64) ** 2))

    def test_scan(self):
        x, host_x = self.pair(np.int32)
        self.check(scan.InclusiveScanKernel(self.queue.context, np.int32, "a + b", "0")(x), np.cumsum(host_x))

    def test_copy_if(self):
        x, host_x = self.pair(np.float32)
        kept, count, _ = algorithm.copy_if(x, "ary[i] > 0")
        self.check(kept[: int(count.get())], host_x[host_x > 0])

    def test_random_numbers(self):
        shape = (4 * LENGTH,)
        philox = clrandom.PhiloxGenerator(self.queue.context, seed=1)
        uniform = self.check(philox.uniform(self.queue, shape, np.float32))
        np.testing.assert_allclose(np.sort(uniform), np.linspace(0, 1, len(uniform)), atol=0.03)
        threefry = clrandom.ThreefryGenerator(self.queue.context, seed=2)
        normal = self.check(threefry.normal(self.queue, shape, np.float32), tolerance=1e-5)
        np.testing.assert_allclose([normal.mean(), normal.std()], [0, 1], atol=0.06)

    def test_maths(self):
        for dtype, names in (np.float32, ("sin", "exp", "log", "tanh")), (np.float64, ("sqrt",)):
            host_x = self.random.uniform(0.01, 20, LENGTH).astype(dtype)
            x = array.to_device(self.queue, host_x)
            for name in names:
                expected = getattr(np, name)(host_x.astype(np.float64))
                self.check(getattr(clmath, name)(x), expected, tolerance=5 * np.finfo(x.dtype).eps)

    def test_a_fault_is_raised_by_the_next_read(self):
        if "fragpu" not in self.queue.device.platform.name:
            return  # Elsewhere the access is not checked.
        source = "kernel void look(global int *x) { x[get_global_id(0)] = x[x[get_global_id(0) + 8]]; }"
        x = array.to_device(self.queue, np.full(16, 100, np.int32))
        cl.Program(self.queue.context, source).build().look(self.queue, (8,), None, x.data)
        with self.assertRaises(cl.Error):
            cl.enqueue_copy(self.queue, np.empty(16, np.int32), x.data)

    def test_a_program_comes_back_from_the_cache(self):
        source = "kernel void shift(global int *x) { x[get_global_id(0)] += STEP; }"
        x, host_x = self.pair(np.int32)
        cl.Program(self.queue.context, source).build("-D STEP=7").shift(self.queue, x.shape, None, x.data)
        with self.assertLogs("pyopencl", "DEBUG") as log:
            again = cl.Program(self.queue.context, source).build("-D STEP=7")
        again.shift(self.queue, x.shape, None, x.data)
        self.check(x, host_x + 14)
        # PyOpenCL leaves the caching to a driver that is known to do it.
        if "fragpu" in self.queue.device.platform.name:
            self.assertIn("binary cache hit", "\n".join(log.output))
