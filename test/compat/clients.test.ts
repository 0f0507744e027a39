/** Real clients give the same results on the adapters as on the libraries that they were written for. */
import { Common, Mainnet } from '@ethereumjs/common';
import { createTx, createTxFromRLP } from '@ethereumjs/tx';
import { calculateSigRecovery, createAddressFromPrivateKey, setLengthLeft } from '@ethereumjs/util';
import { BIP32Factory } from 'bip32';
import * as bitcoin from 'bitcoinjs-lib';
import { secp256k1 } from 'curvelanes/compat/noble/secp256k1.js';
import * as ours from 'curvelanes/compat/tiny-secp256k1';
import { ECPairFactory } from 'ecpair';
import { buildSync } from 'esbuild';
import * as nostr from 'nostr-tools';
import * as original from 'tiny-secp256k1';
import { describe, expect, test, vi } from 'vitest';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { concat, flipBit, hex, range, seeded } from '../support/bytes.ts';
import { plain } from './differential.ts';

const [secretKey, digest] = [seeded('key', 32), seeded('digest', 32)];

function expectSameOnBoth(use: (ecc) => unknown): void {
  expect(plain(use(ours))).toEqual(plain(use(original)));
}

test('ECPairFactory', () => {
  expectSameOnBoth((ecc) => {
    const pair = ECPairFactory(ecc).fromPrivateKey(secretKey);
    const open = ECPairFactory(ecc).fromPublicKey(pair.publicKey);
    // Grinding for a low r passes extra entropy.
    const lowR = range(8).map((i) => pair.sign(seeded(`${i}`, 32), true));
    const verdicts = [digest, secretKey].flatMap((hash) => [
      open.verify(hash, pair.sign(digest)),
      open.verifySchnorr(hash, pair.signSchnorr(digest)),
    ]);
    expect(verdicts).toEqual([true, true, false, false]);
    return [pair.toWIF(), pair.publicKey, lowR, pair.tweak(digest).privateKey, open.tweak(digest).publicKey];
  });
});

test('BIP32Factory', () => {
  expectSameOnBoth((ecc) => {
    const account = BIP32Factory(ecc).fromSeed(seeded('seed', 64)).derivePath("m/86'/0'/0'");
    return range(10).map((i) => [
      account.derive(i).toBase58(),
      account.neutered().derive(i).toBase58(),
      account.derive(i).sign(digest),
    ]);
  });
});

describe('bitcoinjs-lib signs a Taproot spend', () => {
  /** A key of each parity, since an odd one is negated before it is tweaked. */
  const secretKeys = [2, 3].map((prefix) =>
    range(9)
      .map((i) => seeded(`${i}`, 32))
      .find((d) => original.pointFromScalar(d)[0] === prefix),
  );

  function spend(ecc, d: Uint8Array, byScript: boolean): string {
    bitcoin.initEccLib(ecc);
    const pair = ECPairFactory(ecc).fromPrivateKey(d);
    const internalPubkey = bitcoin.toXOnly(pair.publicKey);
    const leaf = { output: bitcoin.script.compile([internalPubkey, bitcoin.opcodes.OP_CHECKSIG]) };
    const { output, hash, address, witness } = bitcoin.payments.p2tr({
      internalPubkey,
      scriptTree: leaf,
      redeem: leaf,
    });
    const path = byScript
      ? { tapLeafScript: [{ leafVersion: 0xc0, script: leaf.output, controlBlock: witness.at(-1) }] }
      : { tapInternalKey: internalPubkey, tapMerkleRoot: hash };
    const psbt = new bitcoin.Psbt()
      .addInput({ hash: digest, index: 0, witnessUtxo: { script: output, value: 50_000n }, ...path })
      .addOutput({ address, value: 49_000n })
      .signInput(0, byScript ? pair : pair.tweak(bitcoin.crypto.taggedHash('TapTweak', concat(internalPubkey, hash))));
    expect(
      psbt.validateSignaturesOfInput(0, (key, sighash, signature) => original.verifySchnorr(sighash, key, signature)),
    ).toBe(true);
    return psbt.finalizeAllInputs().extractTransaction().toHex();
  }

  test.each([
    ['by its key', false],
    ['by a script', true],
  ])('%s', (_, byScript) => {
    for (const d of secretKeys) expectSameOnBoth((ecc) => spend(ecc, d, byScript));
  });
});

test.each([
  { type: 0, gasPrice: 10n },
  { type: 2, maxFeePerGas: 10n },
])("@ethereumjs/common's customCrypto, on a transaction of type $type", (fields) => {
  const customCrypto = {
    ecsign: vi.fn(secp256k1.sign),
    ecrecover: vi.fn((hash, v, r, s, chainId) => {
      const signature = concat(setLengthLeft(r, 32), setLengthLeft(s, 32));
      return ours.recover(hash, signature, Number(calculateSigRecovery(v, chainId))).subarray(1);
    }),
  };
  const common = new Common({ chain: Mainnet, customCrypto });
  const data = { ...fields, gasLimit: 21_000n, to: seeded('to', 20), value: 1n };
  const expected = createTx(data).sign(secretKey).serialize();
  expect(hex(createTx(data, { common }).sign(secretKey).serialize())).toBe(hex(expected));
  expect(createTxFromRLP(expected, { common }).getSenderAddress()).toEqual(createAddressFromPrivateKey(secretKey));
  for (const call of Object.values(customCrypto)) expect(call).toHaveBeenCalled();
});

test('nostr-tools, with only its import of noble changed', async () => {
  const outfile = fromRoot('build', 'tests', `nostr-${process.env.CURVELANES_BACKEND}.js`);
  const { metafile } = buildSync({
    stdin: {
      contents: "export * from 'nostr-tools/pure'; export * as nip44 from 'nostr-tools/nip44';",
      resolveDir: fromRoot(),
    },
    alias: { '@noble/curves': 'curvelanes/compat/noble' },
    external: ['curvelanes'],
    bundle: true,
    format: 'esm',
    metafile: true,
    outfile,
  });
  expect(Object.keys(metafile.inputs).filter((path) => path.includes('@noble/curves'))).toEqual([]);
  const moved = await import(outfile);

  const peer = moved.generateSecretKey();
  expect(moved.getPublicKey(peer)).toBe(nostr.getPublicKey(peer));
  for (const [sender, receiver] of [
    [moved, nostr],
    [nostr, moved],
  ]) {
    const content = sender.nip44.encrypt(
      'hello',
      sender.nip44.getConversationKey(secretKey, sender.getPublicKey(peer)),
    );
    // Through JSON, which drops the mark that an event has been verified.
    const event = JSON.parse(
      JSON.stringify(sender.finalizeEvent({ kind: 1, created_at: 1, tags: [], content }, secretKey)),
    );
    expect(receiver.verifyEvent({ ...event })).toBe(true);
    expect(receiver.verifyEvent({ ...event, sig: hex(flipBit(Buffer.from(event.sig, 'hex'), 400)) })).toBe(false);
    expect(receiver.nip44.decrypt(event.content, receiver.nip44.getConversationKey(peer, event.pubkey))).toBe('hello');
  }
});
