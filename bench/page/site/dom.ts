/** The page is built from nodes and text, never from markup, so no string can become an element. */

export type Child = Node | string;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Readonly<Record<string, string>> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export function byId<Node extends HTMLElement = HTMLElement>(id: string): Node {
  const node = document.getElementById(id);
  if (!node) throw new Error(`index.html has no #${id}`);
  return node as Node;
}

export const onClick = (id: string, action: () => void): void => byId(id).addEventListener('click', action);

/** For a button whose second press undoes its first. A double click, or Enter held down, counts as one press. */
export function onSinglePress(id: string, action: () => void): void {
  byId(id).addEventListener('click', ({ detail }) => detail <= 1 && action());
  byId(id).addEventListener('keydown', (event) => {
    if (event.repeat && event.key === 'Enter') event.preventDefault();
  });
}

/** Hides the notice when there is nothing to say. */
export function setNotice(id: string, text: string): void {
  Object.assign(byId(id), { hidden: text === '', textContent: text });
}

export function setTerms(id: string, terms: readonly (readonly [term: string, ...description: Child[]])[]): void {
  const groups = terms.map(([term, ...rest]) =>
    element('div', {}, element('dt', {}, term), element('dd', {}, ...rest)),
  );
  byId(id).replaceChildren(...groups);
}

/** Makes `chosen` the one stop for the Tab key among its siblings. */
export function setTabStop(chosen: HTMLElement): void {
  for (const each of chosen.parentElement?.children ?? []) each.setAttribute('tabindex', each === chosen ? '0' : '-1');
}

/** Arrows, Home and End move the focus among the children of `group`. */
export function arrowKeys(group: HTMLElement, onMove?: (item: HTMLElement) => void): void {
  group.addEventListener('keydown', (event) => {
    const items = [...group.children] as HTMLElement[];
    const at = items.indexOf(event.target as HTMLElement);
    const moves: Partial<Record<string, number>> = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 };
    const to = moves[event.key];
    if (to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    const item = items[(to + items.length) % items.length];
    setTabStop(item);
    item.focus();
    onMove?.(item);
  });
}
