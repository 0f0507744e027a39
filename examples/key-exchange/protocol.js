// The same code runs in the browser and in Node: curvelanes for the curves, and WebCrypto for HKDF and AES-GCM.
// As in most uses of TLS, the server proves who it is and the client stays anonymous.
import { ed25519, x25519 } from 'curvelanes';

const { subtle } = crypto;
const encode = (text) => new TextEncoder().encode(text);
const join = (...parts) => Uint8Array.from(parts.flatMap((part) => [...part]));
const KEY_BYTES = x25519.lengths.publicKey;

export const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
export const fromHex = (text) => Uint8Array.from(text.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));

// The client's fresh key stops a replay of an old reply. Every part has a fixed length, so none needs framing.
const transcriptOf = (identity, clientKey, serverKey) =>
  join(encode('curvelanes example exchange 1'), identity, clientKey, serverKey);

// A counter never repeats under one key. It is not sent, so a replayed or reordered message fails to open.
function nonces() {
  let count = 0n;
  return () => {
    const iv = new Uint8Array(12);
    new DataView(iv.buffer).setBigUint64(4, count++);
    return { name: 'AES-GCM', iv };
  };
}

async function channelOf(ephemeral, peerKey, transcript, self, peer) {
  const secret = x25519.deriveSecret(ephemeral.secretKey, peerKey);
  const material = await subtle.importKey('raw', secret, 'HKDF', false, ['deriveKey']);
  // With these gone, a later theft of the identity key reveals no past traffic.
  for (const bytes of [secret, ephemeral.secretKey]) bytes.fill(0);
  const salt = new Uint8Array(await subtle.digest('SHA-256', transcript));
  const keyOf = (sender, usage) => {
    const derivation = { name: 'HKDF', hash: 'SHA-256', salt, info: encode(`from the ${sender}`) };
    return subtle.deriveKey(derivation, material, { name: 'AES-GCM', length: 256 }, false, [usage]);
  };
  const [sendKey, receiveKey] = [await keyOf(self, 'encrypt'), await keyOf(peer, 'decrypt')];
  const [sent, received] = [nonces(), nonces()];
  let broken = false;
  return {
    id: toHex(salt),
    seal: async (text) => new Uint8Array(await subtle.encrypt(sent(), sendKey, encode(text))),
    async open(sealed) {
      const bytes = await subtle.decrypt(received(), receiveKey, sealed).catch(() => null);
      // Carrying on would let an attacker drop one message unnoticed by those after it.
      broken ||= bytes === null;
      if (broken) throw new Error('a message failed authentication');
      return new TextDecoder().decode(bytes);
    },
  };
}

/** The server's side. `identity` is its prepared Ed25519 key. */
export async function accept(identity, hello) {
  const ephemeral = x25519.keygen();
  const transcript = transcriptOf(identity.publicKey, hello, ephemeral.publicKey);
  const channel = await channelOf(ephemeral, hello, transcript, 'server', 'client');
  return { channel, reply: join(ephemeral.publicKey, ed25519.sign(transcript, identity)) };
}

/** The client's side. `pinned` is the server's public key, and `send` takes the hello there and gives its reply. */
export async function connect(pinned, send) {
  const ephemeral = x25519.keygen();
  const reply = await send(ephemeral.publicKey);
  const [serverKey, signature] = [reply.subarray(0, KEY_BYTES), reply.subarray(KEY_BYTES)];
  const transcript = transcriptOf(pinned, ephemeral.publicKey, serverKey);
  if (!ed25519.verify(signature, transcript, pinned)) throw new Error('the reply is not signed by the pinned key');
  return channelOf(ephemeral, serverKey, transcript, 'client', 'server');
}
