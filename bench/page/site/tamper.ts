/** A signature as a row of buttons, each of which flips a bit of its byte. */
import { hex } from '../../inputs.ts';
import { arrowKeys, byId, element, onClick, setTabStop } from './dom.ts';

export interface Tamperer {
  show(signature: Uint8Array): void;
  /** With the visitor's changes. */
  bytes(): Uint8Array;
  restore(): void;
}

export function startTamperer(onChange: () => void): Tamperer {
  const group = byId('signature');
  let original: Uint8Array = new Uint8Array();
  let current = original;

  const paint = (index: number): void => {
    const button = group.children[index];
    button.textContent = hex(current.subarray(index, index + 1));
    button.setAttribute('aria-label', `Byte ${index}: ${button.textContent}`);
    button.setAttribute('aria-pressed', String(current[index] !== original[index]));
  };
  const flip = (index: number): void => {
    current[index] ^= 1;
    paint(index);
    onChange();
  };
  const restore = (): void => {
    current = original.slice();
    for (const index of current.keys()) paint(index);
  };
  const buttonFor = (index: number): HTMLElement => {
    const button = element('button', { type: 'button', tabindex: index === 0 ? '0' : '-1' });
    button.addEventListener('click', () => {
      setTabStop(button);
      flip(index);
    });
    return button;
  };

  arrowKeys(group);
  onClick('change-byte', () => {
    // Flipping a changed byte would mend it.
    const intact = [...current.keys()].filter((index) => current[index] === original[index]);
    if (intact.length > 0) flip(intact[Math.floor(Math.random() * intact.length)]);
  });
  return {
    show(signature) {
      original = signature;
      group.replaceChildren(...Array.from(signature.keys(), buttonFor));
      restore();
    },
    bytes: () => current,
    restore,
  };
}
