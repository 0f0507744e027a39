/** Says what went wrong, beside a button that tries again. */
import { byId, element } from './dom.ts';
import { shortList } from './format.ts';

export const loadingText = (part: string): string => `Loading ${part}…`;

export const notLoadedText = (parts: readonly string[]): string =>
  `Could not load ${shortList(parts, 'other part')}. Check your connection.`;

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
