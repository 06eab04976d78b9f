// Packs files as a TAR without reading them: the Blob only points at them, whatever their size.

const BLOCK = 512;
const encode = (text) => new TextEncoder().encode(text);
const padding = (size) => new Uint8Array((BLOCK - (size % BLOCK)) % BLOCK);

/** `members` are `{path, file}`. */
export function packTar(members) {
  const parts = members.flatMap(({ path, file }) => {
    const name = paxRecord("path", path); // the header's own field holds only 100 bytes
    return [
      header("x", name.length),
      name,
      padding(name.length),
      header("0", file.size),
      file,
      padding(file.size),
    ];
  });
  return new Blob([...parts, new Uint8Array(2 * BLOCK)]);
}

/** A record starts with its own length in bytes, counting the digits of that length. */
function paxRecord(key, value) {
  const rest = encode(` ${key}=${value}\n`).length;
  const length = rest + `${rest + `${rest}`.length}`.length;
  return encode(`${length} ${key}=${value}\n`);
}

function header(type, size) {
  const block = new Uint8Array(BLOCK);
  const put = (offset, text) => block.set(encode(text), offset);
  const octal = (number, digits) => number.toString(8).padStart(digits, "0");
  put(0, "file");
  put(100, "0000644");
  put(124, octal(size, 11));
  put(148, " ".repeat(8)); // the checksum counts its own field as spaces
  put(156, type);
  put(257, "ustar\x0000");
  put(
    148,
    `${octal(
      block.reduce((sum, byte) => sum + byte, 0),
      6,
    )}\0`,
  );
  return block;
}
