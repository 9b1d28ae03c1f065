"""`fragpu run` on kernel files, checked against NumPy."""
import numpy as np

from harness import GLES, ProgramTest

LIFE = """// Conway's Game of Life, à la carte.
int gpu(int row, int col) {
    int neighbours = -cells(row, col);
    for (int down = -1; down <= 1; down++) {
        for (int right = -1; right <= 1; right++) neighbours += cells(row + down, col + right);
    }
    return int(neighbours == 3 || (neighbours == 2 && cells(row, col) == 1));
}
"""

FIBONACCI = """void gpu(int i, out int next_a, out int next_b, out float half_a) {
    next_a = b(i);
    next_b = a(i) + b(i);
    half_a = 0.5 * float(next_a);
}
"""


def life(cells, steps):
    for _ in range(steps):
        block = sum(np.roll(cells, (down, right), (0, 1)) for down in (-1, 0, 1) for right in (-1, 0, 1))
        cells = ((block == 3) | ((block == 4) & (cells == 1))).astype(np.int32)
    return cells


class KernelFiles(ProgramTest):
    def test_gets_64_bit_integers_only_if_it_names_them(self):
        self.save(small=np.array([1, -2]), large=np.array([1, 2**40]))
        self.write("short.glsl", "int gpu(int i) { return x(i) * 2; }")
        self.write("long.glsl", "int64 gpu(int i) { return x(i) * 2; }")
        self.assert_same(self.result("short.glsl", "x=small.npy"), np.array([2, -4], np.int32))
        self.assert_same(self.result("long.glsl", "x=large.npy"), np.array([2, 2**41]))
        self.assert_refused(["short.glsl", "x=large.npy"], "1099511627776 at [1] does not fit in int")

    def test_life_from_any_type_of_start(self):
        self.write("life.glsl", LIFE)
        start = self.random.integers(0, 2, (33, 47))
        for dtype, env in (np.int64, {}), (bool, GLES), (np.uint8, {}), (np.float64, GLES):
            with self.subTest(dtype):
                self.save(start=start.astype(dtype))
                words = ["life.glsl", "wrap:cells=start.npy", "--steps", "50", "--feed", "cells"]
                self.assert_same(self.result(*words, env=env), life(start, 50))

    def test_a_file_from_a_windows_editor(self):
        self.write("my life.txt", "\ufeff" + LIFE.replace("\n", "\r\n"))
        start = self.random.integers(0, 2, (5, 6))
        self.save(start=start)
        self.assert_same(self.result("my life.txt", "wrap:cells=start.npy"), life(start, 1))

    def test_several_results(self):
        self.write("k.glsl", FIBONACCI)
        self.save(a=np.array([0, 2]), b=np.array([1, 1]))
        words = ["run", "k.glsl", "a=a.npy", "b=b.npy", "--steps", "10", "--feed", "a", "--feed", "b"]
        printed = "# result 1\n55\n123\n# result 2\n89\n199\n# result 3\n27.5\n61.5\n"
        self.assertEqual(self.output(*words), printed)
        self.output(*words, "-o", "1.npy", "-o", "2.npy", "-o", "3.npy")
        self.assert_same(self.load("1.npy"), np.array([55, 123], np.int32))
        self.assert_same(self.load("2.npy"), np.array([89, 199], np.int32))
        self.assert_same(self.load("3.npy"), np.array([27.5, 61.5], np.float32))

    def test_no_result_replaces_a_file_unless_all_can_be_written(self):
        self.write("k.glsl", FIBONACCI)
        self.save(a=np.array([0, 2]), b=np.array([1, 1]))
        outputs = ["-o", "a.npy", "-o", "b.npy", "-o", "/dev/full"]
        self.assert_refused(["k.glsl", "a=a.npy", "b=b.npy", *outputs], "No space left")

    def test_feeding_warns_when_it_rounds(self):
        self.write("k.glsl", "float gpu(int i) { return x(i); }")
        self.save(fine=np.array([1 + 2.0**-40]), coarse=np.array([1.5]))
        done = self.fragpu("run", "k.glsl", "x=fine.npy", "--feed", "x")
        self.assertIn(b"'x' loses precision", done.stderr)
        self.assertEqual(self.output("run", "k.glsl", "float:x=fine.npy", "--feed", "x"), "1\n")
        self.assertEqual(self.output("run", "k.glsl", "x=coarse.npy", "--feed", "x"), "1.5\n")

    def test_doubles_work_on_every_driver(self):
        self.write("k.glsl", "f64 gpu(int i) { return f64_div(f64_sqrt(x(i)), a); }")
        x = self.random.random(101)
        self.save(x=x)
        for env in {}, GLES:
            self.assert_same(self.result("k.glsl", "x=x.npy", "a=0.1", env=env), np.sqrt(x) / 0.1)
        self.write("k.glsl", "double gpu(int i) { return x(i); }")
        self.assert_same(self.result("k.glsl", "x=x.npy", env=GLES), x)

    def test_includes_are_found_beside_the_kernel(self):
        (self.folder / "lib").mkdir()
        self.write("twice.glsl", "#error This one is not beside it.")
        self.write("lib/twice.glsl", "#define REAL double\nREAL twice(REAL v) { return 2 * v; }\n")
        self.write("lib/k.glsl", '#include "twice.glsl"\nREAL gpu(int i) { return twice(a); }')
        self.assert_same(self.result("lib/k.glsl", "a=0.1", "--shape=1"), np.array([0.2]))
        for text, message in [
            ("#define REAL float\nfloat half = 1 / two;", b"twice.glsl:2:18: error: 'two'"),
            ('#include "none.glsl"', b'twice.glsl:1:10: error: there is no file "none.glsl"'),
        ]:
            self.write("lib/twice.glsl", text)
            done = self.fragpu("run", "lib/k.glsl", "a=0.1", "--shape=1")
            self.assertEqual(done.returncode, 1)
            self.assertIn(message, done.stderr)

    def test_named_extents(self):
        a, v = self.random.integers(0, 9, (3, 4), np.int32), np.arange(4, dtype=np.int32)
        self.save(a=a, v=v, short=v[:3])
        loop = "for (int k = 0; k < n; ++k) sum += a(i, k) * v(k);"
        self.write("k.glsl", f"void gpu(int i, out int sum) {{ {loop} }}")
        self.assert_same(self.result("k.glsl", "a[][n]=a.npy", "v[n]=v.npy", "--shape=3"), a @ v)
        self.assert_same(self.result("v(n - 1 - i)", "wrap:v[n]=v.npy"), v[::-1])
        words = ["k.glsl", "a[][n]=a.npy", "v[n]=short.npy", "--shape=3"]
        self.assert_refused(words, "makes n 3", "makes it 4")

    def test_an_array_that_is_only_passed_on(self):
        x = np.array([[0, 2], [4, 6]], np.float32)
        self.save(x=x)
        self.assertEqual(self.output("run", "sample(x, vec2(0.5, i))", "x=x.npy", "--shape=2"), "2\n4\n")
        helper = "float at(float a[], int k) { return a(k); }"
        self.write("k.glsl", helper + "float gpu(int i) { return at(x, 3 - i); }")
        self.assert_same(self.result("k.glsl", "x[]=x.npy"), x[::-1, ::-1])

    def test_printf_keeps_out_of_a_result(self):
        self.write("k.glsl", 'int gpu(int i) { printf("at %d\\n", i); return 7; }')
        words, printed = ["run", "k.glsl", "--shape=2"], b"at 0\nat 1\n"
        self.assertEqual(self.output(*words, "-o", "z.npy"), printed.decode())
        for output, result in ("", b"7\n7\n"), ("-o /dev/stdout", self.contents()["z.npy"]):
            done = self.fragpu(*words, *output.split())
            self.assertEqual((done.returncode, done.stdout), (0, result))
            self.assertIn(printed, done.stderr)

    def test_result_types(self):
        cases = [
            ("bool gpu(int i) { return i == 1; }", "", [0, 1], "u1"),
            ("uint gpu(int i) { return uint(i) + 255u; }", "", [255, 256], "u4"),
            ("uint gpu(int i) { return uint(i) + 255u; }", "--type uint8", [255, 0], "u1"),
            ("vec4 gpu(int i) { return vec4(i, 1, 2, 3); }", "", [[0, 1, 2, 3], [1, 1, 2, 3]], "f4"),
            ("double gpu(int i) { return a; }", "a=0.1", [0.1, 0.1], "f8"),
            ("int gpu(int i) { int a[n]; return a.length(); }", "const:n=3", [3, 3], "i4"),
        ]
        for source, words, values, dtype in cases:
            with self.subTest(source):
                self.write("k.glsl", source)
                result = self.result("k.glsl", "--shape", "2", *words.split())
                self.assert_same(result, np.array(values, dtype))
