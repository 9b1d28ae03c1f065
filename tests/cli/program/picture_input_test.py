"""PNG and JPEG files as arguments."""
import io
import struct
import zlib

import numpy as np
from PIL import Image, ImageOps  # type: ignore

from picture_files import PictureTest, as_array, chunk, pillow_file, pillow_samples, pypng_file, raw_png


class Reading(PictureTest):
    def test_every_png_depth_and_colour_type(self):
        forms = [(1, 1), (1, 2), (1, 4)] + [(channels, bits) for channels in (1, 2, 3, 4) for bits in (8, 16)]
        for interlace in False, True:
            cases = []
            for channels, bits in forms:
                samples = self.noise(11, 19, channels, bits=bits)
                file = pypng_file(samples, bitdepth=bits, interlace=interlace)
                cases.append((file, as_array(samples, 2**bits - 1)))
            self.assert_read(cases)

    def test_palettes_and_transparent_colours(self):
        cases = []
        for bits, channels in (1, 3), (2, 4), (4, 3), (8, 3), (8, 4):
            palette, indices = self.noise(2**bits, channels), self.noise(11, 19, 1, bits=bits)
            file = pypng_file(indices, bitdepth=bits, palette=palette.tolist(), interlace=bits in (2, 4))
            cases.append((file, as_array(palette[indices[..., 0]])))
        grey = self.noise(11, 19, 1)
        cases.append((pypng_file(grey, palette=[(level,) * 3 for level in range(256)]), as_array(grey)))
        one_clear = pillow_file(Image.fromarray(self.photo(11, 19)).quantize(20), "PNG", transparency=2)
        cases.append((one_clear, as_array(np.asarray(Image.open(io.BytesIO(one_clear)).convert("RGBA")))))
        for channels, bits in (1, 8), (3, 16):
            samples = self.noise(11, 19, channels, bits=bits)
            file = pypng_file(samples, bitdepth=bits, transparent=tuple(samples[2, 3].tolist()))
            alpha = (samples != samples[2, 3]).any(axis=2) * (2**bits - 1)
            cases.append((file, as_array(np.dstack([samples, alpha]), 2**bits - 1)))
        self.assert_read(cases)

    def test_jpeg_whatever_its_name(self):
        photo = self.photo()
        files = [
            pillow_file(photo, "JPEG"),
            pillow_file(photo, "JPEG", subsampling=0, quality=98, optimize=True),
            pillow_file(photo, "JPEG", progressive=True, icc_profile=bytes(70000)),
            pillow_file(photo[..., 0], "JPEG") + b"phones append a video",
            pillow_file(photo[..., 0], "JPEG", progressive=True),
        ]
        self.assert_read([(file, as_array(pillow_samples(file))) for file in files])

    def test_exif_orientation(self):
        cases = []
        for orientation in range(1, 9):
            exif = Image.Exif()
            exif[0x10F], exif[0x112] = "camera", orientation
            exif.endian = "<>"[orientation % 2]
            stored = self.photo(24, 16) if orientation > 4 else self.photo(16, 24)
            file = pillow_file(stored, "PNG" if orientation in (3, 8) else "JPEG", exif=exif.tobytes())
            cases.append((file, as_array(np.asarray(ImageOps.exif_transpose(Image.open(io.BytesIO(file)))))))
        stored = self.photo(16, 24)
        malformed = pillow_file(stored, "JPEG", exif=b"Exif\0\0MM\0*\xff\xff\xff\xff")
        self.assert_read([*cases, (malformed, as_array(pillow_samples(pillow_file(stored, "JPEG"))))])

    def test_orientation_in_xmp_or_text(self):
        stored, exif = self.noise(5, 7), Image.Exif()
        exif[0x112] = 6

        def profile(data):
            return f"\nprofile\n{len(data):8}\n{data[:9].hex()}\n{data[9:].hex()}\n".encode()

        attribute, element = b'<x tiff:Orientation="6"/>', b"<tiff:Orientation>6</tiff:Orientation>"
        chunks = [
            chunk(b"iTXt", b"XML:com.adobe.xmp\0\0\0\0\0" + attribute),
            chunk(b"iTXt", b"XML:com.adobe.xmp\0\1\0en\0XMP\0" + zlib.compress(element)),
            chunk(b"tEXt", b"Raw profile type exif\0" + profile(exif.tobytes())),
            chunk(b"zTXt", b"Raw profile type APP1\0\0" + zlib.compress(profile(exif.tobytes()))),
            chunk(b"zTXt", b"Raw profile type xmp\0\0" + zlib.compress(profile(attribute))),
            chunk(b"zTXt", b"Comment\0\0damaged") + chunk(b"tEXt", b"exif:Orientation\0" b"6"),
            chunk(b"tEXt", b'XML:com.adobe.xmp\0tiff:Orientation="3"') + chunk(b"eXIf", exif.tobytes()[6:]),
        ]
        png, jpeg = pillow_file(stored, "PNG"), pillow_file(stored, "JPEG")
        places = [33, -12] * 4  # After the header, and before the end.
        cases = [(png[:at] + text + png[at:], stored) for text, at in zip(chunks, places)]
        xmp = b"http://ns.adobe.com/xap/1.0/\0" + attribute
        segment = b"\xff\xe1" + struct.pack(">H", len(xmp) + 2) + xmp
        cases.append((jpeg[:2] + segment + jpeg[2:], pillow_samples(jpeg)))
        self.assert_read([(file, as_array(np.rot90(samples, -1))) for file, samples in cases])

    def test_cmyk(self):
        file = pillow_file(Image.frombytes("CMYK", (7, 5), self.noise(5, 7, 4).tobytes()), "JPEG")
        transform_at = file.index(b"Adobe") + 11
        files = [file, file[:transform_at] + b"\2" + file[transform_at + 1:]]  # The second is YCCK.
        self.assert_read([(f, as_array(np.asarray(Image.open(io.BytesIO(f)).convert("RGB")))) for f in files])

    def test_spare_bytes_hide_no_pixels(self):
        jpeg = pillow_file(self.photo(), "JPEG", progressive=True)
        places = [
            (jpeg.index(b"\xff\xdb"), b"stray" * 99),
            (jpeg.rindex(b"\xff\xda"), b"stray"),
            (len(jpeg) - 2, b"stray" * 4),
            *((len(jpeg) - 2, bytes(count)) for count in (1, 700, 5000)),
        ]
        cases = [(jpeg[:at] + spare + jpeg[at:], as_array(pillow_samples(jpeg))) for at, spare in places]
        grey = self.noise(45, 61)
        stream = zlib.compress(np.insert(grey, 0, 0, axis=1).tobytes())
        for spare in b"", b"\0", b"spare" * 9000:
            png = raw_png(61, 45, stream + spare)
            with_another_chunk = png[:-12] + chunk(b"IDAT", b"more") + png[-12:]
            cases += [(png, as_array(grey)), (with_another_chunk, as_array(grey))]
        self.assert_read(cases[:6])
        self.assert_read(cases[6:])

    def test_a_webcam_pads_before_each_restart_marker(self):
        blocks = [pillow_file(block, "JPEG") for block in self.noise(4000, 8, 8)]
        size_at, scan_at = blocks[0].index(b"\xff\xc0") + 5, blocks[0].index(b"\xff\xda")
        header = blocks[0][:size_at] + struct.pack(">HH", 400, 640) + blocks[0][size_at + 4:scan_at]
        header += b"\xff\xdd\0\4\0\1" + blocks[0][scan_at:scan_at + 10]  # A restart after every block.
        cases = []
        for count in 1, 5, 9:
            coded = [block[scan_at + 10:-2] + b"\7" * count + bytes([255, 0xD0 + k % 8])
                     for k, block in enumerate(blocks)]
            file = header + b"".join(coded)[:-1] + b"\xd9"
            cases.append((file, as_array(pillow_samples(file))))
        self.assert_read(cases)

    def test_bad_metadata_does_not_hide_sound_pixels(self):
        metadata = chunk(b"iCCP", b"?") + chunk(b"gAMA", bytes(4))
        file = raw_png(2, 1, zlib.compress(b"\0\0\xff"), extra=metadata)
        self.assertEqual(self.output("run", "x(i)", "x=/dev/stdin", input=file), "0 1\n")

    def test_prefixes(self):
        colour, grey = self.noise(5, 7, 3), self.noise(5, 7)
        self.put("COLOUR.PNG", pillow_file(colour, "PNG"))
        self.put("grey", pillow_file(grey, "PNG"))
        luma = self.result("x(i)", "float:x=COLOUR.PNG")
        np.testing.assert_allclose(luma, colour @ [0.299, 0.587, 0.114] / 255, rtol=1e-7)
        self.assert_same(self.result("x(i)", "vec4:x=grey"), as_array(np.dstack([grey] * 3)))
        self.assert_same(self.result("x(i)", "double:x=grey"), grey / 255)
        self.assert_same(self.result("x(i)", "rgba8:x=COLOUR.PNG"), np.insert(colour, 3, 255, axis=2))
        self.assert_refused(["x(i)", "int:x=grey"], "grey: the pixel at [0, 0]", "only black and white")
        self.assert_refused(["x(i)", "vec2:x=grey"], "float or vec4")


