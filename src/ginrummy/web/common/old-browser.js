// Replaces the page with one sentence in a browser that is too old for it. This is a classic script
// in old syntax, so that such a browser can run it.
//
// Registered properties came with Safari 16.4 and Firefox 128, and color-mix() with Chrome 111.
if (
  !("CSS" in window) ||
  !("registerProperty" in CSS) ||
  !CSS.supports("color", "color-mix(in srgb, red, blue)")
) {
  document.body = document.createElement("body");
  document.body.style.cssText = "display: block; padding: 2em; font: 1.25em/1.5 sans-serif";
  document.body.textContent = /** @type {Element} */ (document.currentScript).getAttribute(
    "data-refusal",
  );
}
