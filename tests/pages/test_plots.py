from xml.etree import ElementTree

from uci_engine.pages.plots import plot, shortened


def test_labels_stay_text():
    label = "</svg><script> $\\frac$ 将棋"
    markup = plot(label, lambda drawing: drawing.subplots().set_title(label))
    wide, narrow = ElementTree.fromstring(f"<both>{markup}</both>")
    assert wide.get("aria-label") == narrow.get("aria-label") == label
    assert label in wide.itertext()


def test_long_names_that_differ_at_the_end_still_differ():
    assert shortened("x" * 60 + "=120") != shortened("x" * 60 + "=130")
    assert len(shortened("x" * 60)) <= 36
