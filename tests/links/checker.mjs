// Checks links by docs/link-format.md, with none of Rollbook's code.
// Reads [{payload, shapes}], and writes who rolled, the faces and the short code of each.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const number = (digits) => [...digits].reduce((sum, digit) => sum * 62n + BigInt(DIGITS.indexOf(digit)), 0n);
const sha256 = (...parts) => createHash("sha256").update(Buffer.concat(parts.map((part) => Buffer.from(part)))).digest();
const crc32 = (data) => gzipSync(data).subarray(-8).readUInt32LE();

function unseal(payload) {
  if (Number(number(payload.slice(0, 3))) !== payload.length) throw new Error("cut");
  const hex = (block) => number(block).toString(16).padStart(2 * Math.floor((32 * block.length) / 43), "0");
  const bytes = Buffer.from(payload.slice(3).match(/.{1,43}/g).map(hex).join(""), "hex");
  if (crc32(bytes.subarray(0, -4)) !== bytes.subarray(-4).readUInt32BE()) throw new Error("altered");
  if (bytes[0] !== 1) throw new Error("newer");
  return { kind: bytes[1], body: cbor(bytes.subarray(2, -4)) };
}

function cbor(bytes) {
  let at = 0;
  const take = (count) => bytes.subarray(at, (at += count));
  function value() {
    const [head] = take(1);
    if (head === 0xf6) return null;
    const n = head % 32 < 24 ? head % 32 : take(2 ** ((head % 32) - 24)).reduce((sum, byte) => sum * 256 + byte);
    const list = (item) => Array.from({ length: n }, item);
    const map = () => Object.fromEntries(list(() => [value(), value()]));
    return [() => n, () => -1 - n, () => take(n), () => take(n).toString(), () => list(value), map][head >> 5]();
  }
  return value();
}

/** A source of dice is a function from a die's sides to its face. */
function seeded(seed) {
  const words = [];
  let block = 0;
  return (sides) => {
    for (;;) {
      if (!words.length) {
        const counter = Buffer.alloc(4);
        counter.writeUInt32BE(block++);
        const digest = sha256(seed, counter);
        for (let at = 0; at < 32; at += 4) words.push(digest.readUInt32BE(at));
      }
      const word = words.shift();
      if (word < 2 ** 32 - (2 ** 32 % sides)) return (word % sides) + 1;
    }
  };
}

const typed = (faces, at = 0) => () => faces[at++];

function own(body, thrown, count) {
  if (body[13] === 2) return seeded(sha256(body[14], [body[15] ?? 0, count]).subarray(0, 12));
  return thrown[6] ? seeded(thrown[6]) : typed(thrown[7] ?? []);
}

/** `shapes` has, for each throw, its dice's `sides` and, if it is opposed, how many are the `first` side's. */
function faces({ kind, body }, shapes) {
  if (kind === 4) return shapes[0].sides.map(body[7] ? typed(body[7]) : seeded(body[14]));
  let before;
  for (const [count, thrown] of [...(body[11] ?? []), body].entries()) {
    const { sides, first } = shapes[count];
    const fresh = own(body, thrown, count);
    let die = fresh;
    if (before && first !== null) {
      const kept = before.sides.map((size, at) => [size, before.faces[at]]).slice(before.first);
      die = (size, at) => {
        if (thrown[20]) return at < before.first ? before.faces[at] : fresh(size);
        if (at < first) return fresh(size);
        if (kept[0]?.[0] === size) return kept.shift()[1];
        kept.length = 0;
        return fresh(size);
      };
    } else if (body[13] === 4) {
      const posted = body[17] ?? 0;
      const theirs = Array.isArray(posted) ? typed(posted) : seeded(body[14]);
      die = (size, at) => (at < (posted.length ?? posted) ? theirs : fresh)(size);
    }
    before = { sides, first, faces: sides.map(die) };
  }
  return before.faces;
}

const letter = (byte) => "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"[byte % 32];
const shortCode = (random) => [...sha256("code", random).subarray(0, 5)].map(letter).join("");

const checked = JSON.parse(readFileSync(0)).map(({ payload, shapes }) => {
  const link = unseal(payload);
  return { who: link.body[4] ?? "", faces: faces(link, shapes), code: link.body[14] ? shortCode(link.body[14]) : "" };
});
console.log(JSON.stringify(checked));
