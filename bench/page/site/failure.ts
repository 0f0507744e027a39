/** Says what went wrong, beside a button that tries again. */
import { byId, element } from './dom.ts';
import { counted, listed } from './format.ts';

const MOST_NAMED = 4;

export function notLoadedText(parts: readonly string[]): string {
  const rest = parts.length - MOST_NAMED;
  const names = rest > 0 ? [...parts.slice(0, MOST_NAMED), counted(rest, 'other part')] : parts;
  return `Could not load ${listed(names)}. Check your connection.`;
}

export function hideFailure(id: string): void {
  byId(id).hidden = true;
}

export function showFailure(id: string, text: string, retry: () => void): void {
  const notice = byId(id);
  // Saying it again would take the focus from the button.
  if (!notice.hidden && notice.firstChild?.textContent === text) return;
  const button = element('button', { type: 'button' }, 'Try again');
  button.addEventListener('click', () => {
    hideFailure(id);
    retry();
  });
  notice.replaceChildren(element('span', {}, text), button);
  notice.hidden = false;
}
