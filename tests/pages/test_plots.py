from xml.etree import ElementTree

from uci_engine.pages.plots import figure, inline_svg


def test_labels_stay_text():
    label = "</svg><script> $\\frac$ 将棋"
    with figure() as drawing:
        drawing.subplots().set_title(label)
        svg = ElementTree.fromstring(inline_svg(drawing, label))
    assert svg.get("aria-label") == label
    assert label in svg.itertext()
