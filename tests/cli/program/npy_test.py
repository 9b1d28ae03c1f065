"""Files as NumPy saves them, copied through the device and loaded by NumPy again."""
import io

import numpy as np

from harness import ProgramTest


class Npy(ProgramTest):
    def copied(self, array, prefix=""):
        self.save(x=array)
        return self.result("x(i)", prefix + "x=x.npy")

    def test_every_type_in_both_byte_orders(self):
        for code in "i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8 c8 c16".split():
            limits = (np.iinfo if code[0] in "iu" else np.finfo)(code)
            values = np.array([[limits.min, 0, 1], [100, 7, limits.max]], code)
            if code[0] == "c":
                values.imag = values.real[::-1]
            for order, arrange in (("<", np.ascontiguousarray), (">", np.asfortranarray)):
                with self.subTest(order + code):
                    self.assert_same(self.copied(arrange(values.astype(order + code))), values)

    def test_bool(self):
        self.assert_same(self.copied(np.array([True, False, True])), np.array([1, 0, 1], np.int32))

    def test_every_float16(self):
        halves = np.arange(1 << 16, dtype=np.uint16).view(np.float16)
        copy = self.copied(halves.astype(">f2"))
        self.assert_same(copy, halves)
        self.assert_same(np.signbit(copy), np.signbit(halves))

    def test_format_versions(self):
        array = np.arange(6, dtype=np.float32).reshape(2, 3)
        for version in (1, 0), (2, 0), (3, 0):
            with self.subTest(version), open(self.folder / "x.npy", "wb", buffering=0) as file:
                np.lib.format.write_array(file, array, version)
                self.assert_same(self.result("x(i)", "x=x.npy"), array)

    def test_fortran_order(self):
        for shape in (37, 5), (2, 3, 4), (17, 3, 4, 5):
            with self.subTest(shape):
                array = self.random.random(shape, np.float32)
                self.assert_same(self.copied(np.asfortranarray(array)), array)

    def test_empty_and_single_values(self):
        for shape in (), (1,), (0,), (3, 0, 2):
            with self.subTest(shape):
                array = np.full(shape, 2.5, np.float32)
                self.assert_same(self.copied(array), array)

    def test_a_prefix_converts(self):
        self.assert_same(self.copied(np.array([0.1]), "float:"), np.array([0.1], np.float32))
        self.assert_same(self.copied(np.array([2**40]), "double:"), np.array([2.0**40]))
        self.assert_same(self.copied(np.array([3.0, 255.0]), "uint8:"), np.array([3, 255], np.uint8))

    def test_pipes(self):
        array = self.random.random(100_000, np.float32)
        self.save(x=array)
        done = self.fragpu("run", "x(i)", "x=/dev/stdin", "-o", "/dev/stdout", input=self.contents()["x.npy"])
        self.assert_same(np.load(io.BytesIO(done.stdout)), array)

    def test_arrays_that_cannot_be_held(self):
        cases = [
            (np.array([[1, 2**31], [3, 4]]), "int:", "2147483648 at [0, 1] does not fit in int"),
            (np.asfortranarray([[1, -(2**63)], [3, 4]]), "int:", "-9223372036854775808 at [0, 1]"),
            (np.array([2**64 - 1], np.uint64), "uint:", "18446744073709551615 at [0] does not fit in uint"),
            (np.array([2.5]), "int:", "2.5 at [0] does not fit in int"),
            (np.array([1e300]), "float:", "1e+300 at [0] does not fit in float"),
            (np.array([1j]), "float:", "complex"),
            (np.array([7e4]), "half:", "70000 at [0] does not fit in half"),
            (np.array([None]), "", "Python objects"),
            (np.array(["one"]), "", "strings"),
            (np.array(["2020-01-01"], "M8[D]"), "", "dates"),
            (np.zeros(2, [("a", "f4"), ("b", "i4")]), "", "structured"),
            (np.zeros((1, 1, 1, 1, 1)), "", "5 axes"),
        ]
        for array, prefix, message in cases:
            with self.subTest(message):
                self.save(x=array)
                self.assert_refused(["x(i)", prefix + "x=x.npy"], "x.npy: ", message)
