"""Fourier transforms against NumPy's, and convolutions against SciPy's."""
import numpy as np
import scipy.ndimage  # type: ignore[import]

from calculator import CalculatorTest

MODES = ["constant", "wrap", "nearest"]
FLOAT, COMPLEX = np.dtype("f4"), np.dtype("c8")


class Signals(CalculatorTest):
    def test_transforms_of_any_length_along_any_axis(self):
        lengths = [1, 2, 3, 8, 17, 30, 32, 64, 77, 101, 256, 1024, 2048, 4096, 4099, 8192]
        for seed in self.seeds(len(lengths)):
            with seed:
                shape = list(self.shape((1, 2, 2, 3), (1, 2, 3, 4)))
                axis = int(self.random.integers(-len(shape), len(shape)))
                shape[axis] = self.in_turn(lengths)
                z, name = self.load(self.any_numbers(shape, COMPLEX)), self.pick(["fft", "ifft"])
                exact = getattr(np.fft, name)(z.value, axis=axis)
                self.check(self.call(name, [z], [axis], exact.astype("c8")), 5e-7)

    def test_transforms_of_doubles(self):
        for seed in self.seeds(2):
            with seed:
                z = self.load(self.any_numbers((3, self.in_turn([120, 37])), np.dtype("c16")))
                name = self.in_turn(["fft", "ifft"])
                self.check(self.call(name, [z], [1], getattr(np.fft, name)(z.value)), 2e-15)

    def test_real_and_two_dimensional_transforms(self):
        for seed in self.seeds(3):
            with seed:
                shape = self.in_turn([(16, 32), (2, 9, 7), (5, 2)])
                x, z = self.load(self.any_numbers(shape, FLOAT)), self.load(self.any_numbers(shape, COMPLEX))
                self.check(self.call("rfft", [x], [0], np.fft.rfft(x.value, axis=0).astype("c8")), 5e-7)
                self.check(self.call("irfft", [z], [None, -1], np.fft.irfft(z.value).astype("f4")), 5e-7)
                for name in ("fft2", "ifft2"):
                    self.check(self.call(name, [z], [], getattr(np.fft, name)(z.value).astype("c8")), 5e-7)
                spectrum = self.call("rfft2", [x], [], np.fft.rfft2(x.value).astype("c8"))
                self.check(spectrum, 5e-7)
                self.check(self.call("irfft2", [spectrum], shape, x.value), 5e-7)

    def convolved(self, x, taps, edge):
        exact = scipy.ndimage.convolve(x.astype(np.result_type(x, "f8")), taps, mode=MODES[edge])
        return self.call("convolve", [self.load(x), self.load(taps)], [edge], exact.astype(x.dtype))

    def test_direct_convolutions_are_exact_on_whole_numbers(self):
        for seed in self.seeds(9):
            with seed:
                rank, dtype = self.seed // 3 % 3 + 1, np.dtype(self.pick(["f4", "f4", "i4"]))
                x = self.whole_numbers(self.shape((rank,), (1, 4, 7, 12)), dtype)
                taps = self.whole_numbers(self.shape((rank,), (1, 2, 3, 4, 9)), dtype)
                self.check(self.convolved(x, taps, self.seed % 3))

    def test_large_convolutions_by_each_method(self):
        for seed in self.seeds(3):
            with seed:
                image = self.any_numbers((200, 231), FLOAT)
                separable = np.outer(self.random.random(20), self.random.random(21)).astype("f4")
                self.check(self.convolved(image, separable, self.seed % 3), 1e-6)
                signal = self.any_numbers((7001,), FLOAT)
                self.check(self.convolved(signal, self.any_numbers((3000,), FLOAT), self.seed % 3), 1e-6)
