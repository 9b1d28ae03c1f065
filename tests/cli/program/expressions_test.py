"""`fragpu run` on expressions, checked against NumPy."""
import numpy as np

from harness import GLES, ProgramTest

SAXPY = ("a * x(i) + y(i)", "a=1.7", "x=x.npy", "y=y.npy")


class Expressions(ProgramTest):
    def test_saxpy_on_ten_million_floats(self):
        x, y = self.random.random((2, 10_000_000), np.float32)
        self.save(x=x, y=y)
        z = self.result(*SAXPY)
        self.assertEqual(z.dtype, np.float32)
        np.testing.assert_allclose(z, np.float32(1.7) * x + y, rtol=2**-22)

    def test_saxpy_on_ten_million_doubles(self):
        x, y = self.random.random((2, 10_000_000))
        self.save(x=x, y=y)
        np.testing.assert_allclose(self.result(*SAXPY), 1.7 * x + y, rtol=2**-51)

    def test_literals_beside_doubles_are_doubles(self):
        x = self.random.random(9)
        self.save(x=x)
        self.assert_same(self.result("x(i) * 0.1", "x=x.npy"), x * 0.1)
        self.assert_same(self.result("i * 0.1", "--shape", "9", "--type", "double"), np.arange(9) * 0.1)

    def test_doubles_and_their_functions_work_in_both_dialects(self):
        x = self.random.random(9)
        self.save(x=x)
        for env in {}, GLES:
            result = self.result("sin(M_PI * x(i)) + sqrt(i) + exp(0.1)", "x=x.npy", env=env)
            expected = np.sin(np.pi * x) + np.sqrt(np.arange(9)) + np.exp(0.1)
            np.testing.assert_allclose(result, expected, rtol=1e-15)

    def test_mixed_types_mean_the_same_in_both_dialects(self):
        x = np.array([-2, 0.5, 3, 8], np.float32)
        b = np.array([0, 40, 60, 255], np.uint8)
        self.save(x=x, b=b)
        cases = [
            (["a * x(i + k) / 4", "a=2", "k=1", "clamp:x=x.npy"], x[[1, 2, 3, 3]] / 2),
            (["on && x(i) > 0 ? x(i) : i", "on=true", "x=x.npy"], np.maximum(x, 0)),
            (["-x(i) * (b(i) > 50)", "x=x.npy", "b=b.npy"], -x * (b > 50)),
            (["dot(v, vec2(x(i), 1))", "v=2,3", "x=x.npy"], 2 * x + 3),
            (["max(b(i) - 50, 0)", "b=b.npy"], np.array([0, 0, 10, 205], np.uint8)),
            (["x(i) > 1", "x=x.npy", "--type", "uint8"], (x > 1).astype(np.uint8)),
            (["(i - 7) / 3 * 10 + (i - 7) % 3", "--shape=4"], np.array([-21, -20, -12, -11], np.int32)),
            (["b(i) - 50", "b=b.npy"], b - np.uint8(50)),
            (["x(i > 1) + max(i > 2, 0.5)", "x=x.npy"], np.array([-1.5, -1.5, 1, 1.5], np.float32)),
            (["i < 2 ? i > 0 : 7", "--shape=4"], np.array([0, 1, 7, 7], np.int32)),
            (["mix(0.5, x(i), i > 1) * -(i > 0)", "x=x.npy"], np.array([0, -0.5, -3, -8], np.float32)),
            (["s + 1", "uint:s=4000000000", "--shape=1", "--type=uint"], np.array([4e9 + 1], np.uint32)),
        ]
        for words, expected in cases:
            for env in {}, GLES:
                with self.subTest(words=words, env=env):
                    self.assert_same(self.result(*words, env=env), expected)

    def test_random_numbers(self):
        words = np.array([0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8], np.uint32)
        uniform = ((words >> 8) / 2**24).astype(np.float32)
        cases = [
            (["random_bits(0, 0, i)"], words),
            (["random_bits(seed, 0, i) % 6 + 1", "seed=0,0"], words % 6 + 1),
            (["2 * random_uniform(seed, 0, i) - 1", "seed=0"], 2 * uniform - 1),
            (["random_normal(0, 0u, i) > 0", "--type=uint8"], (uniform > 0.5).astype(np.uint8)),
        ]
        for arguments, expected in cases:
            for env in {}, GLES:
                with self.subTest(arguments=arguments, env=env):
                    self.assert_same(self.result(*arguments, "--shape=4", env=env), expected)

    def test_indexing_by_axis(self):
        x = self.random.integers(0, 99, (3, 5), np.int32)
        self.save(x=x)
        self.assert_same(self.result("x(col, row)", "x=x.npy", "--shape", "5,3"), x.T)
        self.assert_same(self.result("x(row - 1, col + 2)", "wrap:x=x.npy"), np.roll(x, (1, -2), (0, 1)))
        self.assert_same(self.result("x(row + 1, col)", "x=x.npy"), np.pad(x[1:], ((0, 1), (0, 0))))

    def test_four_axes_beside_the_flat_index(self):
        a, b, c, d = np.indices((2, 3, 4, 5), np.int32)
        flat = np.arange(120, dtype=np.int32).reshape(a.shape)
        digits = "i * 10000 + i0 * 1000 + col * 100 + i2 * 10 + i3"
        result = self.result(digits, "--shape=2,3,4,5", "--type=int")
        self.assert_same(result, flat * 10000 + a * 1000 + b * 100 + c * 10 + d)

    def test_vector_elements_are_the_last_axis(self):
        p = self.random.random((5, 2), np.float32)
        self.save(p=p)
        self.assert_same(self.result("p(i).yx", "vec2:p=p.npy"), p[:, ::-1])

    def test_steps_feed_the_result_back(self):
        self.save(k=np.array([1, 2, 3]), x=np.zeros(3, np.float32))
        result = self.result("x(i) + k(i)", "--feed", "x", "k=k.npy", "x=x.npy", "--steps", "1001")
        self.assert_same(result, np.array([1001, 2002, 3003], np.float32))

    def test_an_input_can_be_the_output(self):
        self.save(result=np.array([1, 2], np.float32))
        self.assert_same(self.result("2 * x(i)", "x=result.npy"), np.array([2, 4], np.float32))

    def test_values_are_printed_without_an_output(self):
        self.assertEqual(self.output("run", "i * 0.5", "--shape", "2,3"), "0 0.5 1\n1.5 2 2.5\n")

    def test_arrays_that_do_not_fit_the_shape_get_a_warning(self):
        self.save(x=np.array([1, 2, 3]), y=np.array([10, 20]), t=np.ones((3, 2), np.uint8))
        done = self.fragpu("run", "x(i) + y(i)", "x=x.npy", "y=y.npy", "--shape", "3")
        self.assertEqual((done.returncode, done.stdout), (0, b"11\n22\n3\n"))
        self.assertIn(b"'y' has shape (2,) and the result (3,)", done.stderr)
        self.assertIn(b"rows do not line up", self.fragpu("run", "t(i)", "t=t.npy", "--shape=2,3").stderr)

    def test_the_result_is_wider_than_the_first_array_if_it_must_be(self):
        b, s, h = (np.array([3, 100], dtype) for dtype in (np.uint8, np.int8, np.float16))
        n, f, d = np.array([2**24 + 1, -7], np.int32), np.array([1, 3e6], np.float32), np.array([0.1, 1e-9])
        self.save(b=b, s=-s, h=h, n=n, f=f, d=d)
        for words, expected in [
            ("b(i)*0.5 b=b.npy", b * np.float32(0.5)),
            ("b(i)*0.5 b=b.npy --type uint8", b // 2),
            ("b(i)+n(i) b=b.npy n=n.npy", b + n),
            ("b(i)*s(i) b=b.npy s=s.npy", -b.astype(np.int32) * s),
            ("n(i)*k n=n.npy int64:k=1000", n.astype(np.int64) * 1000),
            ("f(i)+d(i) f=f.npy d=d.npy", f + d),
            ("h(i)+f(i) h=h.npy f=f.npy", h + f),
            ("f(i)>0?n(i):0 f=f.npy n=n.npy", n),
            ("n(i)+b(i) n=n.npy b=b.npy", n + b),
            ("h(i)*2 h=h.npy", h * np.float16(2)),
            ("b(i)<n(i) b=b.npy n=n.npy", (b < n).astype(np.uint8)),
        ]:
            with self.subTest(words):
                self.assert_same(self.result(*words.split()), expected)

    def test_fed_integers_do_not_drop_fractions_unasked(self):
        self.save(x=np.array([1, 6], np.int32))
        halving = ["x(i) * 0.5", "x=x.npy", "--feed", "x", "--steps", "2"]
        self.assert_refused(halving, "'x' is int, but the expression gives float", "--type float")
        self.assertEqual(self.output("run", *halving, "--type", "float"), "0.25\n1.5\n")
        self.assertEqual(self.output("run", *halving, "--type", "int"), "0\n1\n")

    def test_arrays_broadcast(self):
        x, row, column = (self.random.integers(0, 9, shape) for shape in [(2, 3), (3,), (2, 1)])
        self.save(x=x, row=row, column=column, one=np.array(5))
        self.assert_same(self.result("r(i) + x(i) * s(i)", "r=row.npy", "x=x.npy", "s=one.npy"), row + x * 5)
        self.assert_same(self.result("c(row, col) * r(row, col)", "c=column.npy", "r=row.npy"), column * row)
        self.assert_same(self.result("r(i)", "r=row.npy", "--shape", "4,3"), np.tile(row, (4, 1)))
        self.assert_refused(["x(i) + y(i)", "x=x.npy", "y=row.npy", "--feed", "y"], "'x' has shape (2, 3)")
        self.assert_refused(["x(i) + r(i) * r(0)", "x=x.npy", "r=row.npy"], "under another name")
        self.save(two=np.ones(2))
        self.assert_refused(["x(i) + y(i)", "x=x.npy", "y=two.npy"], "(2,) and the result (2, 3)")

    def test_64_bit_integers_and_complex_numbers(self):
        big, z = np.array([2**62 + 1, -3, 1]), np.array([3 + 4j, 1j, -2], np.complex64)
        self.save(big=big, z=z, f=z.real, places=np.array([2, 2**32, 0]))
        self.assert_same(self.result("x(i) - n", "x=big.npy", "int64:n=5000000000"), big - 5000000000)
        self.assert_same(self.result("x(k(i))", "x=big.npy", "k=places.npy"), np.array([1, 0, big[0]]))
        found = self.result("f(i) * z(i) + c", "f=f.npy", "z=z.npy", "complex:c=0,1")
        self.assert_same(found, z.real * z + 1j)
        self.assert_same(self.result("imag(z(i))", "z=z.npy"), z.imag)
        self.write("big.csv", self.output("run", "x(i)", "x=big.npy"))
        self.assert_same(self.result("x(i)", "int64:x=big.csv"), big)
        self.assertEqual(self.output("run", "z(i)", "z=z.npy"), "3 4\n0 1\n-2 0\n")

    def test_integers_stay_integers_without_an_array(self):
        (self.folder / "n").mkdir()
        self.assert_same(self.result("n", "n=16777217", "--shape", "1"), np.array([16777217], np.int32))
