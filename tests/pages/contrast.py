"""The contrast of a page's text, by WCAG's formula."""

LEAST_CONTRAST = 4.5

# An HTML text lies on its ancestors' backgrounds. An SVG text lies on the shapes drawn before it too.
_MEASURE = """() => {
  const paint = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  const blend = (layers) => {
    for (const [color, opacity] of [["#fff", 1], ...layers]) {
      Object.assign(paint, { fillStyle: color, globalAlpha: opacity });
      paint.fillRect(0, 0, 1, 1);
    }
    const [r, g, b] = [...paint.getImageData(0, 0, 1, 1).data].map((byte) => {
      const share = byte / 255;
      return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
    });
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const fillOf = (node) => {
    const { fill, opacity, fillOpacity } = getComputedStyle(node);
    return fill.startsWith("rgb") ? [fill, opacity * fillOpacity] : ["#fff", 0];
  };
  const shapesUnder = (text) => {
    const box = text.getBoundingClientRect();
    const middle = new DOMPoint(box.x + box.width / 2, box.y + box.height / 2);
    return [...text.ownerSVGElement.querySelectorAll("rect, circle, polygon, path")].filter(
      (node) =>
        !node.closest("defs") &&
        node.compareDocumentPosition(text) & Node.DOCUMENT_POSITION_FOLLOWING &&
        node.isPointInFill(middle.matrixTransform(node.getScreenCTM().inverse())),
    );
  };
  const hasText = (node) => [...node.childNodes].some((child) => child.nodeType === 3 && child.data.trim());
  return [...document.body.querySelectorAll("*")]
    .filter((node) => hasText(node) && node.checkVisibility() && !node.closest(":disabled, option, title"))
    .map((node) => {
      const layers = [];
      let opacity = 1;
      for (let outer = node; outer; outer = outer.parentElement) {
        layers.unshift([getComputedStyle(outer).backgroundColor, 1]);
        opacity *= getComputedStyle(outer).opacity;
      }
      const isDrawn = node instanceof SVGElement;
      if (isDrawn) layers.push(...shapesUnder(node).map(fillOf));
      const color = isDrawn ? fillOf(node)[0] : getComputedStyle(node).color;
      const [ground, ink] = [blend(layers), blend([...layers, [color, opacity]])];
      return [node.textContent.trim().slice(0, 40), Math.max(ground, ink) / Math.min(ground, ink)];
    });
}"""


def low_contrast(page):
    """Each visible text whose contrast is under 4.5:1, with its ratio."""
    texts = page.evaluate(_MEASURE)
    assert texts
    return [(text, round(ratio, 2)) for text, ratio in texts if ratio < LEAST_CONTRAST]
