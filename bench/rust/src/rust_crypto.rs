use k256::ecdsa::signature::hazmat::{PrehashSigner, PrehashVerifier};
use k256::ecdsa::signature::{Signer, Verifier};
use k256::schnorr;
use wasm_bindgen::prelude::*;

/// ECDH and ECDSA on one crate's curve. `$sign` and `$verify` decide whether the message is hashed first.
macro_rules! weierstrass {
    ($name:ident, $curve:ident, $sign:ident, $verify:ident) => {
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
                let public_key = $curve::PublicKey::from_sec1_bytes(public_key).unwrap();
                let secret_key = $curve::SecretKey::from_slice(secret_key).unwrap();
                secret_key.diffie_hellman(&public_key).raw_secret_bytes().to_vec()
            }

            pub fn sign(&self, message: &[u8]) -> Vec<u8> {
                let signature: $curve::ecdsa::Signature = self.0.$sign(message).unwrap();
                signature.to_bytes().to_vec()
            }

            pub fn verify(signature: &[u8], message: &[u8], public_key: &[u8]) -> bool {
                let key = $curve::ecdsa::VerifyingKey::from_sec1_bytes(public_key).unwrap();
                $curve::ecdsa::Signature::from_slice(signature).is_ok_and(|it| key.$verify(message, &it).is_ok())
            }
        }
    };
}

weierstrass!(P256, p256, try_sign, verify);
weierstrass!(P384, p384, try_sign, verify);
weierstrass!(P521, p521, try_sign, verify);
// libsecp256k1 takes a digest, so on this curve every contender does.
weierstrass!(Secp256k1, k256, sign_prehash, verify_prehash);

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
        let key = schnorr::VerifyingKey::from_slice(public_key).unwrap();
        schnorr::Signature::try_from(signature).is_ok_and(|it| key.verify_raw(message, &it).is_ok())
    }
}
