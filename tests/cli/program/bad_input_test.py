"""Each mistake gives an error that names the thing, and changes nothing."""
import os
import signal

import numpy as np

from harness import GLES, ProgramTest


class BadInput(ProgramTest):
    def setUp(self):
        super().setUp()
        self.save(x=np.ones(5, np.float32), grid=np.ones((2, 3)), z=np.arange(3))
        self.write("copy.glsl", "float gpu(int row, int col) { return x(0); }")
        self.write("two.glsl", "void gpu(int i, out float a, out int b) { a = x(i); b = i; }")

    def test_a_kernel_error_shows_its_line(self):
        self.write("bad.glsl", "// One.\nfloat gpu(int i) {\n    return x(i) * scal;\n}\n")
        line = "return x(i) * scal;"
        for env in {}, GLES:
            words = ["bad.glsl", "x=x.npy", "scale=2.0", "-o", "z.npy"]
            self.assert_refused(words, "bad.glsl:3:19: error", "float x[], float scale", env=env)
            lines = self.fragpu("run", *words, env=env).stderr.decode().splitlines()
            shown = next(k for k, text in enumerate(lines) if text.endswith(line))
            self.assertEqual(lines[shown + 1].index("^"), lines[shown].index("scal"))

    def test_an_expression_error_shows_the_expression(self):
        shown = "\n2*x(i)+y(i)\n       ^\n"
        self.assert_refused(["2*x(i)+y(i)", "x=x.npy", "-o", "z.npy"], "expression:1:8: error", shown)

    def test_a_truncated_file(self):
        (self.folder / "x.npy").write_bytes(self.contents()["x.npy"][:-1])
        self.assert_refused(["x(i)", "x=x.npy", "-o", "z.npy"], "x.npy: the file is truncated")

    def test_a_failed_check_is_an_error_that_leaves_no_file(self):
        self.write("a.glsl", "float gpu(int i) {\n    assert(i < 3);\n    return x(i);\n}")
        self.write("loop.glsl", "int gpu(int i) {\n    int n;\n    while (x(i) > 0) ++n;\n    return n;\n}")
        root = "expression:1:5: error: this gives a NaN, first for element 2\n1 + sqrt(x(i) - i)\n    ^\n"
        cases = [
            (["a.glsl"], {}, "a.glsl:2:5: error: this assert fails, first for element 3"),
            (["(assert(i != 4), x(i))"], {}, "expression:1:2: error: this assert fails"),
            (["1 + sqrt(x(i) - i)", "--check", "nan"], {}, root),
            (["1 + sqrt(x(i) - i)"], {"FRAGPU_CHECK": "nan"}, root),
            (["x(i + 1)", "--check=nan,bounds"], {}, "expression:1:1: error: this reads outside 'x'"),
            (["loop.glsl", "--max-turns", "99"], {}, "loop.glsl:3:5: error: this loop had not ended"),
        ]
        for words, env, message in cases:
            for output in "", "-o new.npy", "-o z.npy":
                with self.subTest(words=words, output=output):
                    self.assert_refused([*words, "x=x.npy", *output.split()], message, env=env)

    def test_mistakes(self):
        cases = [
            (["a * x(i)", "x=x.npy"], "'a' is not declared"),
            (["x(i)", "x=x.npy", "x=x.npy"], "'x' is given twice"),
            (["x(i)", "x=y.npy"], "cannot read 'y.npy'"),
            (["a", "a=1.2.3"], "'1.2.3' is not a number"),
            (["x(i)", "x=2"], "--shape"),
            (["x(i)", "x=x.npy", "row=1"], "argument 'row' needs another name"),
            (["x=x.npy", "x(i)"], "must come first"),
            (["x(i, 0)", "x=x.npy"], "gives 'x' 2 indices, but its shape is (5,)"),
            (["none.glsl"], "cannot read 'none.glsl'"),
            (["copy.glsl", "x=x.npy"], "gpu() takes 2 indices, but the result's shape is (5,)"),
            (["copy.glsl", "x=grid.npy", "--type", "int"], "--type int does not fit"),
            (["copy.glsl", "int:x=grid.npy", "--feed", "x"], "--feed 'x' is int"),
            (["two.glsl", "x=x.npy"], "-o is given 1 time, but the kernel has 2 results"),
            (["two.glsl", "x=x.npy", "-o", "./z.npy"], "is given twice"),
            (["x(i)", "x=x.npy", "--type", "float32"], "--type 'float32' is not float"),
            (["x(i)", "x=x.npy", "--steps", "5"], "--steps needs --feed"),
            (["x(i)", "x=x.npy", "--feed", "x", "--steps", "0"], "at least 1"),
            (["x(i)", "x=x.npy", "--feed", "x", "--steps=-1"], "--steps '-1' is not a count"),
            (["x(i)", "x=x.npy", "--feed", "y"], "--feed 'y' is not the name of an array"),
            (["x(i)", "x=x.npy", "--feed", "x", "--shape", "6"], "--feed 'x' has shape (5,)"),
            (["x(i)", "x=x.npy", "--check", "all"], "--check 'all' is not nan, bounds"),
            (["x(i)", "x=x.npy", "--max-turns", str(2**32)], "--max-turns is at most"),
            (["x(i)", "x[n=x.npy"], "each pair of brackets"),
            (["x(i)", "x=x.npy", "--shap", "6"], "--shap"),
        ]
        for words, message in cases:
            with self.subTest(words):
                self.assert_refused([*words, "-o", "z.npy"], message)

    def test_a_bad_output_is_found_before_the_work(self):
        endless = ["x(i)", "x=x.npy", "--feed", "x", "--steps", str(10**15)]
        self.assert_refused([*endless, "-o", "no/z.npy"], "cannot write 'no/z.npy': No such file")
        self.assert_refused([*endless, "-o", "z.gif"], "'z.gif'", "results are saved as .npy")

    def test_two_names_of_one_output(self):
        (self.folder / "b.npy").symlink_to("a.npy")
        done = self.fragpu("run", "two.glsl", "x=x.npy", "-o", "a.npy", "-o", "b.npy")
        self.assertIn(b"'b.npy' is given twice, first as 'a.npy'", done.stderr)
        self.assertFalse((self.folder / "a.npy").exists())

    def test_a_closed_pipe_leaves_no_file(self):
        before = self.contents()
        reader, writer = os.pipe()
        os.close(reader)
        with open(writer, "wb") as pipe:
            done = self.fragpu("run", "two.glsl", "x=x.npy", "-o", "z.npy", "-o", "/dev/stdout", stdout=pipe)
        self.assertEqual(done.returncode, -signal.SIGPIPE)
        self.assertEqual(self.contents(), before)
