use ed25519_dalek::{Signature, Signer, SigningKey, Verifier, VerifyingKey, verify_batch};
use wasm_bindgen::prelude::*;
use x25519_dalek::{PublicKey, StaticSecret, x25519};

fn array<const LENGTH: usize>(bytes: &[u8]) -> [u8; LENGTH] {
    bytes.try_into().unwrap()
}

fn verifying_key(bytes: &[u8]) -> VerifyingKey {
    VerifyingKey::from_bytes(&array(bytes)).unwrap()
}

#[wasm_bindgen]
pub struct X25519;

#[wasm_bindgen]
impl X25519 {
    #[wasm_bindgen(js_name = getPublicKey)]
    pub fn get_public_key(secret_key: &[u8]) -> Vec<u8> {
        PublicKey::from(&StaticSecret::from(array(secret_key))).as_bytes().to_vec()
    }

    #[wasm_bindgen(js_name = deriveSecret)]
    pub fn derive_secret(secret_key: &[u8], public_key: &[u8]) -> Vec<u8> {
        x25519(array(secret_key), array(public_key)).to_vec()
    }
}

#[wasm_bindgen]
pub struct Ed25519(SigningKey);

#[wasm_bindgen]
impl Ed25519 {
    #[wasm_bindgen(constructor)]
    pub fn new(secret_key: &[u8]) -> Self {
        Self(SigningKey::from_bytes(&array(secret_key)))
    }

    #[wasm_bindgen(js_name = getPublicKey)]
    pub fn get_public_key(secret_key: &[u8]) -> Vec<u8> {
        Self::new(secret_key).0.verifying_key().as_bytes().to_vec()
    }

    #[wasm_bindgen(js_name = deriveSecret)]
    pub fn derive_secret(secret_key: &[u8], public_key: &[u8]) -> Vec<u8> {
        Ed25519Key::new(public_key).derive_secret(secret_key)
    }

    pub fn sign(&self, message: &[u8]) -> Vec<u8> {
        self.0.sign(message).to_bytes().to_vec()
    }

    pub fn verify(signature: &[u8], message: &[u8], public_key: &[u8]) -> bool {
        verifying_key(public_key).verify(message, &Signature::from_bytes(&array(signature))).is_ok()
    }

    /// One verdict for all. Each argument is its items end to end, and the messages have one length.
    #[wasm_bindgen(js_name = verifyAll)]
    pub fn verify_all(signatures: &[u8], messages: &[u8], public_keys: &[u8]) -> bool {
        let keys: Vec<_> = public_keys.chunks(32).map(verifying_key).collect();
        let signatures: Vec<_> = signatures.chunks(64).map(|bytes| Signature::from_bytes(&array(bytes))).collect();
        let messages: Vec<_> = messages.chunks(messages.len() / keys.len()).collect();
        verify_batch(&messages, &signatures, &keys).is_ok()
    }
}

/// A public key, decoded for `verify` and converted for `deriveSecret`.
#[wasm_bindgen]
pub struct Ed25519Key(VerifyingKey, [u8; 32]);

#[wasm_bindgen]
impl Ed25519Key {
    #[wasm_bindgen(constructor)]
    pub fn new(public_key: &[u8]) -> Self {
        let key = verifying_key(public_key);
        Self(key, key.to_montgomery().to_bytes())
    }

    /// Expands the seed itself, because a `SigningKey` would also compute a public key that is not needed.
    #[wasm_bindgen(js_name = deriveSecret)]
    pub fn derive_secret(&self, secret_key: &[u8]) -> Vec<u8> {
        use ed25519_dalek::{Digest, Sha512};
        x25519(array(&Sha512::digest(secret_key)[..32]), self.1).to_vec()
    }

    pub fn verify(&self, signature: &[u8], message: &[u8]) -> bool {
        self.0.verify(message, &Signature::from_bytes(&array(signature))).is_ok()
    }
}
