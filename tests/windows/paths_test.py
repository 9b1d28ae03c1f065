"""Usage: paths_test.py [wine] PROGRAM

Runs the program on files whose names no code page but UTF-8 can hold.
"""
import pathlib
import subprocess
import sys
import tempfile
import unittest

import numpy as np
from PIL import Image  # type: ignore

COMMAND = sys.argv[1:]


class Paths(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(suffix=" Größe 表")
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)
        (self.folder / "данные").mkdir()

    def run_fragpu(self, *words, status=0):
        """Returns what it printed. A pipe would stay open for as long as Wine's desktop does."""
        with tempfile.TemporaryFile() as log:
            done = subprocess.run([*COMMAND, "run", *words], cwd=self.folder,
                                  stdout=log, stderr=log, timeout=300)
            log.seek(0)
            text = log.read().decode()
        self.assertEqual(done.returncode, status, text)
        return text

    def test_arrays_and_a_kernel_file(self):
        # These hold the bytes of CR, LF and Ctrl-Z, which a file in text mode would change.
        values = np.array([0x0A0D, 0x1A, 0x0A], dtype=np.int32)
        np.save(self.folder / "данные/入力 é.npy", values)
        (self.folder / "πυρήνας.glsl").write_bytes(b"int gpu(int i) {\r\n    return x(2 - i);\r\n}\r\n")
        for _ in ("a new file", "one that exists"):
            self.run_fragpu("πυρήνας.glsl", "x=данные\\入力 é.npy", "-o", "данные/結果 😀.npy")
            np.testing.assert_array_equal(np.load(self.folder / "данные/結果 😀.npy"), values[::-1])
        self.assertEqual({path.name for path in (self.folder / "данные").iterdir()}, {"入力 é.npy", "結果 😀.npy"})

    def test_pictures(self):
        for extension in ("png", "jpg", "tif"):
            with self.subTest(extension):
                Image.new("L", (8, 8), 55).save(self.folder / f"사진.{extension}")
                self.run_fragpu("1 - x(i)", f"x=사진.{extension}", "-o", f"négatif.{extension}")
                with Image.open(self.folder / f"négatif.{extension}") as picture:
                    np.testing.assert_array_equal(np.asarray(picture), np.full((8, 8), 200))

    def test_a_table_and_an_archive(self):
        (self.folder / "таблица.csv").write_bytes(b"1.5,2\r\n3,4\r\n")
        self.run_fragpu("2 * x(i)", "x=таблица.csv", "-o", "ארכיון.npz")
        with np.load(self.folder / "ארכיון.npz") as archive:
            np.testing.assert_array_equal(archive[archive.files[0]], [[3, 4], [6, 8]])
        self.run_fragpu("x(i) + 1", "x=ארכיון.npz", "-o", "ตาราง.csv")
        np.testing.assert_array_equal(np.loadtxt(self.folder / "ตาราง.csv", delimiter=","), [[4, 5], [7, 9]])

    def test_an_error_names_the_file(self):
        self.assertIn("没有.npy", self.run_fragpu("x(i)", "x=没有.npy", status=1))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
