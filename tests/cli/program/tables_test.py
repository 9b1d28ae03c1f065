"""Tables that NumPy writes and reads, and what the command line adds to reading them."""
import numpy as np

from harness import GLES, ProgramTest


class Tables(ProgramTest):
    def test_what_savetxt_writes(self):
        values = self.random.normal(size=(3000, 3))
        values[1] = np.nan, np.inf, -np.inf
        for name, delimiter in ("x.txt", " "), ("X.CSV", ","), ("x.dat", "\t"):
            np.savetxt(self.folder / name, values, delimiter=delimiter, header="A title\na b c", footer="end")
            self.assert_same(self.result("x(row, col)", f"x={name}"), values)
        self.assert_same(self.result("x(i)", "x=/dev/stdin:c", input=self.contents()["X.CSV"]), values[:, 2])

    def test_what_is_written_reads_back(self):
        bits = self.random.integers(0, 2**64, (50, 4), np.uint64)
        cases: list[tuple[str, str, str, np.ndarray]] = [
            ("r.csv", ",", "double", bits.view(np.float64)),
            ("r.TSV", "\t", "float", bits.view(np.float32)),
            ("r.txt", " ", "int", bits.view(np.int32)[:, 0]),
            ("r.csv", ",", "uint", bits.view(np.uint32)),
        ]
        for name, delimiter, prefix, values in cases:
            with self.subTest(prefix):
                self.save(x=values)
                self.output("run", "x(i)", "x=x.npy", "-o", name)
                self.assert_same(np.loadtxt(self.folder / name, values.dtype, delimiter=delimiter), values)
                self.assert_same(self.result("x(i)", f"{prefix}:x={name}"), values)
        self.output("run", "vec2(i, 0.5)", "--shape", "2", "--type", "vec2", "-o", "r.csv")
        self.assertEqual(self.contents()["r.csv"], b"0,0.5\n1,0.5\n")
        self.assert_refused(["i", "--shape", "2,2,2", "-o", "r.csv"], "a table has rows and columns")

    def test_floats_unless_a_digit_would_be_lost(self):
        self.write("short.csv", "0.1\n3\n")
        self.write("long.csv", "16777217\n0\n")
        self.assert_same(self.result("x(i) / 2", "x=short.csv", env=GLES), np.array([0.05, 1.5], "f4"))
        self.assert_same(self.result("x(i)", "x=short.csv", "--type", "double"), np.array([0.1, 3]))
        self.assert_same(self.result("x(i) + y(i)", "x=short.csv", "y=long.csv"), np.array([16777217.1, 3]))
        self.write("f64.glsl", "f64 gpu(int i) { return x(i); }")
        self.assert_same(self.result("f64.glsl", "x=short.csv", env=GLES), np.array([0.1, 3]))

    def test_messages_say_how_to_go_on(self):
        self.write("sales.csv", "date;price;count\r\n2024-05-01;1,250;4\r\n")
        self.assert_refused(["x(i)", "x=sales.csv", "--decimal", "comma"],
                            "sales.csv: row 2, column 1 ('date')", "x=sales.csv:price,count")
        product = ["p(i) * n(i)", "p=sales.csv:price", "n=sales.csv:3"]
        self.assert_refused(product, "row 2, column 2 ('price'): '1,250'", "--decimal comma")
        self.assertEqual(self.output("run", *product, "--decimal", "comma"), "5\n")
        self.write("a:b.txt", "1:2\n")
        self.assertEqual(self.output("run", "x(i)", "x=a:b.txt:2", "--separator", ":"), "2\n")
        self.assert_refused(["x(i)", "x=a:b.txt", "--decimal", "dot"], "not point or comma")
        self.write("names.csv", "0,1\n0.5,1.5\n")
        self.assertIn(b"warning: names.csv: row 1", self.fragpu("run", "x(i)", "x=names.csv").stderr)

    def test_limits(self):
        with open(self.folder / "huge.csv", "wb") as file:
            file.write(b"1,2\n" * 20000)
            file.truncate(2**30 + 1)
        self.assertIn(b"the limit is 1073741824 bytes", self.fragpu("run", "x(i)", "x=huge.csv").stderr)
        self.assertIn(b"not text", self.fragpu("run", "x(i)", "x=/dev/zero").stderr)
