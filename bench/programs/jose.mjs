import { generateKeyPair, jwtVerify, SignJWT } from 'jose';

async function verifying(alg) {
  const { privateKey, publicKey } = await generateKeyPair(alg);
  const issue = (_, i) =>
    new SignJWT({ sub: `user ${i}` }).setProtectedHeader({ alg }).setExpirationTime('1h').sign(privateKey);
  const tokens = await Promise.all(Array.from({ length: 16 }, issue));
  return async (i) => (await jwtVerify(tokens[i % 16], publicKey)).payload.sub;
}

export default { verifyES256: await verifying('ES256'), verifyEdDSA: await verifying('EdDSA') };
