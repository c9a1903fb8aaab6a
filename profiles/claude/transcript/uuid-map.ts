const UUID_LENGTH = 36;
const WORDS = 4;
const DASH = 0x2d;

/** Each lower-case hexadecimal digit's value, by its code. */
const DIGITS = Int8Array.from({ length: 128 }, (_, code) => "0123456789abcdef".indexOf(String.fromCharCode(code)));

/** So that no file can be written to make its ids collide. It changes where they lie, and nothing that is read. */
const SEED = Math.floor(Math.random() * 2 ** 31);

/**
 * A map that keeps a key that is a UUID as its 16 bytes. A transcript of 1 GB has 700,000 of them, which as strings
 * in a `Map` cost some 50 MB more, and a twentieth of the time.
 */
export interface UuidMap<Value> {
  /** Four words for each value, and after them those of the key that is being looked for. */
  keys: Int32Array;
  readonly values: Value[];
  /** A hash table of positions in `values`, from 1, with linear probing. It is never more than half full. */
  slots: Int32Array;
  /** By the keys of any other form. */
  readonly others: Map<string, Value>;
  /** The key that was last looked for, which is most often stored next, and its slot. */
  sought: string | null;
  slot: number;
}

export function newUuidMap<Value>(): UuidMap<Value> {
  const [keys, slots] = [new Int32Array(16 * WORDS), new Int32Array(32)];
  return { keys, values: [], slots, others: new Map(), sought: null, slot: 0 };
}

export function lookUp<Value>(map: UuidMap<Value>, key: string): Value | undefined {
  if (!seek(map, key)) return map.others.get(key);
  const position = map.slots[map.slot];
  return position ? map.values[position - 1] : undefined;
}

export function store<Value>(map: UuidMap<Value>, key: string, value: Value): void {
  if (!seek(map, key)) {
    map.others.set(key, value);
    return;
  }
  const position = map.slots[map.slot];
  if (position) map.values[position - 1] = value;
  else map.slots[map.slot] = map.values.push(value);
  if (map.values.length * WORDS === map.keys.length) grow(map);
}

/** Finds the key's slot. False if it belongs with the others. */
function seek(map: UuidMap<unknown>, key: string): boolean {
  if (key === map.sought) return true;
  map.sought = stage(map, key) ? key : null;
  if (map.sought !== null) map.slot = slotFor(map, map.values.length);
  return map.sought !== null;
}

/** Writes the key after those that are stored. False if it is no UUID in lower case. */
function stage({ keys, values }: UuidMap<unknown>, key: string): boolean {
  if (key.length !== UUID_LENGTH) return false;
  let word = 0;
  let digits = 0;
  for (let at = 0; at < UUID_LENGTH; at++) {
    const code = key.charCodeAt(at);
    if (at === 8 || at === 13 || at === 18 || at === 23) {
      if (code !== DASH) return false;
      continue;
    }
    const digit = DIGITS[code] ?? -1;
    if (digit < 0) return false;
    word = (word << 4) | digit;
    if (++digits % 8 === 0) keys[values.length * WORDS + digits / 8 - 1] = word;
  }
  return true;
}

/** The slot that holds the key with this index, or else the free one where it belongs. */
function slotFor({ keys, slots }: UuidMap<unknown>, index: number): number {
  const start = index * WORDS;
  let hash = SEED;
  for (let word = 0; word < WORDS; word++) {
    hash = Math.imul(hash ^ (keys[start + word] ?? 0), 0x9e3779b1);
    hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
    hash ^= hash >>> 13;
  }
  for (let slot = hash & (slots.length - 1); ; slot = (slot + 1) & (slots.length - 1)) {
    const other = ((slots[slot] ?? 0) - 1) * WORDS;
    if (other < 0) return slot;
    let same = 0;
    while (same < WORDS && keys[other + same] === keys[start + same]) same++;
    if (same === WORDS) return slot;
  }
}

function grow(map: UuidMap<unknown>): void {
  const keys = new Int32Array(map.keys.length * 2);
  keys.set(map.keys);
  map.keys = keys;
  map.sought = null;
  map.slots = new Int32Array(map.slots.length * 2);
  for (let index = 0; index < map.values.length; index++) map.slots[slotFor(map, index)] = index + 1;
}
