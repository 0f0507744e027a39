/** The form that holds the selection, kept in step with the URL. */
import { loadRust } from 'page:build';
import { catalogue } from 'page:catalogue';
import { BATCH, REPEATED } from '../../targets.ts';
import { EFFORTS, needsRust, OPERATIONS, PEER_IDS, PEERS, poolSize } from '../plan.ts';
import { byId, element, onClick, setNotice } from './dom.ts';
import { capitalised, counted, listed } from './format.ts';
import { recalled, remember, setAddress } from './history.ts';
import { curvesMatching, simplified } from './names.ts';
import { DEFAULTS, fromQuery, type Group, has, leftOutText, type Selection, select, toQuery } from './selection.ts';

export const STATUSES = ['standard', 'research', 'legacy'] as const;

const MOST_NAMED = 5;
const LONGEST_QUOTED = 40;

const form = byId<HTMLFormElement>('chooser');
const filter = byId<HTMLInputElement>('filter');

function chip(group: Group, value: string, label: string, note?: string): HTMLElement {
  const input = element('input', { type: group === 'effort' ? 'radio' : 'checkbox', name: group, value });
  return element('label', { class: 'chip' }, input, label, ...(note ? [' ', element('small', {}, note)] : []));
}

const fieldset = (legend: string, chips: readonly HTMLElement[]): HTMLElement =>
  element('fieldset', {}, element('legend', {}, legend), element('div', { class: 'chips' }, ...chips));

function layOut(): void {
  const peers = PEER_IDS.map((id) =>
    chip('peers', id, PEERS[id].name, needsRust(id) && !loadRust ? 'not built' : PEERS[id].kind),
  );
  const operations = OPERATIONS.map((name) => chip('operations', name, name));
  const efforts = Object.entries(EFFORTS).map(([name, { rounds }]) => chip('effort', name, name, `${rounds} rounds`));
  byId('groups').append(
    fieldset('Operations', operations),
    fieldset('Calls', [
      chip('modes', 'single', 'single'),
      chip('modes', 'batch', 'batch', `of ${BATCH}`),
      chip('modes', 'pool', 'pool', counted(poolSize(), 'worker')),
      chip('modes', 'repeated', 'repeated', `${REPEATED.keys} public keys`),
    ]),
    fieldset('Effort', efforts),
    fieldset('Peers', peers),
  );
  for (const status of STATUSES) {
    const listings = catalogue.filter((listing) => listing.status === status);
    const chips = listings.map(({ id, form }) => chip('curves', id, id, form === 'schnorr' ? 'BIP 340' : undefined));
    byId('curves').append(fieldset(capitalised(status), chips));
  }
}

const boxes = (selector: string): HTMLInputElement[] => [...form.querySelectorAll<HTMLInputElement>(selector)];

export function currentSelection(): Selection {
  const data = new FormData(form);
  return select(catalogue, (group) => data.getAll(group).map(String));
}

function describe(): void {
  const selection = currentSelection();
  const { curves, operations, modes, peers } = selection;
  const named = curves.length > 0 && curves.length <= MOST_NAMED;
  byId('selected').textContent = [
    named ? curves.join(', ') : counted(curves.length, 'curve'),
    counted(operations.length, 'operation'),
    listed(modes) || 'no calls',
    counted(peers.length, 'peer'),
  ].join(' · ');
  byId('left-out').textContent = leftOutText(selection, catalogue);
}

function show(selection: Selection): void {
  for (const box of boxes('[name]')) box.checked = has(selection, box.name as Group, box.value);
  describe();
}

function changed(): void {
  setAddress({ search: toQuery(currentSelection()) });
  setNotice('notice', '');
  describe();
}

/** A button changes the boxes as a visitor would, so that whoever listens to the form hears of it. */
const announceChange = (): void => void form.dispatchEvent(new Event('change'));

export const onSelectionChange = (action: () => void): void => form.addEventListener('change', action);

function filterCurves(): void {
  remember('filter', filter.value);
  const matching = curvesMatching(filter.value, catalogue);
  for (const box of boxes('[name=curves]')) box.parentElement?.toggleAttribute('hidden', !matching.includes(box.value));
  const found =
    matching.length > 0
      ? `${counted(matching.length, 'curve')} shown. Press Enter to select ${matching.length > 1 ? 'them' : 'it'}.`
      : `No curve matches “${filter.value.trim()}”.`;
  byId('matches').textContent = simplified(filter.value) ? found : '';
}

function setShownCurves(checked: boolean): void {
  for (const box of boxes('.chip:not([hidden]) [name=curves]')) box.checked = checked;
  announceChange();
}

/** The text is left selected, so that the next name replaces it. */
function selectMatches({ key, isComposing }: KeyboardEvent): void {
  if (key !== 'Enter' || isComposing || !simplified(filter.value)) return;
  setShownCurves(true);
  filter.select();
}

function reset(): void {
  filter.value = '';
  filterCurves();
  show(DEFAULTS);
  announceChange();
}

/** Short, so that a link cannot put a message of its own on the page. */
function ignoredText(ignored: readonly string[]): string {
  const quoted = ignored
    .slice(0, 3)
    .map((word) => `“${word.slice(0, LONGEST_QUOTED)}${word.length > LONGEST_QUOTED ? '…' : ''}”`);
  const more = ignored.length > quoted.length ? ` and ${ignored.length - quoted.length} more` : '';
  return `Ignored ${counted(ignored.length, 'unknown word')} in the address: ${quoted.join(', ')}${more}.`;
}

export function startChooser(): void {
  layOut();
  const { selection, ignored } = fromQuery(location.search, catalogue);
  show(selection);
  filter.value = recalled('filter');
  filterCurves();
  if (ignored.length > 0) setNotice('notice', ignoredText(ignored));
  onSelectionChange(changed);
  form.addEventListener('submit', (event) => event.preventDefault());
  filter.addEventListener('input', filterCurves);
  filter.addEventListener('keydown', selectMatches);
  onClick('all-curves', () => setShownCurves(true));
  onClick('no-curves', () => setShownCurves(false));
  onClick('defaults', reset);
}
