// Builds elements. Strings become text, never markup.

/** Attributes and children that are false, null or undefined are left out. */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (present(value)) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter(present));
  return element;
}

/** Fills a catalogue text's %(name)s fields. */
export function fill(text, values) {
  return text.replace(/%\((\w+)\)s/g, (_, name) => values[name]);
}

function present(value) {
  return value !== false && value !== null && value !== undefined;
}
