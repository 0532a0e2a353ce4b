import { createPrivateKey, createPublicKey, diffieHellman, generateKeyPairSync, hkdfSync } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { replaceFile } from "../../workspace/files/replace-file.ts";

/** What a sidecar and a worker know each other by. Only the public halves pass through Temporal. */
export interface KeyPair {
  publicKey: string;
  /** The secret that only this machine and the owner of `otherKey` can work out. */
  secretSharedWith(otherKey: string): Buffer;
}

/** Makes the key at its first use. */
export function loadKeyPair(file: string): KeyPair {
  if (!existsSync(file)) {
    const pem = generateKeyPairSync("x25519").privateKey.export({ type: "pkcs8", format: "pem" });
    replaceFile(file, pem);
  }
  const privateKey = createPrivateKey(readFileSync(file));
  return {
    publicKey: String(createPublicKey(privateKey).export({ format: "jwk" }).x),
    secretSharedWith(x) {
      const publicKey = createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "X25519", x } });
      return Buffer.from(hkdfSync("sha256", diffieHellman({ privateKey, publicKey }), "", "candyland worker", 32));
    },
  };
}

/**
 * TLS with the shared secret as its pre-shared key, which authenticates both ends. TLS 1.3 would let a server answer
 * with a certificate instead, and this cipher suite does not.
 */
export const PRE_SHARED_KEY_TLS = { ciphers: "ECDHE-PSK-CHACHA20-POLY1305", maxVersion: "TLSv1.2" } as const;
