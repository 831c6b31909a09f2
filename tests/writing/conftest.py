import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw

from publisher.paths import BUILT_IN


def cff_font(path, family, style):
    """ASCII from Noto Serif as PostScript outlines, with a 1 that is narrower than the 0."""
    source = TTFont(BUILT_IN / f"fonts/NotoSerif-{style}.ttf")
    outlines, codes = source.getGlyphSet(), source.getBestCmap()
    codes = {code: codes[code] for code in range(32, 127)}
    strings, metrics = {}, {}
    for name in [".notdef", *codes.values()]:
        scale = 0.7 if name == "one" else 1
        metrics[name] = round(outlines[name].width * scale), 0
        outlines[name].draw(recording := DecomposingRecordingPen(outlines))
        pen = T2CharStringPen(metrics[name][0], None)
        recording.replay(TransformPen(pen, (scale, 0, 0, 1, 0, 0)))
        strings[name] = pen.getCharString()
    font = FontBuilder(1000, isTTF=False)
    font.setupGlyphOrder(list(strings))
    font.setupCharacterMap(codes)
    font.setupCFF(f"{family}-{style}", {}, strings, {})
    font.setupHorizontalMetrics(metrics)
    font.setupHorizontalHeader(ascent=1000, descent=-280)
    font.setupNameTable({"familyName": family, "styleName": style, "psName": f"{family}-{style}"})
    font.updateHead(macStyle=int(style == "Bold"))
    font.setupOS2(fsType=0, fsSelection=32 if style == "Bold" else 64)
    font.setupPost()
    font.save(path)


@pytest.fixture(scope="session")
def house(tmp_path_factory):
    """A folder with a family of fonts, a transparent colour logo, and two pictures."""
    folder = tmp_path_factory.mktemp("house")
    for style in ("Regular", "Bold"):
        cff_font(folder / f"Quill-{style}.otf", "Quill", style)
    cff_font(folder / "Banner.otf", "Banner", "Bold")
    for name, shape, colour in (("ball", "ellipse", "#c00"), ("box", "rectangle", "#8cf")):
        image = Image.new("RGBA", (900, 900))
        getattr(ImageDraw.Draw(image), shape)((50, 50, 850, 850), colour, "black", 60)
        image.save(folder / f"{name}.png")
    return folder


@pytest.fixture
def style_with(tmp_path):
    """A style from settings, whose layout has a page.html with this body."""
    from types import SimpleNamespace

    from publisher.document.style import HouseStyle

    def make(body, css="", **settings):
        (tmp_path / "layout").mkdir(exist_ok=True)
        (tmp_path / "layout/page.html").write_text(
            "{% extends 'base.html' %}{% block styles %}<style>" + css + "</style>{% endblock %}"
            "{% block body %}" + body + "{% endblock %}"
        )
        return HouseStyle.of(SimpleNamespace(layout=tmp_path / "layout", **settings))

    return make
