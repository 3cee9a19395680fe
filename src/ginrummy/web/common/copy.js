/** Copying text, where there is a clipboard API and where there is none. */

/**
 * Copy what a field holds. If that fails, it is left selected for the player to copy.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @returns {Promise<boolean>} whether it was copied
 */
export async function copyFrom(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // There is no clipboard API on plain http, and a browser may refuse it.
    field.hidden = false;
    field.focus();
    field.setSelectionRange(0, field.value.length);
    return document.execCommand("copy");
  }
}
