/** The second panel: keys, an agreed secret and a signature on any curve, each from the library's public calls. */
import { catalogue, curveLoaders } from 'page:catalogue';
import type { Curve } from '../../../ts/types.ts';
import { hex } from '../../inputs.ts';
import type { Listing } from '../listings.ts';
import { inTime } from '../patience.ts';
import { reasonOf } from '../plan.ts';
import { STATUSES } from './chooser.ts';
import { byId, element, onClick, setTerms } from './dom.ts';
import { hideFailure, loadingText, notLoadedText, showFailure } from './failure.ts';
import { capitalised } from './format.ts';
import { recalled, remember } from './history.ts';
import { startTamperer } from './tamper.ts';

type KeyPair = ReturnType<Curve['keygen']>;

const SCHEMES: Partial<Record<Listing['form'], string>> = {
  weierstrass: 'ECDSA',
  edwards: 'EdDSA',
  montgomery: 'XEdDSA',
};

const CAUTIONS: Readonly<Record<Listing['status'], string>> = {
  standard: '',
  research: ' A research curve, for study.',
  legacy: ' A legacy curve, not for new keys.',
};

const CURVES = catalogue.filter(({ operations }) => operations.includes('deriveSecret'));

const picker = byId<HTMLSelectElement>('demo-curve');
const message = byId<HTMLInputElement>('message');
const tamperer = startTamperer(verify);

let parties: { curve: Curve; alice: KeyPair; bob: KeyPair } | undefined;
let signedText: string | undefined;

const picked = (): Listing => CURVES.find(({ id }) => id === picker.value) ?? CURVES[0];
const messageBytes = (): Uint8Array => new TextEncoder().encode(message.value);
const shown = (bytes: Uint8Array): HTMLElement => element('code', {}, hex(bytes));

function setVerdict(id: string, text: string, isGood = true): void {
  Object.assign(byId(id), { textContent: text, className: isGood ? 'verdict good' : 'verdict bad' });
}

/** Whatever came from the keys before goes with them. */
function setParties(next: typeof parties): void {
  parties = next;
  signedText = undefined;
  for (const id of ['agree', 'sign']) byId(id).toggleAttribute('disabled', !next);
  for (const id of ['demo-status', 'keys', 'secrets', 'agreement', 'verdict']) byId(id).replaceChildren();
  byId('tamper').hidden = true;
  hideFailure('demo-error');
}

function pick(): void {
  const { id, form, status, orderBits } = picked();
  remember('demoCurve', id);
  const facts = `${capitalised(form)} form, a group of ${orderBits} bits, ${SCHEMES[form]} signatures.`;
  byId('demo-facts').textContent = facts + CAUTIONS[status];
  setParties(undefined);
}

async function makeKeys(): Promise<void> {
  const listing = picked();
  byId('demo-status').textContent = loadingText(listing.id);
  const curve = await inTime(curveLoaders[listing.id]()).catch(console.error);
  // Another curve may have been picked during the download.
  if (listing !== picked()) return;
  byId('demo-status').textContent = '';
  if (!curve) return showFailure('demo-error', notLoadedText([listing.id]), reloadAndMakeKeys);
  const [alice, bob] = [curve.keygen(), curve.keygen()];
  setParties({ curve, alice, bob });
  setTerms('keys', [
    ["Alice's secret key", shown(alice.secretKey)],
    ["Alice's public key", shown(alice.publicKey)],
    ["Bob's secret key", shown(bob.secretKey)],
    ["Bob's public key", shown(bob.publicKey)],
  ]);
}

function tryToMakeKeys(): void {
  makeKeys().catch((error) => showFailure('demo-error', reasonOf(error), tryToMakeKeys));
}

/** A browser remembers that an import failed until the page is reloaded. The history's state outlasts that. */
function reloadAndMakeKeys(): void {
  remember('wantsKeys', 'yes');
  location.reload();
}

function resume(): void {
  picker.value = recalled('demoCurve') || picker.value;
  pick();
  if (!recalled('wantsKeys')) return;
  remember('wantsKeys', '');
  tryToMakeKeys();
}

function agree(): void {
  if (!parties) return;
  const { curve, alice, bob } = parties;
  const hers = curve.deriveSecret(alice.secretKey, bob.publicKey);
  const his = curve.deriveSecret(bob.secretKey, alice.publicKey);
  setTerms('secrets', [
    ["Alice, with Bob's public key", shown(hers)],
    ["Bob, with Alice's public key", shown(his)],
  ]);
  const isSame = hex(hers) === hex(his);
  setVerdict('agreement', isSame ? 'Both have the same secret' : 'The secrets differ', isSame);
}

function sign(): void {
  if (!parties) {
    setVerdict('verdict', 'Make keys first', false);
    return;
  }
  tamperer.show(parties.curve.sign(messageBytes(), parties.alice.secretKey));
  signedText = message.value;
  byId('tamper').hidden = false;
  verify();
}

function verify(): void {
  if (!parties || signedText === undefined) return;
  const isValid = parties.curve.verify(tamperer.bytes(), messageBytes(), parties.alice.publicKey);
  setVerdict('verdict', isValid ? 'The signature verifies' : 'Verification fails', isValid);
}

function restore(): void {
  message.value = signedText ?? message.value;
  tamperer.restore();
  verify();
}

export function startDemo(): void {
  for (const status of STATUSES) {
    const options = CURVES.filter((listing) => listing.status === status).map(({ id }) => element('option', {}, id));
    picker.append(element('optgroup', { label: capitalised(status) }, ...options));
  }
  picker.addEventListener('change', pick);
  message.addEventListener('input', verify);
  message.addEventListener('keydown', ({ key, isComposing }) => key === 'Enter' && !isComposing && sign());
  onClick('make-keys', tryToMakeKeys);
  onClick('agree', agree);
  onClick('sign', sign);
  onClick('restore', restore);
  resume();
}
