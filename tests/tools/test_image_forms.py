"""Each form of BMP, TGA, PSD, GIF and JPEG is read rightly or refused by name.

ImageMagick and Pillow write and judge what they can. The rest is built from the specifications, with its pixels known.
"""

import itertools
import os
import random
import struct
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageCms
from image_parts import bmp, gif, gif_frame, psd, psd_resource, tga
from pictures import load, noise, save
from programs import BIN, refusal, run, shell

RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)
BLACK, WHITE = (0, 0, 0, 255), (255, 255, 255, 255)
RGB = bytes([255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0])
BGR = bytes([0, 0, 255, 0, 255, 0, 255, 0, 0])
BGRX = bytes([0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 0])
ARGB_MASKS = (0xff0000, 0xff00, 0xff, 0xff000000)


def read(name, warning="", **options):
    """What alphamerge makes of the file, at 16 bits a sample and counted in 255ths."""
    message = run("alphamerge split --depth 16 -o color.png --mask mask.png", name, **options).stderr
    assert warning in message and bool(warning) == bool(message)
    return magick("color.png mask.png -alpha off -compose CopyOpacity -composite")


def magick(arguments):
    command = f"convert -quiet {arguments} -auto-orient -colorspace sRGB -depth 16 -endian LSB rgba:-"
    raw = run(command, text=False).stdout
    return np.frombuffer(raw, "<u2").reshape(-1, 4) / 257


def difference(ours, theirs):
    """The largest, leaving out color that can't be seen."""
    ours, theirs = (np.where(one[:, 3:] > 0, one, 0) for one in (ours, np.reshape(theirs, (-1, 4)) * 1.0))
    return np.abs(ours - theirs).max()


def write_source():
    """An odd width, runs and noise, and every kind of alpha."""
    pixels = noise(11, 13, 4)
    pixels[2:5, 1:12] = pixels[2, 1]
    pixels[6:8, :, 3] = [[0], [255]]
    return save("source.png", pixels)


TYPES = ["-alpha off -type Bilevel", "-alpha off -type Grayscale", "-type GrayscaleAlpha", "-alpha off -type TrueColor",
         "-type TrueColorAlpha", "-alpha off -colors 12 -type Palette", "-alpha off -colors 90 -type Palette",
         "-colors 90 -type PaletteAlpha"]
MAGICK_FORMS = [
    *(f"{kind} -compress {method} {version}:in.bmp"
      for kind, method, version in itertools.product(TYPES, ["none", "rle"], ["bmp2", "bmp3", "bmp"])),
    *(f"-type TrueColorAlpha -define bmp:subtype={subtype} in.bmp"
      for subtype in ["RGB555", "RGB565", "ARGB4444", "ARGB1555"]),
    "-define bmp3:alpha=true bmp3:in.bmp",
    *(f"{kind} -compress {method} in.tga" for kind, method in itertools.product(TYPES, ["none", "rle"])),
    *(f"{kind} -depth 5 -compress {method} in.tga" for kind in TYPES[3:5] for method in ["none", "rle"]),
    *(f"{kind} -depth {depth} -compress {method} in.{suffix}" for kind, depth, method, suffix
      in itertools.product(TYPES[:7], [8, 16], ["none", "rle"], ["psd", "psb"]) if "Palette" not in kind or depth == 8),
    "-alpha off -monochrome -depth 1 in.psd", "-compress zip in.psd",
    *(f"{kind} -interlace {rows} {version}:in.gif"
      for kind, rows, version in itertools.product(TYPES, ["none", "line"], ["gif", "gif87"])),
    *(f"-alpha off -sampling-factor {factors} -interlace {scans} in.jpg" for factors, scans
      in itertools.product(["1x1", "2x1", "1x2", "2x2", "4x1", "3x1", "4x2", "2x2,2x1,1x1"], ["none", "plane"])),
    "-alpha off -colorspace gray in.jpg", "-alpha off -colorspace cmyk in.jpg",
    "-alpha off -colorspace cmyk -interlace plane -sampling-factor 2x2 in.jpg",
]


def magick_writes(form):
    write_source()
    run(f"convert source.png {form}")
    return form.split()[-1].split(":")[-1]


