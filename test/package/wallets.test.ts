/** The functions of the guide for wallets give the answers of each chain's own libraries. */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { inNode } from '../support/child.ts';

const [bip32, taproot, ethereum, solana] = Array.from(
  readFileSync(fromRoot('docs', 'wallets.md'), 'utf8').matchAll(/^```js\n(.*?)^```/gms),
  ([, code]) => code,
);

/** Runs a block of the guide, and then a script that gives its answers and a peer's. */
function expectAgreement(block, script, count) {
  const helpers = `
    const hex = (bytes) => Buffer.from(bytes).toString('hex');
    const seeds = Array.from({ length: 20 }, (_, i) => new Uint8Array(32).fill(i + 1));`;
  const [ours, theirs] = inNode(`${block}\n${helpers}\n${script}\nconsole.log(JSON.stringify([ours, theirs]));`);
  expect(ours).toEqual(theirs);
  expect(ours).toHaveLength(count);
}

test('children are those of the package bip32', () => {
  const script = `
    import { BIP32Factory } from 'bip32';
    import * as tiny from 'tiny-secp256k1';
    const root = BIP32Factory(tiny).fromSeed(seeds[0]).neutered();
    const indexes = [...seeds.keys(), 2 ** 31 - 1];
    const shown = ({ publicKey, chainCode }) => hex(publicKey) + hex(chainCode);
    const ours = deriveChildren(root, indexes).map(shown);
    const theirs = indexes.map((index) => shown(root.derive(index)));`;
  expectAgreement(bip32, script, 21);
});

test("output keys are bitcoinjs-lib's, and the tweaked secrets are theirs", () => {
  const script = `
    import { initEccLib, payments } from 'bitcoinjs-lib';
    import * as tiny from 'tiny-secp256k1';
    initEccLib(tiny);
    const outputs = seeds.map((seed, i) => ({ internalKey: tiny.xOnlyPointFromScalar(seed), merkleRoot: i % 2 ? seeds[i - 1] : undefined }));
    const ours = outputKeys(outputs).map(({ outputKey, parity }) => hex([2 + parity, ...outputKey]) + hex(outputKey));
    const theirs = outputs.map(({ internalKey, merkleRoot }, i) =>
      hex(tiny.pointFromScalar(outputSecret(seeds[i], merkleRoot))) + hex(payments.p2tr({ internalPubkey: internalKey, hash: merkleRoot }).pubkey));`;
  expectAgreement(taproot, script, 20);
});

test("signers are ethereumjs's, and a high s has none", () => {
  const script = `
    import * as util from '@ethereumjs/util';
    const signed = seeds.map((seed, i) => ({ message: seed.slice(i), signature: signMessage(seed.slice(i), seed) }));
    const [r, s, v] = [signed[0].signature.slice(0, 32), signed[0].signature.slice(32, 64), signed[0].signature[64]];
    const high = { ...signed[0], signature: Uint8Array.of(...r, ...secp256k1.Scalar.negate(s), 55 - v) };
    const ours = signersOf([...signed, high]);
    const theirs = signed.map(({ message, signature }, i) => {
      const key = util.ecrecover(util.hashPersonalMessage(message), BigInt(signature[64]), signature.slice(0, 32), signature.slice(32, 64));
      return hex(key) === hex(util.privateToPublic(seeds[i])) && '0x' + hex(util.publicToAddress(key));
    }).concat(null);`;
  expectAgreement(ethereum, script, 21);
});

test("verdicts are libsodium's, on a signature that only the cofactored rule accepts too", () => {
  const script = `
    import sodium from 'libsodium-wrappers';
    await sodium.ready;
    const hello = Buffer.from('hello');
    const pair = sodium.crypto_sign_seed_keypair(seeds[0]);
    const cases = [
      [sodium.crypto_sign_detached(hello, pair.privateKey), pair.publicKey],
      [sodium.crypto_sign_detached(seeds[1], pair.privateKey), pair.publicKey],
      [
        '78443ba2d28a3e4ec3056b9cc0b718b91b79307029ac005613ff3b07c4781192025dfea3dbecaefc28dfaa026eac713d1e29144d9a8c7ad40825e7aa6a97f206',
        '012e3dd16434571affabbf568c1f4addc05aa8186ea0501b34390586633a41ca',
      ].map((text) => Buffer.from(text, 'hex')),
    ];
    const ours = cases.map(([signature, key]) => isSigned({ signatures: [signature], message: hello }, [key]));
    const theirs = cases.map(([signature, key]) => sodium.crypto_sign_verify_detached(signature, hello, key));
    if (!ed25519.verify(cases[2][0], hello, cases[2][1])) throw new Error('The third case must tell the two rules apart.');`;
  expectAgreement(solana, script, 3);
});
