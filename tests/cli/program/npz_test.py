"""Archives as NumPy saves and loads them."""
import io
import struct
import zipfile

import numpy as np

from harness import ProgramTest

TWO = "void gpu(int i, out float twice, out int index) { twice = 2.0 * x(i); index = i; }"


class Npz(ProgramTest):
    def setUp(self):
        super().setUp()
        self.x = self.random.random((300, 200), np.float32)
        self.save(x=self.x)
        self.write("two.glsl", TWO)

    def arrays(self, name):
        with self.load(name) as archive:
            return dict(archive)

    def test_the_only_array_or_one_by_name(self):
        other = np.asfortranarray(np.arange(6, dtype=">i2").reshape(2, 3))
        for save in np.savez, np.savez_compressed:
            save(self.folder / "one.npz", self.x)
            save(self.folder / "all.npz", **{"x": self.x, "größe:2": other})
            self.assert_same(self.result("a(i)", "a=one.npz"), self.x)
            self.assert_same(self.result("x(i)", "x=all.npz"), self.x)
            self.assert_same(self.result("x(i)", "double:x=all.npz:größe:2"), other.astype(float))
        self.assert_same(self.result("x(i)", "x=/dev/stdin:x", input=self.contents()["all.npz"]), self.x)
        self.assert_refused(["a(i)", "a=all.npz"], "holds the arrays 'x', 'größe:2'", "a=all.npz:x")
        self.assert_refused(["a(i)", "a=one.npz:b"], "no array 'b'; it holds 'arr_0'")
        self.assert_refused(["a(i)", "a=none.npz:b"], "cannot read 'none.npz'")

    def test_one_archive_takes_every_result(self):
        for name in "old", "arr_0":
            self.output("run", "x(i)", "x=x.npy", "-o", "r.npz" if name == "arr_0" else "r.npz:old")
            self.assertEqual(list(self.arrays("r.npz")), [name])
        self.output("run", "two.glsl", "x=r.npz", "-o", "r.npz")
        arrays = self.arrays("r.npz")
        self.assertEqual(list(arrays), ["twice", "index"])
        self.assert_same(arrays["twice"], 2 * self.x)
        self.assert_same(arrays["index"], np.arange(self.x.size, dtype=np.int32).reshape(self.x.shape))

    def test_a_name_adds_to_an_archive(self):
        np.savez_compressed(self.folder / "r.npz", x=self.x, labels=["kept"], b=[1])
        self.output("run", "two.glsl", "x=r.npz", "--shape", "0", "-o", "r.npz:é", "-o", "./r.npz:b")
        arrays = self.arrays("r.npz")
        self.assertEqual({name: array.shape for name, array in arrays.items()},
                         {"x": self.x.shape, "labels": (1,), "b": (0,), "é": (0,)})
        self.assert_same(arrays["x"], self.x)
        self.assert_refused(["two.glsl", "x=x.npy", *["-o", "r.npz:b"] * 2], "'r.npz:b' is given twice")
        self.write("text.npz", "no archive")
        endless = ["x(i)", "x=x.npy", "--feed", "x", "--steps", str(10**15)]
        self.assert_refused([*endless, "-o", "text.npz:a"], "cannot add to 'text.npz'")

    def test_damage(self):
        def archive(name, data, method=zipfile.ZIP_STORED):
            file = io.BytesIO()
            with zipfile.ZipFile(file, "w", method) as made:
                made.writestr(name, data)
            return file.getvalue()

        def claiming(size, file):
            at = file.rindex(b"PK\1\2") + 24
            return file[:at] + struct.pack("<I", size) + file[at + 4:]

        npy = self.contents()["x.npy"]
        whole, deflated = archive("x.npy", npy), archive("x.npy", npy, zipfile.ZIP_DEFLATED)
        cases = [
            (whole[:-30], "truncated"),
            (whole[:500] + bytes([whole[500] ^ 1]) + whole[501:], "CRC"),
            (archive("x.npy", npy[:-1]), "the array 'x': the file is truncated"),
            (archive("xl/workbook.xml", b""), "if it is a spreadsheet, save it as CSV"),
            (claiming(2**31, deflated), "to 2147483648; above 536870912 bytes the limit is 100 times"),
            (claiming(1000, deflated), "damaged"),
        ]
        for file, reason in cases:
            with self.subTest(reason):
                (self.folder / "x.npz").write_bytes(file)
                self.assert_refused(["x(i)", "x=x.npz"], "x.npz: ", reason)
