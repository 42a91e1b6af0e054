// A page on plain http has no `navigator.clipboard`, so copying goes through the selection.

/** @type {(id: string) => boolean} Copies an element's text. If that fails, the text stays selected. */
export function copyText(id) {
  const element = document.getElementById(id);
  if (element) getSelection()?.selectAllChildren(element);
  return document.execCommand("copy");
}