@pytest.mark.parametrize("form", MAGICK_FORMS)
def test_what_imagemagick_writes_is_read_as_it_was_meant(form):
    name = magick_writes(form)
    # It misreads its own PSDs that have alpha or a palette, and doesn't widen ARGB, so the source is the judge there.
    judged = "source.png " + form.rpartition(" ")[0] if ".ps" in name else name
    # Programs widen 5 and 6 bits to 8 in different ways, and round CMYK and gray differently.
    slack = 1 if any(word in form for word in ["-depth 5", "subtype", "cmyk", "Gray"]) else 0.01
    if "ARGB" in form:
        kept = np.array([4] * 4 if "4444" in form else [5, 5, 5, 1])
        stored = read(name).astype(int) >> 8 - kept
        assert np.array_equal(stored, magick(name).astype(int) >> 8 - kept)
        assert np.abs(read(name) - stored * 255 / (2 ** kept - 1)).max() < 1
    else:
        assert difference(read(name), magick(judged)) <= slack


@pytest.mark.parametrize("method", ["none", "rle"])
@pytest.mark.parametrize("form, cause", [("-type PaletteAlpha -depth 8", "an indexed PSD with an alpha channel"),
                                         ("-alpha off -type Palette -depth 16", "the PSD is damaged")])
def test_the_psds_that_imagemagick_writes_wrongly_are_refused(form, cause, method):
    magick_writes(f"-colors 90 {form} -compress {method} in.psd")
    assert cause in refusal("alphamerge split in.psd -o color.png --mask mask.png")


PILLOW_FORMS = [
    *(("in.bmp", mode, {}) for mode in ["1", "L", "P", "RGB", "RGBA"]),
    *(("in.tga", mode, {"rle": runs, "orientation": way, "id_section": b"label"})
      for mode, runs, way in itertools.product(["L", "LA", "P", "RGB", "RGBA"], [False, True], [-1, 1])),
    ("in.tga", "1", {}),
    *(("in.gif", mode, {"interlace": rows}) for mode in ["1", "L", "P"] for rows in [False, True]),
    ("in.gif", "P", {"transparency": 0, "comment": b"a note"}),
    *(("in.jpg", mode, {"progressive": scans, "subsampling": factors, "optimize": True})
      for mode, scans, factors in itertools.product(["L", "RGB", "CMYK", "YCbCr"], [False, True], [0, 1, 2])),
]


def pillow_writes(name, mode, options):
    picture = Image.fromarray(write_source())
    picture = picture.convert(mode) if "A" in mode else picture.convert("RGB").convert(mode)
    picture.save(name, **options)
    return picture


@pytest.mark.parametrize("name, mode, options", PILLOW_FORMS, ids=str)
def test_what_pillow_writes_is_read_as_it_was_meant(name, mode, options):
    picture = pillow_writes(name, mode, options)
    expected = np.array(picture.convert("RGBA")) if name in ("in.bmp", "in.tga") else load(name)
    assert difference(read(name), expected) <= (1 if mode == "CMYK" else 0)


JPEG_OPTIONS = ["-restart 1B", "-progressive -restart 2B", "-rgb", "-scans scans.txt", "-quality 1"]


def libjpeg_writes(options):
    save("source.ppm", noise(40, 35, 3))
    Path("scans.txt").write_text("0;1;2;")
    run(f"cjpeg {options} -outfile in.jpg source.ppm")
    return Path("in.jpg").read_bytes()


@pytest.mark.parametrize("options", JPEG_OPTIONS)
def test_a_jpeg_has_the_same_pixels_with_or_without_simd(options):
    libjpeg_writes(options)
    assert difference(read("in.jpg"), load("in.jpg")) == 0
    assert difference(read("in.jpg", env=os.environ | {"JSIMD_FORCENONE": "1"}), load("in.jpg")) == 0


