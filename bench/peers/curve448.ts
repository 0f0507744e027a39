/** node:crypto and noble on x448 and ed448. */
import { ed448, x448 } from '@noble/curves/ed448.js';
import { nodeDerive, nodeSign, nodeVerify } from './okp.ts';
import type { Peers } from './peer.ts';

export const curve448Peers: Peers = {
  'x448 deriveSecret': {
    'node:crypto': nodeDerive('X448'),
    noble: (input) => () => x448.getSharedSecret(input.secretKey, input.peerKey),
  },
  'ed448 sign': {
    'node:crypto': nodeSign('Ed448'),
    noble: (input) => () => ed448.sign(input.message, input.secretKey),
  },
  'ed448 verify': {
    'node:crypto': nodeVerify('Ed448'),
    noble: (input) => () => ed448.verify(input.signature, input.message, input.publicKey),
  },
};
