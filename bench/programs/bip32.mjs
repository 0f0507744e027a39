import { HDKey } from '@scure/bip32';

const master = HDKey.fromMasterSeed(new Uint8Array(32).fill(1));
const watching = HDKey.fromExtendedKey(master.publicExtendedKey);

export default {
  privateDerivation: (i) => master.deriveChild(i).fingerprint,
  publicDerivation: (i) => watching.deriveChild(i).fingerprint,
};
