const { Keypair, PublicKey, SystemProgram, Transaction } = require('@solana/web3.js');

const payers = Array.from({ length: 16 }, (_, i) => Keypair.fromSeed(new Uint8Array(32).fill(i)));
const transactions = payers.map((payer, lamports) => {
  const transfer = SystemProgram.transfer({ fromPubkey: payer.publicKey, toPubkey: payers[0].publicKey, lamports });
  const transaction = new Transaction({ recentBlockhash: payer.publicKey.toBase58() }).add(transfer);
  transaction.sign(payer);
  return transaction;
});

module.exports = {
  verifySignatures: (i) => transactions[i % 16].verifySignatures(),
  findProgramAddressSync: (i) => PublicKey.findProgramAddressSync([Uint8Array.of(i)], payers[1].publicKey).join(),
};
