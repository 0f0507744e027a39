use k256::ecdsa::signature::hazmat::{PrehashSigner, PrehashVerifier};
use k256::ecdsa::signature::{Signer, Verifier};
use k256::schnorr;
use wasm_bindgen::prelude::*;

/// ECDH and ECDSA on one crate's curve. `$sign` and `$verify` decide whether the message is hashed first.
macro_rules! weierstrass {
    ($name:ident, $key:ident, $curve:ident, $sign:ident, $verify:ident) => {
        #[wasm_bindgen]
        pub struct $name($curve::ecdsa::SigningKey);

        #[wasm_bindgen]
        impl $name {
            #[wasm_bindgen(constructor)]
            pub fn new(secret_key: &[u8]) -> Self {
                Self($curve::ecdsa::SigningKey::from_slice(secret_key).unwrap())
            }

            #[wasm_bindgen(js_name = getPublicKey)]
            pub fn get_public_key(secret_key: &[u8]) -> Vec<u8> {
                Self::new(secret_key).0.verifying_key().to_sec1_point(true).as_bytes().to_vec()
            }

            #[wasm_bindgen(js_name = deriveSecret)]
            pub fn derive_secret(secret_key: &[u8], public_key: &[u8]) -> Vec<u8> {
                $key::new(public_key).derive_secret(secret_key)
            }

            pub fn sign(&self, message: &[u8]) -> Vec<u8> {
                let signature: $curve::ecdsa::Signature = self.0.$sign(message).unwrap();
                signature.to_bytes().to_vec()
            }

            pub fn verify(signature: &[u8], message: &[u8], public_key: &[u8]) -> bool {
                $key::new(public_key).verify(signature, message)
            }
        }

        #[wasm_bindgen]
        pub struct $key($curve::PublicKey);

        #[wasm_bindgen]
        impl $key {
            #[wasm_bindgen(constructor)]
            pub fn new(public_key: &[u8]) -> Self {
                Self($curve::PublicKey::from_sec1_bytes(public_key).unwrap())
            }

            #[wasm_bindgen(js_name = deriveSecret)]
            pub fn derive_secret(&self, secret_key: &[u8]) -> Vec<u8> {
                let secret_key = $curve::SecretKey::from_slice(secret_key).unwrap();
                secret_key.diffie_hellman(&self.0).raw_secret_bytes().to_vec()
            }

            pub fn verify(&self, signature: &[u8], message: &[u8]) -> bool {
                let key = $curve::ecdsa::VerifyingKey::from(self.0);
                $curve::ecdsa::Signature::from_slice(signature).is_ok_and(|it| key.$verify(message, &it).is_ok())
            }
        }
    };
}

weierstrass!(P256, P256Key, p256, try_sign, verify);
weierstrass!(P384, P384Key, p384, try_sign, verify);
weierstrass!(P521, P521Key, p521, try_sign, verify);
// libsecp256k1 takes a digest, so on this curve every contender does.
weierstrass!(Secp256k1, Secp256k1Key, k256, sign_prehash, verify_prehash);

#[wasm_bindgen]
pub struct Schnorr(schnorr::SigningKey);

#[wasm_bindgen]
impl Schnorr {
    #[wasm_bindgen(constructor)]
    pub fn new(secret_key: &[u8]) -> Self {
        Self(schnorr::SigningKey::from_slice(secret_key).unwrap())
    }

    #[wasm_bindgen(js_name = getPublicKey)]
    pub fn get_public_key(secret_key: &[u8]) -> Vec<u8> {
        Self::new(secret_key).0.verifying_key().to_bytes().to_vec()
    }

    /// BIP 340 allows zeros for the auxiliary bytes, which spares this peer a call for randomness.
    pub fn sign(&self, message: &[u8]) -> Vec<u8> {
        self.0.sign_raw(message, &[0; 32]).unwrap().to_bytes().to_vec()
    }

    pub fn verify(signature: &[u8], message: &[u8], public_key: &[u8]) -> bool {
        SchnorrKey::new(public_key).verify(signature, message)
    }
}

#[wasm_bindgen]
pub struct SchnorrKey(schnorr::VerifyingKey);

#[wasm_bindgen]
impl SchnorrKey {
    #[wasm_bindgen(constructor)]
    pub fn new(public_key: &[u8]) -> Self {
        Self(schnorr::VerifyingKey::from_slice(public_key).unwrap())
    }

    pub fn verify(&self, signature: &[u8], message: &[u8]) -> bool {
        schnorr::Signature::try_from(signature).is_ok_and(|it| self.0.verify_raw(message, &it).is_ok())
    }
}
