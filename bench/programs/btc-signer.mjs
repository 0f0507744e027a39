import { p2tr, Transaction, utils } from '@scure/btc-signer';

export default {
  spendTaproot(i) {
    const key = new Uint8Array(32).fill((i % 200) + 1);
    const payment = p2tr(utils.pubSchnorr(key));
    const transaction = new Transaction();
    transaction.addInput({ ...payment, txid: key, index: 0, witnessUtxo: { script: payment.script, amount: 2000n } });
    transaction.addOutputAddress(payment.address, 1000n);
    transaction.sign(key, undefined, new Uint8Array(32));
    transaction.finalize();
    return transaction.hex;
  },
};