@pytest.mark.parametrize("options", ["", "-progressive", *JPEG_OPTIONS[:4]])
@pytest.mark.parametrize("ending", [b"", b"\xff\xd9"])
def test_a_jpeg_that_stops_within_a_scan_or_between_two_is_refused(options, ending):
    whole = libjpeg_writes(options)
    markers = [at for at in range(3, len(whole) - 2) if whole[at] == 0xff and whole[at + 1] >= 0xc0]
    for length in [*markers, *range(200, len(whole) - 8, len(whole) // 9)]:
        Path("in.jpg").write_bytes(whole[:length] + ending)
        assert "the JPEG is" in refusal("alphamerge split in.jpg -o color.png --mask mask.png"), length


def test_a_whole_jpeg_with_no_end_marker_or_with_stray_bytes_is_read_with_a_warning():
    whole = libjpeg_writes("")
    expected = load("in.jpg")
    for flawed in whole[:-2], whole.replace(b"\xff\xda", b"junk\xff\xda"):
        Path("in.jpg").write_bytes(flawed)
        assert difference(read("in.jpg", "all its pixels were found"), expected) == 0
    Path("in.jpg").write_bytes(whole[:-2] + b"bytes that no block took" + whole[-2:])
    read("in.jpg", "may be damaged")


def words(*values):
    return struct.pack(f"<{len(values)}H", *values)


BUILT_FORMS = {
    **{f"bmp with a header of {size} bytes": (bmp(2, 1, 24, BGR[:6] + bytes(2), header=size), [RED, GREEN])
       for size in (12, 16, 40, 52, 56, 64, 108, 124)},
    **{f"bmp with masks in a header of {size} bytes":
       (bmp(1, 1, 32, bytes([1, 2, 3, 4]), header=size, method=3, masks=ARGB_MASKS[:3 if size < 56 else 4]),
        [(3, 2, 1, 255 if size < 56 else 4)]) for size in (40, 52, 56, 108, 124)},
    "bmp with four masks after its header":
        (bmp(1, 1, 32, bytes([1, 2, 3, 4]), method=6, masks=(0xff, 0xff00, 0xff0000, 0xff000000)), [(1, 2, 3, 4)]),
    "bmp of 10-bit samples": (bmp(1, 1, 32, struct.pack("<I", 0xfff00000), header=108, method=3,
                                  masks=(0x3ff00000, 0xffc00, 0x3ff, 0xc0000000)), [RED]),
    "bmp of 16 bits with no masks": (bmp(2, 1, 16, words(0x7c00, 0x801f)), [RED, BLUE]),
    "bmp whose fourth bytes are all 0": (bmp(2, 1, 32, BGRX[:8]), [RED, GREEN]),
    "bmp from the top down": (bmp(1, -2, 24, BGRX[:8]), [RED, GREEN]),
    "bmp with an unused palette": (bmp(1, 2, 24, BGRX[:8], colors=3, palette=BGRX), [GREEN, RED]),
    "bmp with no padding at its end": (bmp(1, 2, 24, BGRX[:7]), [GREEN, RED]),
    "bmp of 2 bits with a gap": (bmp(3, 1, 2, bytes([0b10010000, 0, 0, 0]), colors=3, palette=BGRX, gap=9),
                                 [BLUE, GREEN, RED]),
    "bmp for OS/2 with a short palette": (bmp(2, 1, 8, bytes([2, 1, 0, 0]), header=12, palette=BGR), [BLUE, GREEN]),
    "bmp of 4-bit runs": (bmp(8, 1, 4, bytes([3, 0x12, 0, 5, 0x01, 0x20, 0x10, 0, 0, 1]), method=2, palette=BGRX),
                          [GREEN, BLUE, GREEN, RED, GREEN, BLUE, RED, GREEN]),
    "bmp of 8-bit runs that skip": (bmp(2, 2, 8, bytes([1, 1, 0, 2, 0, 1, 1, 2, 0, 1]), method=1, palette=BGRX),
                                    [RED, BLUE, GREEN, RED]),
    **{f"tga from corner {corner}": (tga(3, 2, 2, 8, corner << 4, bytes([1, 2, 3, 4])), [(v, v, v, 255) for v in grays])
       for corner, grays in enumerate([(3, 4, 1, 2), (4, 3, 2, 1), (1, 2, 3, 4), (2, 1, 4, 3)])},
    "tga of 15 bits": (tga(2, 2, 1, 15, 0, words(0x7c00, 0x801f)), [RED, BLUE]),
    "tga of 16 bits and no alpha bit": (tga(2, 2, 1, 16, 0, words(0x7c00, 0x801f)), [RED, BLUE]),
    "tga of 16-bit runs with alpha": (tga(10, 3, 1, 16, 1, b"\x81" + words(0xfc00) + b"\0" + words(0)),
                                      [RED, RED, CLEAR]),
    "tga whose run crosses rows": (tga(10, 2, 2, 24, 0x20, b"\x82" + BGR[:3] + b"\0" + BGR[6:]), [RED] * 3 + [BLUE]),
    "tga with an unused map": (tga(2, 1, 1, 24, 0, BGR[6:], color_map=BGR, map_bits=24, label=b"a"), [BLUE]),
    "tga with 16-bit indices": (tga(1, 2, 1, 16, 0, words(302, 300), color_map=BGR, map_bits=24, first=300),
                                [BLUE, RED]),
    "tga with alpha in a 16-bit map": (tga(1, 2, 1, 8, 1, b"\0\1", color_map=words(0xfc00, 0), map_bits=16),
                                       [RED, CLEAR]),
    "tga with alpha in a 32-bit map": (tga(9, 2, 1, 8, 8, b"\x81\0", color_map=b"\1\2\3\4", map_bits=32),
                                       [(3, 2, 1, 4)] * 2),
    "tga with alpha that it doesn't count": (tga(2, 1, 1, 32, 0, b"\1\2\3\4"), [(3, 2, 1, 4)]),
    "tga that is wholly clear": (tga(2, 1, 1, 32, 8, bytes(4)), [CLEAR]),
    "tga whose extension says no alpha": (tga(2, 1, 1, 32, 8, BGRX[:4], attribute=0), [RED]),
    "tga with premultiplied alpha": (tga(2, 1, 1, 32, 8, bytes([0, 17, 51, 51]), attribute=4), [(255, 85, 0, 51)]),
    "psd over a white matte": (psd(3, 2, [bytes([255, 255]), bytes([221, 255]), bytes([204, 255]), bytes([51, 0])],
                                   layers=-1), [(255, 85, 0, 51), CLEAR]),
    "psd of 16 bits over a white matte": (psd(1, 1, [b"\xdd\xdd", b"\x33\x33"], depth=16, layers=-1),
                                          [(85, 85, 85, 51)]),
    "psd of 1 bit": (psd(0, 3, [b"\xa0"], depth=1), [BLACK, WHITE, BLACK]),
    "psd with a transparent index": (psd(2, 2, [b"\0\1"], palette=b"\xff" * 256 + bytes(512),
                                         resources=psd_resource(1047, b"\0\1")), [RED, CLEAR]),
    "gif with only a local palette": (gif(2, 1, b"", gif_frame(0, 2, [2, 0], palette=RGB)), [BLUE, RED]),
    "gif whose frame leaves a gap": (gif(2, 1, RGB, gif_frame(1, 1, [2])), [CLEAR, BLUE]),
    "gif whose screen is too small": (gif(0, 0, RGB, gif_frame(0, 2, [1, 2])), [GREEN, BLUE]),
    "gif whose transparent index has no color": (gif(2, 1, RGB, gif_frame(0, 2, [9, 0], transparent=9)), [CLEAR, RED]),
    "gif with a block ended twice": (gif(1, 1, RGB, gif_frame(0, 1, [0]), b"\0"), [RED]),
}


@pytest.mark.parametrize("form", BUILT_FORMS)
def test_a_form_built_from_its_specification_has_its_pixels(form):
    content, expected = BUILT_FORMS[form]
    Path("in").write_bytes(content)
    assert difference(read("in"), expected) == 0


WARNED_FORMS = {
    "its extra channel is not alpha": (tga(2, 1, 1, 32, 8, b"\0\0\xff\4", attribute=2), [RED]),
    "no pixel has its alpha bit set": (tga(2, 1, 1, 16, 1, words(0x7c00)), [RED]),
    "left out: 2 saved channels": (psd(1, 1, [b"\0", b"\7", b"\7"], layers=1), [BLACK]),
    "left out: 1 saved channel": (psd(1, 1, [bytes(2), b"\7\7"], depth=16, layers=1), [BLACK]),
    "left out: the 3 layers that were merged": (psd(1, 1, [b"\0"], layers=3), [BLACK]),
    "left out: 1 more frame": (gif(1, 1, RGB, gif_frame(0, 1, [0]), gif_frame(0, 1, [1])), [RED]),
    "left out: its loop count": (gif(1, 1, RGB, b"!\xff\x0bNETSCAPE2.0\3\1\2\0\0", gif_frame(0, 1, [0])), [RED]),
    "left out: its text captions": (gif(1, 1, RGB, b"!\1\x0c" + bytes(12) + b"\2hi\0", gif_frame(0, 1, [0])), [RED]),
}


@pytest.mark.parametrize("warning", WARNED_FORMS)
def test_what_is_doubtful_or_left_out_is_named(warning):
    content, expected = WARNED_FORMS[warning]
    Path("in").write_bytes(content)
    assert difference(read("in", warning), expected) == 0


def jpeg_frame(marker, precision=8):
    return b"\xff\xd8\xff" + struct.pack(">BHBHHB", marker, 11, precision, 1, 1, 1) + b"\1\x11\0" + (
        b"\xff\xda\0\x08\1\1\0\0\x3f\0" + bytes(9) + b"\xff\xd9")


REFUSED_FORMS = {
    "a BMP that wraps a JPEG": bmp(1, 1, 0, bytes(9), method=4),
    "a BMP that wraps a PNG": bmp(1, 1, 0, bytes(9), method=5),
    "an OS/2 BMP with Huffman": bmp(1, 1, 1, bytes(9), header=64, method=3),
    "a BMP of 64 bits": bmp(1, 1, 64, bytes(8)),
    "a BMP with a header of 200 bytes": bmp(1, 1, 24, bytes(4), header=200),
    "method 1 is not for 24 bits": bmp(1, 1, 24, bytes(4), method=1),
    "its color masks are": bmp(1, 1, 16, bytes(4), method=3, masks=(5, 2, 8)),
    "a run passes the end of its row": bmp(2, 1, 8, bytes([9, 0, 0, 1]), method=1, palette=BGRX),
    "pixel 0,0: the BMP is damaged: index 3 is past": bmp(1, 1, 8, bytes([1, 3, 0, 1]), method=1, palette=BGRX),
    "index 0 is past its 0 colors": bmp(1, 1, 8, bytes(4)),
    "a TGA of image type 32": tga(32, 1, 1, 8, 0, bytes(9)),
    "a TGA with interleaved rows": tga(3, 1, 1, 8, 0x40, bytes(1)),
    "a TGA with 12-bit colors": tga(2, 1, 1, 12, 0, bytes(2)),
    "its color map is missing": tga(1, 1, 1, 8, 0, bytes(1)),
    "index 1 is outside its color map, which has 2 to 4": tga(1, 1, 1, 8, 0, b"\1", color_map=BGR, map_bits=24,
                                                              first=2),
    **{f"a {name} PSD": psd(mode, 1, [b"\0"] * 4)
       for mode, name in {4: "CMYK", 7: "multichannel", 8: "duotone", 9: "Lab"}.items()},
    "a 32-bit PSD": psd(3, 1, [bytes(4)] * 3, depth=32),
    "ZIP-compressed": psd(1, 1, [bytes(9)], method=2),
    "Maximize Compatibility": psd(1, 1, [b"\xff"], layers=2, resources=psd_resource(1057, b"\0\0\0\1\0")),
    "no color mode 3 with 2 channels": psd(3, 1, [b"\0"] * 2),
    "runs don't add up": psd(1, 3, [b"\0\2\xff\7"], method=1),
    "index 5 is past its 4 colors": gif(1, 1, RGB, gif_frame(0, 1, [5])),
    "a frame has no palette": gif(1, 1, b"", gif_frame(0, 1, [0])),
    "it has no frame": gif(1, 1, RGB),
    "a frame can't be decompressed": gif(2, 1, RGB, gif_frame(0, 1, [0]).replace(b"\1\0\1\0", b"\2\0\1\0")),
    "a 12-bit JPEG": jpeg_frame(0xc1, 12),
    "a lossless or hierarchical JPEG": jpeg_frame(0xc3),
    "an arithmetic-coded JPEG": jpeg_frame(0xc9),
    "this is AVIF or HEIF": b"\0\0\0\x1cftypavif",
    "this is JPEG XL": b"\0\0\0\x0cJXL \r\n\x87\n",
    "this is Krita's own format": b"PK\3\4" + bytes(26) + b"mimetypeapplication/x-krita",
    "this is Netpbm": b"P6\n1 1\n255\n\0\0\0",
    "this is SVG": b"<svg/>",
    "a BMP with no file header": bmp(1, 1, 24, bytes(4))[14:],
}


@pytest.mark.parametrize("cause", REFUSED_FORMS)
def test_a_form_that_cant_be_read_is_named(cause):
    Path("in.tga").write_bytes(REFUSED_FORMS[cause])
    assert cause in refusal("alphamerge split in.tga -o color.png --mask mask.png")


def test_each_gif_frame_has_its_own_palette_transparency_and_time():
    Path("a.gif").write_bytes(gif(2, 1, RGB, gif_frame(0, 2, [0, 1], transparent=1, delay=7),
                                  gif_frame(0, 1, [0], palette=RGB[::-1], disposal=3, delay=3),
                                  gif_frame(1, 2, [1, 1], delay=None)))
    assert "left out: what lies outside its canvas" in run("rleencode a.gif -o a.rle").stderr
    assert "animation a: 0,1,2 in 200 ms" in run("rleencode info a.rle").stdout
    for index, expected in enumerate([[RED, CLEAR], [BLACK, CLEAR], [RED, GREEN]]):
        run(f"rleencode decode a.rle --index {index} -o frame.png")
        assert [tuple(pixel) for pixel in load("frame.png")[0]] == expected


@pytest.mark.parametrize("source, command, named", [
    ("in.jpg", "alphamerge key {} --color 000000 -o out.png", True),
    ("in.png", "alphamerge key {} --color 000000 -o out.png", False),
    ("in.png", "alphamerge key {} --color 000000 -o out.tga", True),
    ("in.png", "rleencode {} -o out.rle", True),
])
def test_a_profile_that_is_lost_is_named_unless_it_is_srgb(source, command, named):
    for space in "sRGB", "LAB":
        save(source, noise(4, 4, 3), icc_profile=ImageCms.ImageCmsProfile(ImageCms.createProfile(space)).tobytes())
        assert ("left out: its color profile" in run(command.format(source)).stderr) == (named and space != "sRGB")


def every_form():
    for form in MAGICK_FORMS:
        yield Path(magick_writes(form)).read_bytes()
    for name, mode, options in PILLOW_FORMS:
        pillow_writes(name, mode, options)
        yield Path(name).read_bytes()
    yield from map(libjpeg_writes, JPEG_OPTIONS)
    yield from (content for content, _ in [*BUILT_FORMS.values(), *WARNED_FORMS.values()])
    yield from REFUSED_FORMS.values()


@pytest.mark.unsanitized
def test_no_pixel_of_any_form_whole_or_damaged_comes_from_unset_memory():
    chance = random.Random(1)
    Path("forms").mkdir()
    for number, content in enumerate(every_form()):
        Path(f"forms/{number}").write_bytes(content)
        for copy in range(10):
            damaged = bytearray(content[:chance.randrange(len(content))] + b"\xff\xd9" if copy < 2 else content)
            damaged[chance.randrange(min(len(damaged), 60 if copy % 2 else 9999))] ^= 1 << chance.randrange(8)
            Path(f"forms/{number}-{copy}").write_bytes(damaged)
    run("valgrind --quiet --error-exitcode=9", BIN.parent / "tests/replay_image", "forms", timeout=900)


@pytest.mark.unsanitized
def test_no_byte_that_a_tool_writes_comes_from_unset_memory():
    magick_writes("-resize 16x16! in.gif")
    shell("""memcheck() { valgrind --quiet --error-exitcode=9 "$@"; }
        for format in png tga bmp; do memcheck alphamerge key in.gif --color corner --bleed -o out.$format; done
        memcheck alphamerge split in.gif --compression best -o out.jpg --mask mask.png
        memcheck tilegen none in.gif -o sheet.png -o sheet.tsx -o sheet.tres
        memcheck rleencode in.gif -o out.rle -o out.h
        memcheck worldgen island --size 31x17 --tileset sheet.tsx -o out.tmx -o out.lvp -o out.png
        memcheck lvlpack pack out.tmx -o again.lvp
        memcheck lvlplay render out.tmx -o map.png""", timeout=600)
