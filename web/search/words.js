// Turns text into words that can be compared.

export const MATHS = /\\\(.*?\\\)/g;
const TOO_COMMON = new Set("a an and are do does how in is of the to what why".split(" "));

/** "Optimizers" and "optimiser" have one stem, and so do "fit" and "fitting". */
function stem(word) {
  const singular = word.replace(/([iy])z/g, "$1s").replace(/(..)ies$/, "$1y").replace(/(..[^s])s$/, "$1");
  return singular.replace(/(...)(ing|ed|e)$/, "$1").replace(/(\p{Letter})\1$/u, "$1");
}

/** The stems of the words in `text`, leaving out maths, accents and capitals. */
export function stems(text) {
  const plain = text.replace(MATHS, " ").normalize("NFD").replace(/\p{Mark}/gu, "").toLowerCase();
  const words = plain.match(/[\p{Letter}\p{Number}]+/gu) ?? [];
  return words.filter((word) => !TOO_COMMON.has(word)).map(stem);
}

/** A test for each stem in a query. The reader may still be typing the last, so it can be a beginning. */
export function testsFor(wanted) {
  return wanted.map((one, i) => {
    const mayGoOn = i === wanted.length - 1 && one.length >= 3;
    return (word) => (mayGoOn ? word.startsWith(one) : word === one);
  });
}
