import pytest
from PIL import Image

from tilewright import InputError
from tilewright.graphics.paint import fonts, pictures
from tilewright.graphics.paint.atlas import FIRST_SIDE, Atlas
from tilewright.graphics.paint.canvas import build_frame
from tilewright.graphics.paint.quads import FLOATS_A_QUAD
from tilewright.graphics.paint.rasteriser import Face
from tilewright.view import GLITTER, Canvas, Color, Frame, Particles, Picture, Rect, View

INK = Color(0, 0, 0)


@pytest.mark.parametrize("scale", [1, 1.25, 1.37, 2])
def test_edges_and_text_land_on_whole_pixels_at_any_scale(scale):
    def draw(canvas):
        canvas.fit(600, 720)
        canvas.rect(Rect(10.3, 20.7, 33.3, 44.1), INK)
        canvas.text("2048", 100.4, 50.2, 17, INK)

    quads = build_frame(draw, round(600 * scale), round(720 * scale), Atlas()).quads
    box, text = quads[:4], quads[FLOATS_A_QUAD : FLOATS_A_QUAD + 8]
    assert all(value == int(value) for value in box + text)
    assert text[2:4] == text[6:8], "one texel of the atlas is one pixel of the screen"


def test_text_needs_no_system_font(monkeypatch):
    monkeypatch.setattr("tilewright.backend.desktop.typefaces._system_fonts", list)
    shapes = {fonts.set_line(letter, 30, Face(500)).tobytes() for letter in "2éЖש\uffff"}
    assert len(shapes) == 5


def test_the_atlas_is_emptied_and_not_grown_by_text_that_keeps_changing():
    atlas = Atlas()
    for score in range(300):
        build_frame(lambda canvas, score=score: canvas.text(f"Score {score:03}", 0, 0, 60, INK), 600, 600, atlas)
    assert (atlas.side, atlas.generation > 1) == (FIRST_SIDE, True)


def test_the_atlas_grows_for_a_frame_that_needs_more():
    def draw(canvas):
        for number in range(40):
            canvas.text(f"{number:04}th", 0, 0, 130, INK)

    canvas = build_frame(draw, 600, 600, Atlas())
    assert (canvas.atlas.side, len(canvas.quads)) == (2 * FIRST_SIDE, 40 * FLOATS_A_QUAD)


def test_a_photo_is_turned_the_way_that_it_was_taken(tmp_path):
    photo, exif = Image.new("RGB", (40, 40), "black"), Image.Exif()
    photo.paste("white", (0, 0, 40, 20))
    exif[0x0112] = 3  # upside down
    photo.save(tmp_path / "photo.jpg", exif=exif)
    assert Picture(tmp_path / "photo.jpg").filling(40, 40)[35, 20, 0] > 200


def test_a_picture_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "MAX_PIXELS", 99)
    Image.new("RGB", (10, 10)).save(tmp_path / "big.png")
    with pytest.raises(InputError, match="larger than the limit of 99 pixels"):
        Picture(tmp_path / "big.png")


def test_what_is_kept_is_what_would_have_been_drawn_at_any_scale_and_shift():
    calls, atlas = [], Atlas()

    def badge(canvas, label):
        calls.append(label)
        canvas.text(label, 40, 40, 20, INK)

    def frame(side, shift, keep):
        def draw(canvas):
            canvas.fit(100, 100)
            with canvas.layer(dx=shift):
                canvas.kept(badge, "Hi") if keep else badge(canvas, "Hi")

        return build_frame(draw, side, side, atlas).data

    for side, shift in ((100, 0), (100, 5), (200, 5)):
        assert frame(side, shift, True) == frame(side, shift, True) == frame(side, shift, False)
    assert len(calls) == 6


def test_a_rolling_score_adds_nothing_to_the_atlas_and_what_is_kept_is_bounded():
    atlas = Atlas()
    for score in range(1000, 9000):
        build_frame(lambda canvas, score=score: canvas.text(f"{score:,}", 0, 0, 30, INK), 600, 600, atlas)
    assert (len(atlas.uploads), atlas.generation) == (11, 1)
    assert len(atlas.kept) < 4000


def test_a_stencil_lands_where_drawing_in_place_would():
    def badge(canvas, x=0, y=0):
        canvas.rect(Rect(x, y, 30, 20), INK, radius=4, border=2)
        canvas.text("Hi", x + 15, y + 10, 12, INK)

    atlas = Atlas()
    for x, y in ((10, 20), (45, 7)):
        copied = build_frame(lambda canvas, x=x, y=y: canvas.stencil(badge, x, y), 100, 100, atlas)
        assert copied.quads == build_frame(lambda canvas, x=x, y=y: badge(canvas, x, y), 100, 100, atlas).quads


def test_a_rehearsal_is_unseen_comes_once_and_waits_for_the_size_to_settle():
    atlas, sizes = Atlas(), []

    def later(canvas):
        sizes.append(canvas.pixels)
        canvas.text("Soon", 0, 0, 20, INK)

    for side in (100, 110, 120, 120, 120):
        assert not build_frame(lambda canvas: canvas.rehearse(later), side, side, atlas).data
    assert (sizes, len(atlas.uploads)) == ([(120, 120)], 1)


def test_a_burst_that_is_due_later_waits():
    def is_drawn(now):
        canvas = Canvas(100, 100, Atlas())
        sparks.draw(canvas, View.whole(canvas, canvas.area, 3, 3, 30), Frame(now=now, calm=False))
        return bool(canvas.batches)

    sparks = Particles()
    sparks.add(60, 1.5, 1.5, GLITTER)
    assert [is_drawn(now) for now in (0, 60.1, 62)] == [False, True, False]