class Refusing(PictureTest):
    def test_png(self):
        stream = zlib.compress(bytes([0, 1, 2, 0, 3, 4]))
        whole = raw_png(2, 2, stream)
        self.assert_all_refused("x.png", [
            (b"", "the file is empty"),
            (pillow_file(self.photo(), "GIF"), "not PNG, JPEG or TIFF"),
            (whole[:-1], "truncated"),
            (whole[:-13] + bytes([whole[-13] ^ 1]) + whole[-12:], "CRC error"),
            (raw_png(2, 2, stream[:-1] + bytes([stream[-1] ^ 1])), "incorrect data check"),
            (raw_png(2, 2, stream[:-1] + bytes([stream[-1] ^ 1]) + b"spare"), "incorrect data check"),
            (raw_png(2, 2, stream, extra=chunk(b"NEED", b"")), "critical chunk"),
            (raw_png(2, 1, stream), "Too much image data"),
            (raw_png(11000, 11000, zlib.compress(bytes(11001))), "Not enough image data"),
            (raw_png(2, 2, stream, 3, chunk(b"PLTE", bytes(12))), "colour 4 of a palette of 4"),
            (raw_png(65536, 65536, stream), "too large: it has 65536 x 65536 pixels"),
            (raw_png(2**27, 1, stream), "too large"),
        ])

    def test_jpeg(self):
        whole = pillow_file(self.photo(), "JPEG")
        progressive = pillow_file(self.photo(), "JPEG", progressive=True)
        large = pillow_file(self.photo(200, 200)[..., 0], "JPEG")
        size_at = whole.index(b"\xff\xc0") + 5
        flat = pillow_file(Image.new("L", (8, 8)), "JPEG", progressive=True)
        scan_at = flat.index(b"\xff\xda")
        # The first scan, made to hold all of its coefficient's bits, so that it can be repeated.
        scan = flat[scan_at:scan_at + 9] + b"\0" + flat[scan_at + 10:flat.index(b"\xff\xc4", scan_at)]

        def claiming(side):
            return whole[:size_at] + struct.pack(">HH", side, side) + whole[size_at + 4:]

        self.assert_all_refused("x.jpg", [
            (whole[:-2], "truncated"),
            (progressive[:progressive.rindex(b"\xff\xda")], "truncated"),
            (whole[:-300] + whole[-2:], "premature end of data"),
            (large[:1000] + b"\xff\0" * 4 + large[1008:], "bad Huffman code"),
            (flat[:scan_at] + scan * 101 + flat[-2:], "more than 100 scans"),
            (claiming(11000), "premature end of data"),
            (claiming(65000), "too large: it has 65000 x 65000 pixels"),
            (large[:-2] + large[-500:], "extraneous bytes"),
            (large[:-9000] + bytes(90000) + large[-2:], "extraneous bytes"),
            (large[:-2000] + b"\1\2\3" + large[-2:], "premature end of data"),
        ])

    def test_a_picture_in_the_wrong_place(self):
        self.assert_refused(["x(i)", "x=none.JPG"], "cannot read 'none.JPG'")
        self.assert_refused(["photo.jpg", "x(i)"], "must come first")
