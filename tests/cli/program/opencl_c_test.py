"""`fragpu run` on OpenCL C, checked against NumPy."""
import numpy as np
from PIL import Image  # type: ignore

from harness import GLES, ProgramTest

KERNELS = """
kernel void scale(global float* x, global float* y, float gain, int n) {
    const int i = get_global_id(0);
    if (i < n) y[i] = gain * x[i];
}

kernel void sums(global const int* x, global int* totals, local int* tile, global uint* count) {
    tile[get_local_id(0)] = x[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) > 0) return;
    for (int k = 0; k < get_local_size(0); ++k) totals[get_group_id(0)] += tile[k];
    atomic_inc(count);
}

typedef struct { char tag; float weights[2]; short2 at; } Mixed;

kernel void values(global long* out, long big, uchar8 bytes, int3 all, Mixed mixed, global int* none) {
    out[0] = big;
    out[1] = bytes.s0 + bytes.s7;
    out[2] = all.x + all.z;
    out[3] = mixed.tag + (int)(10 * mixed.weights[1]) + mixed.at.y;
    out[4] = none == 0;
}

kernel void tags(global Mixed* all) { all[get_global_id(0)].tag = 7; }
kernel void reverse(global float3* v) { v[get_global_id(0)] = v[get_global_id(0)].zyx; }
kernel void conjugate(global float2* z) { z[get_global_id(0)].y *= -1; }
kernel void greet(int n) { printf("%d\\n", n); }
kernel void sample(read_only image2d_t picture) {}

kernel void invert(global const uchar* grey, global uchar* dark, global uchar4* colour) {
    const size_t i = get_global_id(1) * get_global_size(0) + get_global_id(0);
    dark[i] = grey[i] / 2;
    colour[i].xyz = (uchar3)255 - colour[i].xyz;
}
"""

SCALE = ["all.cl:scale", "x=1,2,3", "y=zeros:3", "gain=0.5f", "n=3", "--global", "4"]


def scale_with(*words):
    """The command SCALE, with each NAME=VALUE in place of the one of that name."""
    def name(word):
        return word.split("=")[0].split(":")[-1]
    replaced = {name(word) for word in words if "=" in word}
    return [word for word in SCALE if "=" not in word or name(word) not in replaced] + list(words)


