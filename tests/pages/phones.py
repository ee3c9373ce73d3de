"""What every page owes to a reader with a phone."""

TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll("section, .tile")]
  .filter(box => box.scrollWidth > box.clientWidth + 1).map(box => box.innerText.slice(0, 40))"""
TEXT_SIZES = """all => all.map(
  text => parseFloat(getComputedStyle(text).fontSize) * text.ownerSVGElement.getScreenCTM().a)"""


def assert_reads_on_a_phone(phone):
    """Nothing has to be scrolled sideways, and no plot's text is small."""
    assert phone.evaluate(TOO_WIDE) == []
    assert min(phone.locator("svg.plot:visible text").evaluate_all(TEXT_SIZES)) >= 11
