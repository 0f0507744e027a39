import { keccak256, recoverAddress, toHex } from 'viem';
import { privateKeyToAccount, sign } from 'viem/accounts';

const keys = Array.from({ length: 16 }, (_, i) => keccak256(toHex(i)));
const accounts = keys.map((key) => privateKeyToAccount(key));
const signatures = await Promise.all(keys.map((privateKey) => sign({ hash: keys[0], privateKey, to: 'hex' })));
const transaction = { chainId: 1, to: accounts[0].address, value: 1n, gas: 21_000n, maxFeePerGas: 10n ** 10n };

export default {
  recoverAddress: (i) => recoverAddress({ hash: keys[0], signature: signatures[i % 16] }),
  signTransaction: (i) => accounts[i % 16].signTransaction({ ...transaction, nonce: i }),
};
