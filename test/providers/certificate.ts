import { generateKeyPairSync, sign, X509Certificate } from "node:crypto";

function der(tag: number, ...items: Buffer[]) {
  const body = Buffer.concat(items);
  const length =
    body.length < 128 ? [body.length] : body.length < 256 ? [0x81, body.length] : [0x82, body.length >> 8, body.length];
  return Buffer.concat([Buffer.from([tag, ...length]), body]);
}

const sequence = (...items: Buffer[]) => der(0x30, ...items);
const hex = (text: string) => Buffer.from(text, "hex");

/** A new self-signed certificate for 127.0.0.1, so that no key is kept in the repository. */
export function loopbackCertificate() {
  const { publicKey, privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const ecdsaWithSha256 = sequence(der(6, hex("2a8648ce3d040302")));
  const commonName = sequence(der(0x31, sequence(der(6, hex("550403")), der(12, Buffer.from("loopback")))));
  const alternativeName = sequence(der(6, hex("551d11")), der(4, sequence(der(0x87, hex("7f000001")))));
  const signed = sequence(
    der(0xa0, der(2, hex("02"))),
    der(2, hex("01")),
    ecdsaWithSha256,
    commonName,
    sequence(der(0x17, Buffer.from("200101000000Z")), der(0x18, Buffer.from("99991231235959Z"))),
    commonName,
    publicKey.export({ type: "spki", format: "der" }),
    der(0xa3, sequence(alternativeName)),
  );
  const certificate = sequence(signed, ecdsaWithSha256, der(3, hex("00"), sign("sha256", signed, privateKey)));
  return {
    key: privateKey.export({ type: "pkcs8", format: "pem" }).toString(),
    cert: new X509Certificate(certificate).toString(),
  };
}
