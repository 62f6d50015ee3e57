"""A bad image gives exit 1 and its cause, and leaves the old output."""

import struct
import zlib
from pathlib import Path

import pytest
from image_parts import gif, gif_frame
from pictures import noise, save
from png_parts import header, rows, write_png
from programs import refusal, run

TWO_ROWS = rows(bytes(6))


def cause(name, flags=""):
    Path("out.png").write_text("old")
    message = refusal(f"alphamerge key {name} --color 000000 -o out.png {flags}")
    assert message.startswith(f"alphamerge: error: {name}: ")
    return message


@pytest.mark.parametrize("chunks, expected", [
    ([header(32769, 1), TWO_ROWS], "limit of 32768 pixels a side"),
    ([header(1, 2**32 - 1), TWO_ROWS], "limit of 32768 pixels a side"),
    ([header(32768, 32768, interlace=1), TWO_ROWS], "limit of 134217728 pixels"),
    ([header(32768, 32768), TWO_ROWS], "ends early"),
    ([header(0, 2), TWO_ROWS], "at least 1x1"),
    ([header(2, 2, 3), TWO_ROWS], "no color type 0 with 3 bits"),
    ([header(2, 2, 8, 5), TWO_ROWS], "no color type 5"),
    ([header(2, 2, interlace=2), TWO_ROWS], "unknown compression, filter or interlace"),
    ([TWO_ROWS], "doesn't start with an IHDR"),
    ([header(2, 2)], "IEND chunk can't come before the pixels"),
    ([header(2, 3), TWO_ROWS], "ends early"),
    ([header(2, 2), (b"IDAT", TWO_ROWS[1][:-4])], "ends early"),
    ([header(2, 2), (b"IDAT", TWO_ROWS[1][:-4] + b"oops")], "bad checksum (Adler-32)"),
    ([header(2, 2), (b"IDAT", b"\x78\x01\x07 no deflate")], "can't be decompressed"),
    ([header(2, 2), rows(bytes(10**6))], "far more pixel data"),
    ([header(2, 2), rows(bytes([0, 0, 0, 5, 0, 0]))], "unknown filter"),
    ([header(2, 2, 8, 3), TWO_ROWS], "palette is missing"),
    ([header(2, 2, 8, 3), (b"PLTE", bytes(4)), TWO_ROWS], "palette is malformed"),
    ([header(2, 1, 8, 3), (b"PLTE", bytes(3)), rows(bytes([0, 0, 1]))], "index 1 is past"),
    ([header(2, 2), (b"tRNS", bytes(3)), TWO_ROWS], "tRNS has the wrong length"),
])
def test_a_malformed_png_is_refused_with_its_cause(chunks, expected):
    write_png("in.png", *chunks)
    assert expected in cause("in.png")


@pytest.mark.parametrize("kind", ["IHDR", "gAMA", "tRNS", "tEXt", "IDAT", "tIME", "IEND"])
def test_a_bad_checksum_is_named_with_its_offset_and_refused_where_pixels_depend_on_it(kind):
    chunks = [header(2, 2), (b"gAMA", b"\0\1\0\0"), (b"tRNS", b"\0\1"), (b"tEXt", b"a\0b"), TWO_ROWS,
              (b"tIME", bytes(7))]
    write_png("in.png", *chunks)
    sound = Path("in.png").read_bytes()
    checksum = zlib.crc32(kind.encode() + dict(chunks).get(kind.encode(), b""))
    Path("in.png").write_bytes(sound.replace(struct.pack(">I", checksum), bytes(4)))
    harmless = kind in ("gAMA", "tEXt", "tIME")
    message = run("alphamerge key in.png --color 000000 -o out.png").stderr if harmless else cause("in.png")
    assert f"byte {sound.index(kind.encode()) - 4}: the {kind} chunk has a bad checksum" in message
    assert (b"gAMA" in Path("out.png").read_bytes()) == (kind in ("tEXt", "tIME"))


@pytest.mark.parametrize("content, expected", [
    (b"", "the file is empty"),
    (b"Dear artist, this is no picture.\n" * 9, "not an image"),
    (b"P5 1 1 65535\n\0\0", "not an image"),
    (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    (b"\x89PNG\n\x1a\n" + bytes(30), "line endings were converted"),
    (gif(65535, 65535, bytes(12), gif_frame(0, 1, [0])), "limit of 32768 pixels a side"),
])
def test_a_file_of_another_kind_is_refused_with_its_cause(content, expected):
    Path("in.png").write_bytes(content)
    assert expected in cause("in.png")


@pytest.mark.parametrize("name", ["in.png", "in.bmp", "in.tga", "in.gif", "in.jpg"])
def test_a_cut_off_image_is_refused(name):
    save(name, noise(64, 64, 3))
    whole = Path(name).read_bytes()
    Path(name).write_bytes(whole[:len(whole) // 2])
    assert "cut off" in cause(name)


def test_a_gif_cut_off_in_its_header_or_its_frame_is_refused():
    save("in.gif", noise(3, 3) // 128)
    whole = Path("in.gif").read_bytes()
    # Past the header, most of the file is its palette.
    for length in {*range(1, 16), *range(len(whole) - 30, len(whole) - 1)}:
        Path("in.gif").write_bytes(whole[:length])
        assert "cut off" in cause("in.gif")


@pytest.mark.parametrize("command", ["good.png cut.png --fit", "blend good.png cut.png",
                                     "blend good.png cut.png --at 0,-900"])
def test_damage_is_found_in_rows_that_the_picture_does_not_need(command):
    save("good.png", noise(4, 4))
    save("cut.png", noise(700, 400))
    Path("cut.png").write_bytes(Path("cut.png").read_bytes()[:-5])
    assert "the PNG is cut off" in refusal(f"alphamerge {command} -o out.png")


@pytest.mark.parametrize("command", ["a.png b.png", "recover a.png b.png", "blend a.png a.png --mask b.png",
                                     "pack --red a.png --alpha b.png"])
def test_mismatched_sizes_are_refused_with_both(command):
    save("a.png", noise(4, 5))
    save("b.png", noise(5, 4))
    assert "b.png: the size is 4x5 but a.png is 5x4" in refusal(f"alphamerge {command} -o out.png")


def test_jpeg_is_refused_for_a_picture_with_alpha():
    save("in.png", [[255, 254]])
    assert "out.jpg: pixel 1,0: JPEG can't hold alpha" in refusal("alphamerge in.png in.png -o out.jpg")


@pytest.mark.parametrize("flags", ["--bleed -o out.png", "--compression best -o out.png", "-o out.tga"])
def test_work_that_cant_stream_names_its_lower_limit(flags):
    write_png("in.png", header(16384, 16384), TWO_ROWS)
    assert "limit of 134217728 pixels" in refusal(f"alphamerge in.png in.png {flags}")
