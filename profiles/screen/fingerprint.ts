import { unwrap } from "./unwrap.js";

/**
 * A 64-bit hash of the words in some rows, whatever their wrapping and padding. It is not cryptographic.
 * Where a word ends does count: `rm /tmp/x` and `rm / tmp/x` are different commands.
 */
export function fingerprint(lines: string[]): string {
  const text = unwrap(lines).replace(/\s+/g, " ");
  let high = 0x811c9dc5;
  let low = text.length;
  for (let index = 0; index < text.length; index++) {
    high = Math.imul(high ^ text.charCodeAt(index), 0x9e3779b1);
    high ^= high >>> 15;
    low = Math.imul(low ^ high, 0x85ebca6b);
    low ^= low >>> 13;
    high = (high + low) | 0;
  }
  return hex(high) + hex(low);
}

function hex(lane: number): string {
  return (lane >>> 0).toString(16).padStart(8, "0");
}