class OpenClC(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("all.cl", KERNELS)

    def test_gives_only_the_buffers_that_it_stores_to(self):
        self.assertEqual(self.output("run", *SCALE, env=GLES), "0.5\n1\n1.5\n")
        x = self.random.random((2, 3))
        self.save(x=x)
        self.assert_same(self.result(*scale_with("x=x.npy", "y=zeros:2,2", "n=4", "--offset", "1")),
                         np.array([0, *x.flat[1:4]], np.float32).reshape(2, 2) / 2)

    def test_groups_local_memory_and_several_results(self):
        self.write("x.csv", "n\n" + "\n".join(map(str, range(8))))
        words = ["run", "all.cl:sums", "x=x.csv", "totals=zeros:2", "tile=4", "count=5,",
                 "--global", "8", "--local", "4"]
        self.assertEqual(self.output(*words), "# totals\n6\n22\n# count\n7\n")
        self.output(*words, "-o", "both.npz", "--steps", "2")
        self.assert_same(self.load("both.npz")["totals"], np.array([12, 44], np.int32))
        self.output(*words, "-o", "count=count.npy")
        self.assert_same(self.load("count.npy"), np.array([7], np.uint32))
        self.assert_refused([*words[1:], "-o", "one.npy"], "stores to totals, count; -o NAME=FILE")
        self.assert_refused([*words[1:4], "tile=9000", *words[5:]], "room for 8192 elements")

    def test_feeds_a_result_back(self):
        self.assertEqual(self.output("run", *SCALE, "--steps", "3", "--feed", "x"), "0.125\n0.25\n0.375\n")
        self.assert_refused(scale_with("y=zeros:4", "--feed", "x"),
                            "'x' has 3 of float, but 'y', which feeds it, has 4")

    def test_numbers_take_the_types_of_the_parameters(self):
        words = ["all.cl:values", "out=zeros:5", "big=-9223372036854775807", "bytes=1,2,3,4,5,6,7,0xff",
                 "all=1e3",
                 "mixed=-1,0,2.5,0,300", "none=null", "--global", "1"]
        self.assert_same(self.result(*words), np.array([1 - 2**63, 256, 2000, 324, 1]))

    def test_elements_of_several_scalars(self):
        v = self.random.random((5, 3), np.float32)
        z = (v[:, 0] + 1j * v[:, 1]).astype(np.complex64)
        self.save(v=v, z=z)
        self.assert_same(self.result("all.cl:reverse", "v=v.npy", "--global", "5"), v[:, ::-1])
        self.assert_same(self.result("all.cl:conjugate", "complex:z=z.npy", "--global", "5"), z.conj())
        self.assertEqual(self.output("run", "all.cl:tags", "int:all=zeros:2", "--global", "2"),
                         "7 0 0 0\n" * 2)
        self.assert_refused(["all.cl:tags", "all=zeros:2", "--global", "2"], "as in uint8:all=zeros:2")
        self.assert_refused(["all.cl:conjugate", "z=v.npy", "--global", "5"],
                            "a multiple of 2, but the shape is (5, 3)")

    def test_pictures_as_bytes(self):
        colour = self.random.integers(0, 256, (3, 5, 3), np.uint8)
        Image.fromarray(colour).save(self.folder / "colour.png")
        Image.fromarray(colour[..., 0]).save(self.folder / "grey.png")
        self.output("run", "all.cl:invert", "grey=grey.png", "dark=zeros:3,5", "colour=colour.png",
                    "--global", "5,3",
                    "-o", "dark.png", "-o", "inverse.png")
        for name, expected in ("dark.png", colour[..., 0] // 2), ("inverse.png", 255 - colour):
            with Image.open(self.folder / name) as picture:
                self.assert_same(np.array(picture), expected)

    def test_build_options_and_includes(self):
        for folder in "kernels", "my lib":
            (self.folder / folder).mkdir()
        self.write("kernels/near.h", "#define NEAR 1")
        self.write("my lib/far.h", "#define FAR 20")
        self.write("kernels/only.CL", '\ufeff#include "near.h"\r\n#include <far.h>\r\n'
                   "kernel void k(global int* y) { *y = NEAR + FAR + TIMES(3) + __FAST_RELAXED_MATH__; }")
        self.assertEqual(self.output("run", "kernels/only.CL", "y=zeros:1", "--global", "1", "-I", "my lib",
                                     "-DTIMES(x)=x * 'd'", "--build-options", "-w -cl-fast-relaxed-math"),
                         "322\n")

    def test_printf_has_the_standard_output_if_no_result_does(self):
        self.assertEqual(self.output("run", "all.cl:greet", "n=5", "--global", "2"), "5\n5\n")

    def test_mistakes_are_named(self):
        self.write("bad.cl", "kernel void k() {\n    oops;\n}")
        for words, message in [
            (["bad.cl"], "bad.cl:2:5: error:"),
            (["all.cl"], "choose one, as in all.cl:scale"),
            (["all.cl:scal"], "no kernel 'scal'; it has scale, sums"),
            (["all.cl:sample"], "image2d_t"),
            (["all.cl:scale", "n=3"], "give NAME=VALUE for x, y, gain in scale("),
            (SCALE[:-2], "as in --global 1000"),
            (scale_with("m=3"), "argument 'm' is not a parameter of scale("),
            (scale_with("n=2.5"), "argument 'n' (int): 2.5 does not fit in int"),
            (scale_with("n=2147483648"), "does not fit in int"),
            (scale_with("gain=1e39"), "does not fit in float"),
            (scale_with("gain=1,2"), "it takes 1 number, not 2"),
            (scale_with("y=3"), "write y=zeros:3"),
            (scale_with("y=zeros:1000000000"), "a buffer has at most"),
            (scale_with("double:y=zeros:3"), "it cannot hold double"),
            (scale_with("y=zeros:2") + ["-o", "x=x.npy"], "element 2 of 'y'"),
            ([*SCALE, "--local", "3"], "3"),
            ([*SCALE, "--local", "2,2"], "--local has 2 dimensions, but --global has 1"),
            ([*SCALE, "-o", "n=n.npy"], "-o 'n' is not the name of a buffer"),
            ([*SCALE, "-o", "y.png"], "give y=zeros:ROWS,COLUMNS"),
            ([*SCALE, "--shape", "3"], "not for OpenCL C"),
            (["i", "--global", "3"], "are for a .cl file"),
        ]:
            with self.subTest(words):
                self.assert_refused(words, message)
